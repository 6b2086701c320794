plyscale_library(engine
  agents/alphabeta.cpp
  agents/confidence.cpp
  agents/evaluation.cpp
  agents/evolution.cpp
  agents/genetic.cpp
  agents/human.cpp
  agents/mcts/mast.cpp
  agents/mcts/node.cpp
  agents/mcts/policy.cpp
  agents/mcts/search.cpp
  agents/mcts/tree.cpp
  agents/mcts/walker.cpp
  agents/minimax.cpp
  agents/montecarlo.cpp
  agents/parameters.cpp
  agents/random_agent.cpp
  agents/reservation_tree.cpp
  agents/sowing_agents.cpp
  agents/team.cpp
  agents/transposition_table.cpp
  agents/uct.cpp
  games/connect4.cpp
  games/connect4_playouts.cpp
  games/dara.cpp
  games/kalah_playouts.cpp
  games/saidu.cpp
  games/sowing.cpp
  games/sowing_tables.cpp
  games/tictactoe.cpp
  spec/decimal.cpp
  spec/parameter.cpp
  spec/spec.cpp
  spec/syntax.cpp
  built_in.cpp
  catalog.cpp
  exhibition.cpp
  match.cpp
  opening.cpp
  position.cpp
  setting.cpp
  signature.cpp
  text.cpp)
plyscale_precompile_headers(plyscale_engine)
target_link_libraries(plyscale_engine PRIVATE hwy::hwy TBB::tbb)
# Otherwise g++ copies the table of Highway 1.0's Compress to the stack at each call.
set_source_files_properties(games/kalah_playouts.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fmerge-all-constants>)
# With errno, every sqrt has a branch.
target_compile_options(plyscale_engine PUBLIC -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  # Every x86-64 CPU since 2008 has it, and bitboards live on it.
  target_compile_options(plyscale_engine PUBLIC -mpopcnt)
endif()
