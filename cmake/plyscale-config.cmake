# find_package(plyscale) gives plyscale::runner, which has the whole command line, and the libraries
# under it: plyscale::engine, plyscale::analysis and plyscale::slurm.
if(TARGET plyscale::runner)
  return()
endif()

# FindHDF5 probes with the C compiler.
enable_language(C)

include(CMakeFindDependencyMacro)
macro(plyscale_find)
  find_dependency(${ARGV})
endmacro()
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
if(DEFINED plyscale_FOUND AND NOT plyscale_FOUND)
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/plyscale-targets.cmake)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_CXX_FLAGS MATCHES "-O")
  message(WARNING "Your games and agents will be compiled without optimisation, and be many times "
                  "slower than plyscale's own. Pass -DCMAKE_BUILD_TYPE=Release.")
endif()
