#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/position.hpp"

namespace plyscale::learning {

/// A fixed numbering of a game's moves from 0, which all its seats and states share. Moves that
/// are written alike are one action.
class Actions {
 public:
  /// Throws BadInput if the game cannot list its moves.
  explicit Actions(const Rules& rules);

  int size() const { return static_cast<int>(notations_.size()); }
  const std::vector<std::string>& notations() const { return notations_; }

  std::uint32_t of_id(std::uint32_t id) const { return by_id_[id]; }

  /// Those of the seat's legal moves, in move order.
  std::vector<std::uint32_t> of_legal_moves(const Position& position, int seat) const;

  /// The sentence for an action that the seat may not take.
  std::string complaint_about(std::int64_t action, const Position& position, int seat) const;

 private:
  std::vector<std::string> notations_;
  std::vector<std::uint32_t> by_id_;
};

}  // namespace plyscale::learning
