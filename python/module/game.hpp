#pragma once

#include <memory>
#include <optional>

#include "engine/core/catalog.hpp"
#include "engine/learn/batch/actions.hpp"
#include "python/module/binding.hpp"

namespace plyscale::python {

/// It is never destroyed, since a daemon thread may be searching when the process exits.
const Catalog& catalog();

/// A game, with what its states share. It needs the GIL, which also keeps the states of a rule
/// sheet from using their one reasoner at once.
class LoadedGame {
 public:
  explicit LoadedGame(std::shared_ptr<const Rules> rules) : rules_(std::move(rules)) {}

  const Rules& rules() const { return *rules_; }
  std::unique_ptr<Position> start() const { return rules_->clone_on_thread(*start_); }

  // These throw BadInput if the game has none.
  const learning::Actions& actions();
  const learning::Layout& layout();

  /// Throws BadInput unless it is one of the game's seats.
  int checked_seat(std::int64_t seat) const;

  /// Throws BadInput unless the two are the same game.
  void check_is(const LoadedGame& other) const;

 private:
  std::shared_ptr<const Rules> rules_;
  std::unique_ptr<Position> start_ = rules_->start();
  std::optional<learning::Actions> actions_;
  std::optional<learning::Layout> layout_;
};

/// What Python holds of a LoadedGame.
struct GameHandle {
  std::shared_ptr<LoadedGame> loaded;
};

/// A position that never changes.
struct State {
  py::object owner;  ///< Its `plyscale.Game`.
  std::shared_ptr<LoadedGame> game;
  std::unique_ptr<const Position> position;
};

}  // namespace plyscale::python
