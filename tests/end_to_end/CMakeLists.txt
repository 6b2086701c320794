add_executable(plyscale_testbed testbed.cpp)
target_compile_options(plyscale_testbed PRIVATE -O0)
target_link_libraries(plyscale_testbed PRIVATE plyscale::runner)

add_library(nfs_faults MODULE nfs_faults.cpp)
set_target_properties(nfs_faults PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_link_libraries(nfs_faults PRIVATE ${CMAKE_DL_LIBS})

file(GLOB topics CONFIGURE_DEPENDS test_*.py)
foreach(topic IN LISTS topics)
  plyscale_pytest(${topic})
endforeach()
# Without Selenium, pytest collects no test.
set_tests_properties(test_page test_page_classics test_page_playing test_page_results
                     PROPERTIES SKIP_RETURN_CODE 5)
# The longest start first.
set_tests_properties(test_install test_page test_ranks test_slurm PROPERTIES COST 200)
# A run names writers only when its matches come fast, which other tests on the same cores prevent.
set_tests_properties(test_writers PROPERTIES RUN_SERIAL TRUE)
add_dependencies(benchmarks plyscale plyscale_testbed)

# For the tests that run them and for clang-tidy. Others build nim against an installed copy.
configure_file(${PROJECT_SOURCE_DIR}/runner/plyscale.hpp plyscale/plyscale.hpp COPYONLY)
foreach(example frontier nim)
  add_executable(${example} ${PROJECT_SOURCE_DIR}/examples/${example}/${example}.cpp)
  target_compile_options(${example} PRIVATE -O0)
  target_include_directories(${example} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${example} PRIVATE plyscale::runner)
endforeach()
