#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/match.hpp"

namespace plyscale {

/// A seat's choice, in a ply that counts from 0.
struct RecordedChoice {
  int ply = 0;
  Choice choice;
};

/// What `record = "moves"` keeps of some matches, by column.
struct Decisions {
  /// Where each match's end. It stops at or after the last match that has any.
  std::vector<std::uint64_t> ends;

  std::vector<std::int32_t> ply, seat;
  std::vector<std::uint64_t>
      move_seed;              ///< For `search --seed`. 0 if the move had none of its own.
  std::vector<double> value;  ///< NaN if the agent gave none.
  std::vector<std::int32_t> depth;
  std::vector<std::int64_t> nodes;
  std::vector<float> seconds;

  static void columns(auto&& visit) {
    visit("ply", &Decisions::ply);
    visit("seat", &Decisions::seat);
    visit("move_seed", &Decisions::move_seed);
    visit("value", &Decisions::value);
    visit("depth", &Decisions::depth);
    visit("nodes", &Decisions::nodes);
    visit("seconds", &Decisions::seconds);
  }

  static void fields(auto&& visit) {
    visit("ends", &Decisions::ends);
    columns(visit);
  }

  std::size_t size() const { return ply.size(); }
  std::size_t bytes() const;

  /// Where those of a match begin, which is where those before it end.
  std::uint64_t begin_of(std::size_t match) const {
    return match == 0 ? 0 : match <= ends.size() ? ends[match - 1] : size();
  }

  // These add matches from number `match` on, which none so far has reached.
  void append(std::size_t match, std::span<const RecordedChoice> choices);
  void append(std::size_t match, const Decisions& from, std::size_t first, std::size_t count);
};

}  // namespace plyscale
