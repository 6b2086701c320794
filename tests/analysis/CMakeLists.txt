add_library(analysis_studies STATIC study.cpp)
target_link_libraries(analysis_studies PUBLIC plyscale::analysis)

plyscale_test(analysis_test
  SOURCES formulas_test.cpp pairings_test.cpp text_test.cpp
  LIBRARIES analysis_studies)
