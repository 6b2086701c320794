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
plyscale_library(runner
  cluster/agenda.cpp
  cluster/coordinator.cpp
  cluster/crew.cpp
  cluster/head.cpp
  cluster/launcher.cpp
  cluster/network.cpp
  cluster/probation.cpp
  cluster/progress.cpp
  cluster/protocol.cpp
  cluster/referee.cpp
  cluster/roster.cpp
  cluster/scheduler.cpp
  cluster/worker.cpp
  job/cast.cpp
  job/pairings.cpp
  job/planner.cpp
  remote/external_agent.cpp
  remote/external_protocol.cpp
  remote/program.cpp
  store/chunk_codec.cpp
  store/column_writer.cpp
  store/committer.cpp
  store/compaction.cpp
  store/dataset.cpp
  store/file_reader.cpp
  store/file_writer.cpp
  store/hdf5.cpp
  store/incidents.cpp
  store/index_set.cpp
  store/lock.cpp
  store/plan.cpp
  store/programs.cpp
  store/results.cpp
  store/results_reader.cpp
  store/rows.cpp
  store/segments.cpp
  store/shard.cpp
  store/store.cpp
  store/table_union.cpp
  store/tables.cpp
  study/export.cpp
  study/lead.cpp
  study/merge.cpp
  study/record_writer.cpp
  study/report.cpp
  study/selection.cpp
  study/stored_match.cpp
  study/verify.cpp
  view/scene_json.cpp)
plyscale_group_sources(plyscale_runner)
plyscale_precompile_headers(plyscale_runner <filesystem> <thread>)
target_link_libraries(plyscale_runner
  PUBLIC plyscale::engine plyscale::analysis plyscale::slurm
  PRIVATE HDF5::HDF5 httplib::httplib Iconv::Iconv MPI::MPI_CXX PkgConfig::isal TBB::tbb
          tomlplusplus::tomlplusplus "$<BUILD_INTERFACE:CLI11::CLI11;nlohmann_json::nlohmann_json>")

plyscale_cold_sources(runner
  catalog.cpp
  cli/cli.cpp
  cli/command.cpp
  cli/completion.cpp
  cli/game_commands.cpp
  cli/ggp_commands.cpp
  cli/job_commands.cpp
  cli/manual.cpp
  cli/page_commands.cpp
  cli/results_commands.cpp
  exit_code.cpp
  job/experiments.cpp
  job/inputs.cpp
  job/job.cpp
  job/node.cpp
  job/placeholders.cpp
  job/site.cpp
  job/stop_rule.cpp
  remote/ggp/address.cpp
  remote/ggp/agent.cpp
  remote/ggp/client.cpp
  remote/ggp/message.cpp
  remote/ggp/preparer.cpp
  remote/ggp/remotes.cpp
  remote/ggp/served_match.cpp
  remote/ggp/server.cpp
  remote/ggp/service.cpp
  remote/ggp/thinker.cpp
  remote/invocation.cpp
  remote/keeper.cpp
  remote/program_environment.cpp
  remote/program_pool.cpp
  study/bench.cpp
  study/dry_run.cpp
  study/hardware.cpp
  study/listing.cpp
  study/named_game.cpp
  study/openings.cpp
  study/play.cpp
  study/position_commands.cpp
  study/replay.cpp
  study/run.cpp
  study/run_row.cpp
  study/sampler.cpp
  study/single_match.cpp
  study/solve.cpp
  study/status.cpp
  study/stored_spec.cpp
  study/submit.cpp
  system/console.cpp
  system/files.cpp
  system/host.cpp
  system/signals.cpp
  view/drawing.cpp
  view/prompt.cpp
  web/address.cpp
  web/archive.cpp
  web/fields.cpp
  web/guard.cpp
  web/listener.cpp
  web/lobby.cpp
  web/menu.cpp
  web/routes.cpp
  web/searches.cpp
  web/series.cpp
  web/serve.cpp
  web/stored.cpp
  web/transcript.cpp
  ${page_file}
  ${version_file})
plyscale_precompile_headers(plyscale_runner_cold <filesystem> <thread> <nlohmann/json.hpp>)
add_dependencies(plyscale_runner_cold plyscale_version)
set_source_files_properties(remote/ggp/client.cpp remote/ggp/server.cpp web/listener.cpp
                            ${page_file} ${version_file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The parser is a large header, and runs once.
set_source_files_properties(cli/cli.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

add_executable(plyscale cli/main.cpp)
target_link_libraries(plyscale PRIVATE plyscale::runner)
add_custom_command(TARGET plyscale POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/share
  COMMAND plyscale --man-page > ${PROJECT_BINARY_DIR}/share/plyscale.1
  COMMAND plyscale --bash-completion > ${PROJECT_BINARY_DIR}/share/plyscale.bash)
