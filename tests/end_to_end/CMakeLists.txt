add_executable(plyscale_testbed testbed.cpp)
target_compile_options(plyscale_testbed PRIVATE -O0)
target_link_libraries(plyscale_testbed PRIVATE plyscale::runner)

foreach(topic IN ITEMS accuracy bad_input commands failures file kills play ranks resuming slurm stopping_early)
  plyscale_pytest(test_${topic}.py)
endforeach()
add_dependencies(benchmarks plyscale plyscale_testbed)
