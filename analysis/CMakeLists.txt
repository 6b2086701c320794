find_package(Boost REQUIRED CONFIG)

plyscale_library(analysis
  analysis.cpp csv.cpp stopping.cpp warnings.cpp
  math/clustered_mean.cpp math/sample.cpp math/student.cpp
  tally/distinct.cpp tally/openings.cpp tally/tally.cpp
  pairings/summary.cpp
  chapters/chapters.cpp chapters/pairings.cpp
  render/document.cpp render/text.cpp render/unicode.cpp render/wording.cpp)
target_link_libraries(plyscale_analysis PRIVATE Boost::headers)
