#pragma once

#include <span>
#include <vector>

#include "engine/core/position.hpp"

namespace plyscale::learning {

/// What the positions of one game of self-play should be valued at: their λ-returns (Sutton 1988),
/// which are what eligibility traces add up to. Every seat's score is carried back through every
/// ply, so the end of the game reaches the seats that did not make the last move too.
class Returns {
 public:
  /// A longer game is cut short, and valued as it then stands.
  static constexpr int most_plies = 2000;

  explicit Returns(int seats) : seats_(seats) {}

  int plies() const { return static_cast<int>(is_greedy_.size()); }

  void clear() {
    scores_.clear();
    is_greedy_.clear();
  }

  /// `best` has what the seats can expect after the ply's best move. If another was played, what
  /// follows says nothing of this position (Watkins 1989).
  void add(std::span<const float> best, bool is_greedy) {
    scores_.insert(scores_.end(), best.begin(), best.end());
    is_greedy_.push_back(is_greedy);
  }

  void finish(const Position& end, float lambda) {
    for (int seat = 0; seat < seats_ && plies() > 0; ++seat) {
      float later = end.over() ? end.score(seat) : at(plies() - 1, seat);
      for (int ply = plies() - 1; ply >= 0; --ply) {
        float& score = scores_[ply * seats_ + seat];
        if (is_greedy_[ply]) score += lambda * (later - score);
        later = score;
      }
    }
  }

  float at(int ply, int seat) const { return scores_[ply * seats_ + seat]; }

 private:
  int seats_;
  std::vector<float> scores_;
  std::vector<bool> is_greedy_;
};

}  // namespace plyscale::learning
