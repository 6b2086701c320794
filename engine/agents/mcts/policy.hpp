// How playouts choose their moves.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/agents/evaluation.hpp"
#include "engine/agents/mcts/move_keys.hpp"
#include "engine/agents/mcts/search.hpp"

namespace plyscale::mcts {

/// The move-average sampling technique of CadiaPlayer (Finnsson and Björnsson 2008): a move is
/// drawn in proportion to exp(mean / temperature), where `mean` is its seat's mean score in the
/// simulations that made it, wherever they did.
class Mast {
 public:
  static constexpr double temperature = 0.1;  ///< The usual one.

  explicit Mast(double own_temperature = temperature) : coldness_(1 / own_temperature) {}

  void clear() { records_.clear(); }
  void learn(MoveKey move, float score);

  /// A move that was never made counts as a sure win, so that it soon is.
  double weight(MoveKey move) const { return move < records_.size() ? records_[move].weight : 1; }

  /// A place in `moves`.
  int draw(std::span<const MoveKey> moves, Dice& dice) const;

 private:
  struct Record {
    double total = 0;
    double count = 0;
    double weight = 1;  ///< Relative to that of a sure win.
  };

  double coldness_;
  std::vector<Record> records_;  ///< By key.
};

/// The course of one simulation.
struct Trajectory {
  struct Move {
    MoveKey key;
    int seat;
  };

  void clear() {
    places.clear();
    moves.clear();
  }

  /// The places of a new ply, all 0. They last until the next.
  std::span<int> add_ply(int seats) {
    for (int seat = 0; seat < seats; ++seat) places.push_back(0);
    return std::span(places).last(seats);
  }

  std::vector<int> places;  ///< By ply and seat.
  std::vector<Move> moves;  ///< Those that were chosen among several, if a variant needs keys.
};

/// How one thread's playouts choose their moves.
class Policy {
 public:
  Policy(const Spec& agent, Position& position, const PositionMaker& make_position);

  /// Whether the search must tell moves by their keys.
  bool needs_keys() const { return needs_keys_; }

  /// Of the seat's moves in the position. They last until the next call.
  std::span<const MoveKey> keys_of(int seat);

  MoveKeys& known_moves() { return known_; }

  void restart() {
    known_.clear();
    mast_.clear();
  }

  /// Plays to the end. The plies join `trajectory`, unless nothing would read them.
  void play_out(Trajectory& trajectory, Dice& dice, const std::stop_token& stop);

  void learn(const Trajectory& trajectory, std::span<const float> scores);

 private:
  enum class Kind { random, greedy, mast };

  static Kind kind_of(const Spec& agent);

  bool suits(int place) const { return !has_rule_ || position_.suits_playouts(place); }
  int draw(int seat, Dice& dice);
  int draw_by_mast(int seat, Dice& dice);
  void draw_chance(std::span<int> places, Dice& dice) const;
  void improve(std::span<int> places, Dice& dice);
  int greedy_move(int seat, Dice& dice);
  int worth_of_guess(int seat);
  MoveKey key_of(int seat, int place);

  Position& position_;
  std::optional<evaluations::Config> evaluation_;  ///< For two seats.
  bool counts_points_;                             ///< For any other number.
  Kind kind_;
  int seats_;
  int ply_width_;
  bool needs_keys_;
  bool has_rule_;  ///< The game keeps some legal moves out of playouts.
  MoveKeys known_;
  Mast mast_;
  std::vector<int> counts_;         ///< Of each seat's moves in this ply.
  std::vector<int> guess_;          ///< What a greedy seat takes the others to play.
  std::unique_ptr<Position> next_;  ///< Where that guess leads.
  std::vector<std::uint64_t> codes_;
  std::vector<MoveKey> keys_;
  std::vector<int> candidates_;  ///< The places that go with `keys_` while MAST draws.
};

}  // namespace plyscale::mcts
