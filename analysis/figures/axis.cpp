#include "analysis/figures/axis.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/figures/canvas.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::array<double, 3> round_factors{1, 2, 5};
constexpr double most_linear_ticks = 10;

std::string tick_text(double value) {
  constexpr int most_digits = 9;
  std::string text = positional(std::abs(value), 1);
  for (int digits = 2; digits <= most_digits && std::abs(value) < 999.5; ++digits) {
    if (std::abs(std::stod(text) - std::abs(value)) <= 1e-9 * std::abs(value)) break;
    text = positional(std::abs(value), digits);
  }
  return (value < 0 ? "−" : "") + text;
}

}  // namespace

void append_numbers(std::vector<double>& numbers, const Estimate& estimate) {
  for (const auto& number : {estimate.value, estimate.low, estimate.high}) {
    if (number) numbers.push_back(*number);
  }
}

AxisScale::AxisScale(const Axis& axis, std::vector<double> data, double from_pixel, double to_pixel)
    : axis_(axis), data_(std::move(data)), from_pixel_(from_pixel), to_pixel_(to_pixel) {
  std::ranges::sort(data_);
  data_.erase(std::unique(data_.begin(), data_.end()), data_.end());
  const double low = axis.from_zero ? std::min(data_.front(), 0.0) : position(data_.front());
  const double high = axis.from_zero ? std::max(data_.back(), 0.0) : position(data_.back());
  double span = std::max(1.1 * (high - low), axis.least_span);
  if (span == 0) span = 1;
  low_ = axis.from_zero && low == 0 ? 0 : (low + high - span) / 2;
  high_ = low_ + span;
  unit_ = unit_for(axis.format,
                   axis.logarithmic ? std::sqrt(data_.front() * data_.back()) : data_.back());
}

double AxisScale::position(double value) const {
  return axis_.logarithmic ? std::log10(value) : value;
}

double AxisScale::pixel(double value) const {
  return std::lerp(from_pixel_, to_pixel_, (position(value) - low_) / (high_ - low_));
}

/// The higher `coarseness` is, the fewer they are.
std::vector<double> AxisScale::values_at(int coarseness) const {
  std::vector<double> values;
  if (axis_.ticks_at_data) {
    for (std::size_t nth = 0; nth < data_.size(); nth += coarseness + 1)
      values.push_back(data_[nth]);
  } else if (axis_.logarithmic) {
    for (int decade = static_cast<int>(std::floor(low_)); decade <= high_; ++decade) {
      for (const double factor : round_factors) {
        const bool is_wanted = coarseness == 0 ? factor == 1 || high_ - low_ < 3
                                               : factor == 1 && decade % coarseness == 0;
        if (is_wanted) values.push_back(factor * std::pow(10, decade));
      }
    }
  } else {
    const double least_step = (high_ - low_) / most_linear_ticks;
    const double decade = std::floor(std::log10(least_step));
    const auto step_at = [&](int nth) {
      return round_factors[nth % 3] * std::pow(10, decade + std::floor(nth / 3.0));
    };
    int nth = 0;
    while (step_at(nth) < least_step) ++nth;
    const double step = step_at(nth + coarseness);
    for (int count = 0; count <= most_linear_ticks; ++count)
      values.push_back((std::ceil(low_ / step) + count) * step);
  }
  std::erase_if(values, [&](double x) { return position(x) < low_ || position(x) > high_; });
  return values;
}

std::vector<AxisScale::Tick> AxisScale::ticks(bool horizontal) const {
  const auto touch = [horizontal](const Tick& a, const Tick& b) {
    const double room = horizontal ? (text_width(a.text) + text_width(b.text)) / 2 + 0.6 * font_size
                                   : 1.4 * line_height;
    return std::abs(a.pixel - b.pixel) < room;
  };
  for (int coarseness = 0;; ++coarseness) {
    std::vector<Tick> ticks;
    for (const double value : values_at(coarseness))
      ticks.push_back({pixel(value), tick_text(value * unit_.factor)});
    if (std::ranges::adjacent_find(ticks, touch) == ticks.end()) return ticks;
  }
}

}  // namespace plyscale::analysis
