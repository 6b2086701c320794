find_package(TBB REQUIRED)

plyscale_test(engine_test
  SOURCES games_test.cpp match_test.cpp perft_test.cpp search_test.cpp spec_test.cpp
  LIBRARIES plyscale::engine rapidcheck TBB::tbb)
