#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "engine/agents/team.hpp"
#include "engine/learn/batch/game_range.hpp"

namespace plyscale::learning {

/// Many games of one kind, which an outside learner steps together. Each has a stream of chance of
/// its own, so the threads change nothing.
class GameBatch {
 public:
  /// `rules` and `actions` must outlive it.
  GameBatch(const Rules& rules, const Actions& actions, int size, std::uint64_t seed, int threads);

  int size() const { return size_; }

  void copy_out(int game, Position& position) const;
  void assign(int game, const Position& position);

  /// Plays a ply in each unfinished game. It takes one action for each game, which is the mover's,
  /// or one for each seat. That of a seat without a choice is ignored, and chance is drawn.
  ///
  /// Throws BadInput, with no game changed, if one is illegal. Also throws it if a game has come to
  /// a state that breaks the rules of GDL; that game is then back at its start.
  void step(Table<const std::int64_t> actions);

  void restart(Table<const bool> chosen);

  // In a finished game the mover and the random action are -1, the features are 0, and no action is
  // legal. In an unfinished one the scores are NaN.
  void write_over(Table<bool> over) const;
  void write_movers(Table<std::int64_t> movers) const;
  void write_scores(Table<float> scores) const;
  void write_legal_masks(int seat, Table<bool> masks) const;
  void write_features(const Layout& layout, Table<std::uint8_t> cells) const;
  void draw_actions(int seat, Table<std::int64_t> actions);

 private:
  /// Calls `work` with each range and the place of its first game. It finishes them all, and then
  /// throws what the first one threw.
  void for_each_range(const std::function<void(GameRange&, int first)>& work) const;

  /// The rows of the range that begins at `first`, filled with `value`.
  template <class Value>
  Table<Value> filled(Table<Value> table, int first, Value value) const;

  int size_;
  int range_size_;
  Team team_;
  std::vector<std::unique_ptr<GameRange>> ranges_;
};

}  // namespace plyscale::learning
