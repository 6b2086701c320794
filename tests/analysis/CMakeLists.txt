add_library(analysis_studies STATIC arena.cpp study.cpp sweep_measures.cpp)
target_link_libraries(analysis_studies PUBLIC plyscale::analysis)

plyscale_test(analysis_test
  SOURCES coverage_test.cpp formats_test.cpp formulas_test.cpp pairings_test.cpp ratings_test.cpp
          scaling_test.cpp training_test.cpp
  LIBRARIES analysis_studies)

plyscale_test(sweeps_test SOURCES adaptive_test.cpp overall_test.cpp LIBRARIES analysis_studies)

add_library(analysis_claims STATIC claims.cpp sentence.cpp truth.cpp)
target_compile_options(analysis_claims PRIVATE -O1)
target_link_libraries(analysis_claims PUBLIC analysis_studies)
plyscale_test(headlines_test SOURCES headlines_test.cpp LIBRARIES analysis_claims)

add_executable(analysis_examples examples.cpp)
target_compile_options(analysis_examples PRIVATE -O0)
target_link_libraries(analysis_examples PRIVATE analysis_studies)
plyscale_pytest(test_reports.py)

plyscale_benchmark(report_benchmark SOURCES report_benchmark.cpp LIBRARIES analysis_studies)
plyscale_benchmark(sweep_benchmark SOURCES sweep_benchmark.cpp LIBRARIES analysis_studies)
