cmake_minimum_required(VERSION 3.22)
# FindHDF5 probes with the C compiler.
project(plyscale VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "experiment cluster for game-playing agents")

option(PLYSCALE_PYTHON_PACKAGE "Build the Python package" OFF)
option(PLYSCALE_TESTS "Build the tests and benchmarks" ON)
option(PLYSCALE_UNITY "Build faster, with the sources of a folder compiled together" ON)
option(PLYSCALE_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

macro(plyscale_find)
  find_package(${ARGV} REQUIRED)
endmacro()
include(cmake/dependencies.cmake)
find_package(Boost REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED)
include(GNUInstallDirs)
include(cmake/library.cmake)

add_subdirectory(engine)
add_subdirectory(analysis)
add_subdirectory(slurm)
add_subdirectory(runner)

include(cmake/install.cmake)
include(cmake/debian.cmake)

if(PLYSCALE_PYTHON_PACKAGE)
  add_subdirectory(python)
endif()

if(PLYSCALE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
