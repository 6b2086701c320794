target_sources(plyscale_engine PRIVATE
  general/logic.cpp
  general/program.cpp
  general/prover.cpp
  general/rule_compiler.cpp
  general/terms.cpp
  checks.cpp
  dependencies.cpp
  game.cpp
  kif.cpp
  sheet.cpp
  turn_taking.cpp
  uct.cpp)
