#pragma once

#include <bit>
#include <cstdint>
#include <tuple>
#include <vector>

#include "runner/cluster/training_task.hpp"
#include "runner/store/index_set.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

/// Matches of one pairing: each of some seatings, at each of some indexes.
struct Piece {
  std::int32_t pairing = 0;    ///< Its number in the backlog.
  std::uint64_t seatings = 0;  ///< A bit for each of `Tables::seatings`.
  IndexRange indexes;
  double seconds = 0;  ///< The wall time that it took, once it is played.

  // Of the pairing, which the other ranks may not know.
  std::int32_t game = 0;
  std::array<std::int32_t, 2> agents{};
  std::int32_t record = 0;

  PlanRow row() const { return {game, agents}; }
  std::uint64_t matches() const { return indexes.size() * std::popcount(seatings); }
};

/// Work that holds `cores` of a rank from its arrival until its last match, one match at a time.
struct Batch {
  std::int32_t cores = 1;
  std::vector<Piece> pieces;
  std::optional<TrainingTask> training;  ///< In place of pieces. It comes back without its work.
  std::int32_t writer = 0;               ///< The rank that is to store its matches.

  static constexpr std::tuple sent{&Batch::cores, &Batch::pieces, &Batch::training, &Batch::writer};
};

}  // namespace plyscale
