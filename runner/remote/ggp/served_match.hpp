#pragma once

#include <chrono>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "engine/core/catalog.hpp"
#include "runner/remote/ggp/clocked_agent.hpp"
#include "runner/remote/ggp/message.hpp"
#include "runner/remote/ggp/start_clock_learner.hpp"

namespace plyscale::ggp {

using Clock = std::chrono::steady_clock;

/// Makes the fast rules of sheets in the background, with what the agent's evaluation works out
/// from them, since that may outlast a start clock and cannot be stopped. It works on one sheet at
/// a time, and keeps only the last. Threads may share it.
class RulesCache {
 public:
  RulesCache(const Catalog& catalog, const Spec& agent);

  /// Null if they are not ready by `deadline`. Throws what making them threw.
  std::shared_ptr<const Rules> rules_by(const Spec& game, Clock::time_point deadline);

 private:
  const Catalog& catalog_;
  Spec agent_;
  std::mutex mutex_;
  std::string game_;
  std::shared_future<std::shared_ptr<const Rules>> rules_;
};

/// One match that a manager has started. Threads may share it.
///
/// It follows the match on the general reasoner, which needs no preparation, and leaves the search
/// to another thread. So it has a legal move in time, whatever the agent does.
class ServedMatch {
 public:
  /// All that it refers to must outlive it.
  ServedMatch(const Catalog& catalog, const Spec& agent, RulesCache& rules_cache,
              StartClockLearner& learner, const Notices& notices, Message start);

  const std::string& name() const { return start_.match; }

  /// After this long without a message, the manager is presumed gone.
  Clock::duration longest_silence() const;

  /// Returns within the start clock. Throws BadInput if the sheet is broken, lacks the role, or is
  /// not for this agent.
  void prepare(Clock::time_point arrival);

  /// Plays `ply`, if there is one, and gives the next move within the play clock. Throws BadInput
  /// if the ply is illegal or ends the game.
  std::string play(const std::string& ply, Clock::time_point arrival);

  void stop() { stop_.request_stop(); }

 private:
  void learn(const std::shared_ptr<const Rules>& rules, Clock::time_point deadline);
  std::optional<std::string> search_until(Clock::time_point deadline);
  std::string think(const std::string& record, Clock::time_point deadline);
  void think_on(std::shared_ptr<const Rules> rules);

  const Catalog catalog_;  ///< What a learner puts in its library goes with the match.
  const Spec& agent_;
  RulesCache& rules_cache_;
  StartClockLearner& learner_;
  const Notices& notices_;
  const Message start_;
  std::stop_source stop_;

  std::mutex mutex_;  ///< Lets in one message at a time.
  std::shared_ptr<const Rules> general_rules_;
  std::unique_ptr<Position> position_;
  int seat_ = 0;
  bool has_learned_ = false;
  std::unique_ptr<ClockedAgent> clocked_agent_;  ///< It belongs to the search, while there is one.
  std::future<std::string> search_;  ///< Last, since its destructor waits for the search.
};

}  // namespace plyscale::ggp
