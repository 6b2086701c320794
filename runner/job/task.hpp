// What the runner must know of a kind of task. A new kind has a value in TaskKind, a TaskLayout,
// and a file with its TaskType. Scheduling, messages and storage then serve it as they are.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/core/match.hpp"
#include "runner/store/decisions.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

/// Does the task of any index, for one setting and its seated agents.
class TaskRunner {
 public:
  virtual ~TaskRunner() = default;

  /// The result lasts until the next call. Throws Stopped if `stop` is requested.
  virtual const MatchResult& run(std::uint64_t index, const std::stop_token& stop) = 0;

  /// The same, and replaces `choices` by those that were made.
  virtual const MatchResult& record(std::uint64_t index, const std::stop_token& stop,
                                    std::vector<RecordedChoice>& choices) {
    choices.clear();
    return run(index, stop);
  }
};

class TaskType {
 public:
  virtual ~TaskType() = default;

  /// `setting` is that of `row`, and must outlive the result. Throws BadInput for an unfit agent.
  virtual std::unique_ptr<TaskRunner> runner(const Catalog& catalog, const GameRow& row,
                                             const Setting& setting,
                                             const std::vector<Spec>& agents) const = 0;

  /// An agent that works on the task without a seat.
  virtual std::optional<Spec> assistant(const Catalog& catalog, const GameRow& row) const = 0;

  /// For one task of a pairing.
  virtual Cost guess_cost(const Catalog& catalog, const GameRow& row,
                          const std::array<Spec, 2>& agents, GameSize size) const = 0;

  /// The revision that this program would store for such tasks in that game.
  virtual int revision(const Catalog& catalog, const Spec& game) const = 0;

  /// Whether its moves lead from the setting's opening to the end of the game.
  virtual bool is_whole_game() const = 0;
};

const TaskType& match_task();
const TaskType& graded_position_task();

inline const TaskType& task_of(const GameRow& row) {
  constexpr std::array<const TaskType& (*)(), task_kinds.size()> types{match_task,
                                                                       graded_position_task};
  return types[static_cast<std::size_t>(row.kind())]();
}

/// The row for the positions of `setting` that `reference` grades, or else the solver.
GameRow graded_positions_of(GameRow setting, const std::optional<Spec>& reference);

/// A guess at the core-seconds and memory of `agent` in one match, where it makes half the moves.
Cost guess_match_cost(const Catalog& catalog, const Spec& agent, GameSize size);

}  // namespace plyscale
