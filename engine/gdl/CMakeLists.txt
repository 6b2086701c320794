target_sources(plyscale_engine PRIVATE
  checks.cpp
  dependencies.cpp
  kif.cpp
  sheet.cpp)
