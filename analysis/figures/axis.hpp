#pragma once

#include <string>
#include <vector>

#include "analysis/document/chart.hpp"

namespace plyscale::analysis {

/// Appends the value and the limits that an estimate has.
void append_numbers(std::vector<double>& numbers, const Estimate& estimate);

/// An axis that is laid over a stretch of the canvas, so that it covers some data with a margin.
class AxisScale {
 public:
  struct Tick {
    double pixel = 0;
    std::string text;
  };

  /// `data` is not empty, and positive if the axis is logarithmic.
  AxisScale(const Axis& axis, std::vector<double> data, double from_pixel, double to_pixel);

  double pixel(double value) const;

  /// With the unit of the ticks.
  std::string title() const { return unit_.after(axis_.full_title()); }

  /// As many as have room, at even steps.
  std::vector<Tick> ticks(bool horizontal) const;

 private:
  double position(double value) const;
  std::vector<double> values_at(int coarseness) const;

  Axis axis_;
  std::vector<double> data_;   ///< Rising, and distinct.
  double low_ = 0, high_ = 0;  ///< As positions.
  double from_pixel_, to_pixel_;
  Unit unit_;
};

}  // namespace plyscale::analysis
