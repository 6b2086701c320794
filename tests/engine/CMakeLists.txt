plyscale_test(engine_test
  SOURCES match_test.cpp perft_test.cpp pinned_play_test.cpp search_test.cpp spec_test.cpp
          parallel_uct_test.cpp uct_sheets_test.cpp uct_test.cpp
          evaluation_test.cpp genetic_test.cpp position_reader_test.cpp sowing_agents_test.cpp
          features_test.cpp quiescence_test.cpp
  LIBRARIES plyscale::engine rapidcheck TBB::tbb)

# These instantiate the games without optimisation, and the linker would give the library those
# copies too. A program of their own keeps the searches above at full speed.
plyscale_test(games_test
  SOURCES games_test.cpp playouts_test.cpp views_test.cpp
  LIBRARIES plyscale::engine hwy::hwy rapidcheck)

plyscale_test(released_names_test SOURCES released_names_test.cpp LIBRARIES plyscale::engine)
configure_file(${PROJECT_SOURCE_DIR}/runner/plyscale.hpp plyscale/plyscale.hpp COPYONLY)
target_include_directories(released_names_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The sanitizer must see the table's own code, so this program compiles it and links no library.
plyscale_test(table_race_test
  SOURCES table_race_test.cpp ${PROJECT_SOURCE_DIR}/engine/agents/transposition_table.cpp
  LIBRARIES fmt::fmt)
target_include_directories(table_race_test PRIVATE ${PROJECT_SOURCE_DIR})

# Running the probe also rules out a kernel whose address layout the sanitizer refuses.
include(CheckCXXSourceRuns)
function(use_thread_sanitizer target)
  get_directory_property(options COMPILE_OPTIONS)
  if("${CMAKE_CXX_FLAGS};${options}" MATCHES "-fsanitize=" OR CMAKE_CROSSCOMPILING)
    return()
  endif()
  set(CMAKE_REQUIRED_FLAGS -fsanitize=thread)
  check_cxx_source_runs("int main() {}" PLYSCALE_HAS_THREAD_SANITIZER)
  if(PLYSCALE_HAS_THREAD_SANITIZER)
    target_compile_options(${target} PRIVATE -fsanitize=thread -g)
    target_link_options(${target} PRIVATE -fsanitize=thread)
  endif()
endfunction()
use_thread_sanitizer(table_race_test)

plyscale_benchmark(engine_benchmark
  SOURCES engine_benchmark.cpp
  LIBRARIES plyscale::engine hwy::hwy)

plyscale_test(ground_test
  SOURCES ground_test.cpp lanes_test.cpp own_sheets_test.cpp
  LIBRARIES plyscale::engine hwy::hwy)
plyscale_benchmark(gdl_benchmark SOURCES gdl_benchmark.cpp LIBRARIES plyscale::engine)
foreach(target ground_test gdl_benchmark)
  target_compile_definitions(${target} PRIVATE PLYSCALE_SOURCE="${PROJECT_SOURCE_DIR}")
endforeach()
