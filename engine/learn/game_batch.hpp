#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/agents/team.hpp"
#include "engine/base/random.hpp"
#include "engine/learn/actions.hpp"

namespace plyscale::learning {

/// Many games of one kind, which an outside learner steps together. Each has a stream of chance of
/// its own, so the threads change nothing. A span has the same number of entries for each game.
class GameBatch {
 public:
  /// Stands for each game's own mover, wherever a seat is asked for.
  static constexpr int its_mover = -1;

  /// `rules` and `actions` must outlive it.
  GameBatch(const Rules& rules, const Actions& actions, int size, std::uint64_t seed, int threads);

  int size() const { return static_cast<int>(games_.size()); }
  const Position& position(int game) const { return *games_[game].position; }
  void assign(int game, const Position& position);

  /// Plays a ply in each unfinished game. It takes one action for each game, which is the mover's,
  /// or one for each seat. That of a seat without a choice is ignored, and chance is drawn.
  ///
  /// Throws BadInput, with no game changed, if one is illegal. Also throws it if a game has come to
  /// a state that breaks the rules of GDL; that game is then back at its start.
  void step(std::span<const std::int64_t> actions);

  void restart(std::span<const bool> chosen);

  // In a finished game the mover and the random action are -1, the features are 0, and no action is
  // legal. In an unfinished one the scores are NaN.
  void write_over(std::span<bool> over) const;
  void write_movers(std::span<std::int64_t> movers) const;
  void write_scores(std::span<float> scores) const;
  void write_legal_masks(int seat, std::span<bool> masks) const;
  void write_features(const Layout& layout, std::span<std::uint8_t> cells) const;
  void draw_actions(int seat, std::span<std::int64_t> actions);

 private:
  struct Entry {
    std::unique_ptr<Position> position;
    Random random;
    int mover = -1;
    int choosers = 0;
    int legal_count = 0;
    std::vector<std::uint32_t> room;  ///< It only grows.

    /// The mover's actions.
    std::span<const std::uint32_t> legal() const {
      return {room.data(), room.data() + legal_count};
    }
  };

  /// Calls `work(first, end)` for each range of games that may share a reasoner.
  void for_each_range(const std::function<void(int, int)>& work) const;
  void for_each_game(const auto& work) const;

  void take_stock(Entry& game) const;
  std::span<const std::uint32_t> legal_actions(const Entry& game, int seat,
                                               std::vector<std::uint32_t>& room) const;
  int place_of(std::int64_t action, int game, int seat) const;
  void read_ply(int game, std::span<const std::int64_t> actions);
  void play_ply(int game);
  std::span<int> ply_of(int game) {
    return std::span(plies_).subspan(std::size_t{1} * game * ply_width_, ply_width_);
  }

  const Actions& actions_;
  int seats_;
  int ply_width_;
  int range_size_;
  Team team_;
  std::vector<Entry> games_;
  std::vector<int> plies_;  ///< By game, the places of the moves that are about to be played.
};

}  // namespace plyscale::learning
