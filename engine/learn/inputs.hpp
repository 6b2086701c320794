// How the models read observations, and how their outputs are the seats' scores.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "engine/core/observation.hpp"

namespace plyscale::learning {

/// Brings `shown` up to `cells`, and calls `visit(cell, old_content, new_content)` where they
/// differ.
void for_each_change(std::span<std::uint8_t> shown, std::span<const std::uint8_t> cells,
                     auto&& visit) {
  constexpr std::size_t word_bytes = sizeof(std::uint64_t);
  const auto take = [&](std::size_t cell) {
    visit(static_cast<int>(cell), int{shown[cell]}, int{cells[cell]});
    shown[cell] = cells[cell];
  };
  std::size_t first = 0;
  for (; first + word_bytes <= cells.size(); first += word_bytes) {
    std::uint64_t before = 0, after = 0;
    std::memcpy(&before, &shown[first], word_bytes);
    std::memcpy(&after, &cells[first], word_bytes);
    for (std::uint64_t left = before ^ after; left != 0;) {
      const int byte = std::countr_zero(left) / 8;
      take(first + byte);
      left &= ~(std::uint64_t{0xFF} << 8 * byte);
    }
  }
  for (; first < cells.size(); ++first) {
    if (shown[first] != cells[first]) take(first);
  }
}

/// The seat whose score a model's output is. They count from the mover.
inline int seat_of_output(int output, int mover, const Layout& layout) {
  return mover + output < layout.seats ? mover + output : mover + output - layout.seats;
}

/// Fills in the seats' scores from `score_of(output)`.
void set_scores(std::span<float> scores, int mover, const Layout& layout, auto&& score_of) {
  for (int output = 0; output < layout.outputs(); ++output)
    scores[seat_of_output(output, mover, layout)] = score_of(output);
  if (layout.seats == 2) scores[1 - mover] = 1 - scores[mover];
}

}  // namespace plyscale::learning
