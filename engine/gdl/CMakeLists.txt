target_sources(plyscale_engine PRIVATE
  general/logic.cpp
  general/program.cpp
  general/prover.cpp
  general/rule_compiler.cpp
  general/terms.cpp
  ground/atoms.cpp
  ground/clauses.cpp
  ground/cursor.cpp
  ground/ground.cpp
  ground/grounder.cpp
  ground/lanes.cpp
  ground/loop.cpp
  ground/network.cpp
  ground/pairs.cpp
  ground/program.cpp
  ground/propagator.cpp
  ground/simplify.cpp
  ground/turn_facts.cpp
  checks.cpp
  dependencies.cpp
  fastest_logic.cpp
  faults.cpp
  game.cpp
  kif.cpp
  montecarlo.cpp
  sheet.cpp
  turn_taking.cpp
  uct.cpp)
# Its vectors may be wider than a target's own, but no call passes one between targets.
set_source_files_properties(ground/lanes.cpp TARGET_DIRECTORY plyscale_engine
                            PROPERTIES COMPILE_OPTIONS -Wno-psabi)
