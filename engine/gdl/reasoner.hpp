// What games and agents ask of a rule sheet, however it is evaluated.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/core/playouts.hpp"
#include "engine/gdl/sheet.hpp"

namespace plyscale::gdl {

/// The facts that are true, as a reasoner encodes them. All reasoners of one Logic read it, and two
/// states are equal exactly when their facts are.
using State = std::vector<std::uint64_t>;

/// A move of one role, the same in every state. Play must not depend on its value.
using MoveId = std::uint32_t;

/// One thread's cursor on a game. Where the sheet breaks the rules of GDL or passes a limit, any
/// call may throw BadInput.
class Reasoner {
 public:
  virtual ~Reasoner() = default;

  /// The number of roles. If one of them is chance it comes last, and need have no goal.
  virtual int seats() const = 0;
  virtual void go_to(const State& state) = 0;
  virtual const State& state() = 0;

  virtual bool over() = 0;

  /// In the order of their text, and never empty. Needs `!over()`, and lasts until the cursor
  /// moves.
  virtual std::span<const MoveId> moves(int seat) = 0;

  /// Plays a ply. `places` has each seat's place among its `moves`.
  virtual void play(std::span<const int> places) = 0;

  /// From 0 to 100; or -1 where an unfinished state does not have exactly one.
  virtual int goal(int seat) = 0;

  /// Plays uniformly at random until the game is over. Throws Stopped if `stop` is requested.
  virtual void play_out(Dice& dice, const std::stop_token& stop) = 0;

  /// Of the facts' text, so that it is the same on every rank.
  virtual std::uint64_t hash() = 0;

  virtual std::string text(MoveId move) const = 0;
  virtual std::vector<std::string> facts() = 0;

  /// Its work so far, in a count that is the same on every machine. A step takes a few nanoseconds.
  virtual std::int64_t steps() const = 0;
};

/// Takes a cursor one state further through random games, each of which begins at `start`.
inline void step_at_random(Reasoner& cursor, const State& start, Dice& dice) {
  if (cursor.over()) return cursor.go_to(start);
  std::vector<int> places(cursor.seats());
  for (int seat = 0; seat < cursor.seats(); ++seat) {
    places[seat] = dice.below(static_cast<int>(cursor.moves(seat).size()));
  }
  cursor.play(places);
}

/// One thread's means of playing many random games at once. A full batch takes hardly longer than
/// one of a single game.
class Lanes {
 public:
  static constexpr int width = 256;
  using Goals = std::array<int, width>;

  virtual ~Lanes() = default;

  /// Plays a game from the unfinished `state` for each of `places`, at most `width`: `seat` makes
  /// the move at that place, and all else is uniformly random. The arguments decide the games, on
  /// any CPU. Asks `gives_up` at each ply, and returns false if it does. Throws as a Reasoner does.
  virtual bool play_out(const State& state, int seat, std::span<const int> places,
                        std::uint64_t seed, const std::function<bool()>& gives_up) = 0;

  /// The same, but each game begins with a line of plies, which has the place of each role's move.
  virtual bool follow(const State& state, std::span<const std::span<const int>> lines,
                      std::uint64_t seed, const std::function<bool()>& gives_up) = 0;

  /// By game and role: the number of moves at the end of its line, or 0 if the game is over there.
  virtual std::span<const std::uint64_t> move_counts() const = 0;

  /// By seat, at the end of each of those games. Chance has none.
  virtual std::span<const Goals> goals() const = 0;
};

class Forecast;
class SheetInputs;

/// A sheet, ready to reason with. Threads may share it; it must outlive its reasoners.
class Logic {
 public:
  virtual ~Logic() = default;

  /// Its cursor is at the start.
  virtual std::unique_ptr<Reasoner> reasoner() const = 0;

  virtual bool is_network() const { return false; }

  /// The moves that can be legal for a seat, in rising order. Empty without a network.
  virtual std::vector<MoveId> candidates(int /*seat*/) const { return {}; }

  /// Null if it plays only one game at a time.
  virtual std::unique_ptr<Lanes> lanes() const { return nullptr; }

  /// One that has learned nothing yet, and that this must outlive. Null without a network.
  virtual std::unique_ptr<Forecast> forecast() const = 0;

  /// This must outlive them. Null without a network. Throws BadInput past a learner's limits.
  virtual std::unique_ptr<SheetInputs> inputs() const = 0;
};

/// Reasons with the rules as they stand, so it takes sheets that are too large to ground. `sheet`
/// must outlive it. Throws BadInput past a limit.
std::unique_ptr<Logic> general_logic(const Sheet& sheet);

/// The one place where a reasoner is chosen, by counts alone, so that every rank chooses alike.
/// Where it is the general one, a note says why. `sheet` must outlive the result.
std::unique_ptr<Logic> fastest_logic(const Sheet& sheet, Warnings& notes);

/// From 0 to 1, once the game is over: two roles compare their goals, and others keep theirs.
template <class GoalOf>
float score_of(int seats, int seat, const GoalOf& goal_of) {
  const int goal = goal_of(seat);
  if (seats != 2) return static_cast<float>(goal) / 100;
  const int other = goal_of(1 - seat);
  if (goal == other) return 0.5F;
  return goal > other ? 1.0F : 0.0F;
}

}  // namespace plyscale::gdl
