find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Assertions name their file. Without the checkout's path, ccache can serve any checkout.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

# The first python3 that has the outside witnesses; a pyenv or conda one may come first without them.
foreach(candidate IN ITEMS ${PLYSCALE_PYTHON} python3 /usr/bin/python3)
  execute_process(COMMAND ${candidate} -c "import h5py, pytest, scipy"
                  RESULT_VARIABLE lacks_modules OUTPUT_QUIET ERROR_QUIET)
  set(python ${candidate})
  if(NOT lacks_modules)
    break()
  endif()
endforeach()
if(lacks_modules)
  message(WARNING "No python3 with h5py, pytest and SciPy: the tests that need them will fail.")
endif()

# plyscale_test(NAME SOURCES ... LIBRARIES ...) makes a GoogleTest program.
function(plyscale_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  # Test bodies only call optimised libraries, and -O3 would double the build.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${PLYSCALE_UNITY} UNITY_BUILD_BATCH_SIZE 12)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

# plyscale_benchmark(NAME SOURCES ... LIBRARIES ...) makes a part of the `benchmarks` target.
add_custom_target(benchmarks)
function(plyscale_benchmark name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} benchmark::benchmark_main)
  add_dependencies(benchmarks ${name})
endfunction()

# plyscale_pytest(FILE) runs a pytest file, which finds the built programs in $PLYSCALE_BIN.
function(plyscale_pytest file)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
           COMMAND ${python} -B -m pytest -q -rs -p no:cacheprovider ${file})
  # The cost starts these long tests before the many short ones.
  set_tests_properties(${name} PROPERTIES TIMEOUT 1800 COST 100
                       ENVIRONMENT "PLYSCALE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endfunction()

add_subdirectory(engine)
add_subdirectory(games)
add_subdirectory(gdl)
add_subdirectory(solve)
add_subdirectory(learn)
add_subdirectory(analysis)
add_subdirectory(slurm)
add_subdirectory(runner)
add_subdirectory(end_to_end)
if(PLYSCALE_PYTHON_PACKAGE)
  add_subdirectory(python)
endif()
foreach(check IN ITEMS layers lint_cpp skips)
  plyscale_pytest(checks/test_${check}.py)
endforeach()

# `./dev fuzz` builds these as a project of their own. These targets tell the linter their flags.
foreach(fuzzer IN ITEMS kif_fuzzer spec_fuzzer)
  add_library(${fuzzer} OBJECT EXCLUDE_FROM_ALL fuzz/${fuzzer}.cpp)
  target_link_libraries(${fuzzer} PRIVATE plyscale::engine)
endforeach()
