add_executable(plyscale_testbed testbed.cpp)
target_compile_options(plyscale_testbed PRIVATE -O0)
target_link_libraries(plyscale_testbed PRIVATE plyscale::runner)

foreach(topic IN ITEMS accuracy bad_input commands external failures file gdl ggp_agent ggp_player
                       install kills manual_and_completion page papers play ranks resuming serve
                       serve_guards slurm stopping_early)
  plyscale_pytest(test_${topic}.py)
endforeach()
# Without Selenium, pytest collects no test.
set_tests_properties(test_page PROPERTIES SKIP_RETURN_CODE 5)
add_dependencies(benchmarks plyscale plyscale_testbed)

# The tests build the example against an installed copy. This target is for clang-tidy and editors.
configure_file(${PROJECT_SOURCE_DIR}/runner/plyscale.hpp plyscale/plyscale.hpp COPYONLY)
add_executable(nim EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/nim/nim.cpp)
target_include_directories(nim PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(nim PRIVATE plyscale::runner)
