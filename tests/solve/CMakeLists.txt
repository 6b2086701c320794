find_package(TBB REQUIRED)

plyscale_test(solve_test
  SOURCES accuracy_test.cpp perfect_test.cpp solver_test.cpp table_test.cpp
  LIBRARIES plyscale::engine TBB::tbb)

plyscale_benchmark(solve_benchmark SOURCES solve_benchmark.cpp LIBRARIES plyscale::engine)
