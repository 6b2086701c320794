#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "engine/learn/batch/actions.hpp"

namespace plyscale::learning {

/// An array with the same number of values for each game.
template <class Value>
struct Table {
  Value* values;
  std::size_t width = 1;

  std::span<Value> operator[](int game) const { return {values + game * width, width}; }
  Table from(int game) const { return {values + game * width, width}; }
};

/// Stands for each game's own mover, wherever a seat is asked for.
inline constexpr int its_mover = -1;

/// The games of a batch that one thread serves at a time. `GameBatch` says what the calls mean.
class GameRange {
 public:
  /// The rules and the actions must outlive the range.
  struct Plan {
    const Rules& rules;
    const Actions& actions;
    int first;                    ///< The place in the batch of its first game.
    std::vector<Random> streams;  ///< One for each game.
  };

  virtual ~GameRange() = default;

  virtual void copy_out(int game, Position& position) const = 0;
  virtual void assign(int game, const Position& position) = 0;

  /// Checks the actions, and keeps them for `play`.
  virtual void take_actions(Table<const std::int64_t> actions) = 0;
  virtual void play() = 0;
  virtual void restart(Table<const bool> chosen) = 0;

  virtual void write_over(Table<bool> over) const = 0;
  virtual void write_movers(Table<std::int64_t> movers) const = 0;
  virtual void draw_actions(int seat, Table<std::int64_t> actions) = 0;

  // These skip the games for which they have nothing.
  virtual void write_scores(Table<float> scores) const = 0;
  virtual void write_legal_masks(int seat, Table<bool> masks) const = 0;
  virtual void write_features(const Layout& layout, Table<std::uint8_t> cells) const = 0;

 protected:
  explicit GameRange(Plan plan) : plan_(std::move(plan)) {}

  int size() const { return static_cast<int>(plan_.streams.size()); }

  [[noreturn]] void refuse(int game, std::string_view cause) const {
    throw BadInput("game {} of the batch: {}", plan_.first + game, cause);
  }

  Plan plan_;
};

/// For any game.
std::unique_ptr<GameRange> range_of_positions(GameRange::Plan plan);

/// The same games, but several times as fast where it is compiled for the rules.
std::unique_ptr<GameRange> fastest_range(GameRange::Plan plan);

}  // namespace plyscale::learning
