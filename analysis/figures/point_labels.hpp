#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/figures/canvas.hpp"

namespace plyscale::analysis {

/// Writes labels beside their points, where they cover nothing else.
class PointLabeller {
 public:
  /// Labels stay between these corners.
  PointLabeller(Xy top_left, Xy bottom_right) : frame_{top_left, bottom_right} {}

  void avoid_marker(Xy centre);
  void avoid_line(Xy from, Xy to);

  /// Takes the nearest free place, and draws a line to it unless it is plain whose the label is.
  /// Writes nothing if there is none.
  void write(Xy point, const std::string& label, std::string_view colour, Canvas& canvas);

 private:
  struct Box {
    Xy low, high;

    double distance_to(Xy point) const;
    bool overlaps(const Box& other) const;
  };

  bool is_free(const Box& box) const;

  Box frame_;
  std::vector<Box> taken_;
  std::vector<Xy> markers_;
};

}  // namespace plyscale::analysis
