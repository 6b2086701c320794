find_package(Eigen3 REQUIRED NO_MODULE)

# Code that touches every match, or takes time in the cube of the agents.
plyscale_sources(hot accuracy/*.cpp adaptive/*.cpp math/matrix.cpp moves/*.cpp pairings/*.cpp
                 ratings/*.cpp tally/*.cpp text/escape.cpp)
plyscale_library(analysis ${hot})
plyscale_group_sources(plyscale_analysis)
target_link_libraries(plyscale_analysis
  PRIVATE PkgConfig::utf8proc PkgConfig::pangocairo
          "$<BUILD_INTERFACE:Boost::headers;Eigen3::Eigen;nlohmann_json::nlohmann_json>")

plyscale_sources(cold *.cpp)
list(REMOVE_ITEM cold ${hot})
plyscale_cold_sources(analysis ${cold})
