find_package(Boost REQUIRED CONFIG)
find_package(Eigen3 REQUIRED NO_MODULE)

# Code that touches every match, or takes time in the cube of the agents.
plyscale_library(analysis
  csv.cpp accuracy/tally.cpp
  math/matrix.cpp
  tally/distinct.cpp tally/openings.cpp tally/tally.cpp
  pairings/summary.cpp
  ratings/bradley_terry.cpp ratings/model.cpp ratings/nash.cpp ratings/separation.cpp)
plyscale_precompile_headers(plyscale_analysis)
target_link_libraries(plyscale_analysis
  PRIVATE "$<BUILD_INTERFACE:Boost::headers;Eigen3::Eigen;nlohmann_json::nlohmann_json>")

plyscale_cold_sources(analysis
  analysis.cpp stopping.cpp warnings.cpp
  math/clustered_mean.cpp math/regression.cpp math/sample.cpp math/student.cpp
  ratings/ratings.cpp
  scaling/comparison.cpp scaling/families.cpp scaling/first_seat.cpp scaling/frontier.cpp
  scaling/shape.cpp scaling/sweeps.cpp scaling/trends.cpp
  chapters/accuracy.cpp figures/accuracy.cpp
  chapters/chapters.cpp chapters/costs.cpp chapters/families.cpp chapters/faults.cpp
  chapters/game.cpp chapters/pairings.cpp chapters/provenance.cpp chapters/ratings.cpp
  chapters/stops.cpp
  figures/axis.cpp figures/cross_table.cpp figures/figures.cpp figures/forest.cpp figures/game.cpp
  figures/plot.cpp figures/ratings.cpp figures/scaling.cpp figures/svg.cpp
  render/artifacts.cpp render/document.cpp render/escape.cpp render/html.cpp render/json.cpp
  render/text.cpp render/unicode.cpp render/wording.cpp)
