#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "engine/core/catalog.hpp"
#include "runner/remote/ggp/address.hpp"
#include "runner/remote/ggp/served_match.hpp"
#include "runner/system/notices.hpp"

namespace plyscale::ggp {

/// An agent as a game manager sees it, without the network. Threads may share it.
class Service {
 public:
  /// Throws BadInput for an agent that it cannot serve. `catalog` must outlive it.
  Service(const Catalog& catalog, Spec agent, Notices notices = {});

  /// Any clock runs from `arrival`. Throws BadInput for a ply that does not fit the match.
  std::string answer(const Message& message, Clock::time_point arrival);

 private:
  std::string start(const Message& message, Clock::time_point arrival);
  bool is_busy(Clock::time_point now) const;

  /// Null unless the current match has this name.
  std::shared_ptr<ServedMatch> find(const std::string& name, Clock::time_point arrival);
  void end(const std::shared_ptr<ServedMatch>& match);

  const Catalog& catalog_;
  Spec agent_;
  Notices notices_;
  RulesCache rules_cache_;
  StartClockLearner learner_;
  std::mutex mutex_;  ///< Guards the rest, and is never held for long.
  std::shared_ptr<ServedMatch> match_;
  Clock::time_point last_heard_;
};

struct ServerOptions {
  std::string agent;
  std::string bind = "127.0.0.1";
  int port = usual_port;  ///< 0 takes any free one.
};

/// Serves the agent to game managers while `meanwhile` runs, which is given the url.
void serve_player(const ServerOptions& options, const Catalog& catalog, const Notices& notices,
                  const std::function<void(const std::string&)>& meanwhile);

}  // namespace plyscale::ggp
