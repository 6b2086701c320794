target_sources(plyscale_engine PRIVATE
  accuracy.cpp
  bounds_table.cpp
  connect4_solver.cpp
  examiner.cpp
  perfect.cpp
  reference_examiner.cpp
  solver_examiner.cpp
  sowing_solver.cpp
  tictactoe_solver.cpp
  workshop.cpp)
