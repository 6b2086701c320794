// A batch of playouts by columns, as a game's vector code takes it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/core/playouts.hpp"

namespace plyscale::lanes {

struct Games {
  /// Of 64 bits, in the longest vector that Highway has.
  static constexpr int most_lanes = 32;
  static constexpr std::size_t most_fields = 4;

  /// The games are followed by copies of the first, so that a vector may reach past them.
  using Column = std::array<std::uint64_t, Playouts::most + most_lanes>;

  /// `fields_of` gives an array of words for a state.
  template <class State>
  Games(std::span<const State> starts, const Playouts& playouts, const auto& fields_of)
      : count(playouts.count) {
    const int end = count + most_lanes;
    const auto first = fields_of(starts.front());
    for (std::size_t field = 0; field < first.size(); ++field)
      std::fill_n(fields[field].begin(), end, first[field]);
    for (std::size_t nth = 1; nth < starts.size(); ++nth) {
      const auto words = fields_of(starts[nth]);
      for (std::size_t field = 0; field < words.size(); ++field) fields[field][nth] = words[field];
    }
    for (int nth = 0; nth < count; ++nth) dice[nth] = playouts.dice(nth).state();
    std::fill_n(&dice[count], most_lanes, playouts.dice(0).state());
  }

  void copy_results(std::span<std::int8_t> to) const {
    for (int nth = 0; nth < count; ++nth) to[nth] = static_cast<std::int8_t>(results[nth]);
  }

  int count;
  alignas(64) std::array<Column, most_fields> fields;
  alignas(64) Column dice;
  alignas(64) Column results;  ///< 1, 0 or -1, for the mover at the start.
};

}  // namespace plyscale::lanes
