find_package(CLI11 REQUIRED)

set(version_file ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
add_custom_target(plyscale_version BYPRODUCTS ${version_file} VERBATIM
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Doutput=${version_file}
          -Dversion=${PROJECT_VERSION}
          "-Dcompiler=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -P ${PROJECT_SOURCE_DIR}/cmake/version.cmake)

set(page_file ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
file(GLOB page_sources CONFIGURE_DEPENDS web/page/*.css web/page/*.html web/page/*.js web/page/*.svg)
add_custom_command(OUTPUT ${page_file} VERBATIM
  DEPENDS ${page_sources} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMAND ${CMAKE_COMMAND} "-Dfiles=${page_sources}" -Doutput=${page_file}
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

# Code that touches every match or pairing.
plyscale_sources(hot cluster/*.cpp store/*.cpp job/loaded_plan.cpp job/pairings.cpp job/planner.cpp
                 job/*_task.cpp query/export.cpp query/verify.cpp remote/external_*.cpp
                 remote/subprocess.cpp remote/uci_protocol.cpp
                 view/column_encoder.cpp view/position_json.cpp view/record_writer.cpp)
plyscale_library(runner ${hot})
plyscale_group_sources(plyscale_runner)
target_link_libraries(plyscale_runner
  PUBLIC plyscale::engine plyscale::analysis plyscale::slurm
  PRIVATE HDF5::HDF5 MPI::MPI_CXX PkgConfig::isal TBB::tbb tomlplusplus::tomlplusplus
          "$<BUILD_INTERFACE:Boost::headers;CLI11::CLI11;nlohmann_json::nlohmann_json>")

plyscale_sources(cold *.cpp)
list(REMOVE_ITEM cold ${hot} ${CMAKE_CURRENT_SOURCE_DIR}/cli/main.cpp)
plyscale_cold_sources(runner ${cold} ${page_file} ${version_file})
add_dependencies(plyscale_runner_cold plyscale_version)
set_source_files_properties(${page_file} ${version_file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The parser is a large header, and runs once.
set_source_files_properties(cli/cli.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(plyscale cli/main.cpp)
target_link_libraries(plyscale PRIVATE plyscale::runner)
add_custom_command(TARGET plyscale POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/share
  COMMAND plyscale --man-page > ${PROJECT_BINARY_DIR}/share/plyscale.1
  COMMAND plyscale --bash-completion > ${PROJECT_BINARY_DIR}/share/plyscale.bash)
