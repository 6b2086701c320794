#pragma once

#include <array>

namespace plyscale {

/// Up to `Capacity` moves, on the stack.
template <class Move, int Capacity>
class MoveList {
 public:
  int size() const { return size_; }
  Move operator[](int place) const { return moves_[place]; }

  /// Appends `move` if it is legal, without a branch. There must be room either way.
  void add_if(bool legal, Move move) {
    moves_[size_] = move;
    size_ += legal ? 1 : 0;
  }

 private:
  std::array<Move, Capacity> moves_{};
  int size_ = 0;
};

}  // namespace plyscale
