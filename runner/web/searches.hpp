#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <stop_token>

namespace plyscale::web {

/// Lets a few searches run at once, in the order in which they came, and each for a limited time.
class Searches {
 public:
  explicit Searches(double move_seconds) : move_seconds_(move_seconds) {}

  double move_seconds() const { return move_seconds_; }

  /// Waits its turn, and calls `search`, which makes so many `moves`. Throws Stopped if `stop` is
  /// requested, and Failure if the time runs out.
  void run(int moves, const std::stop_token& stop,
           const std::function<void(const std::stop_token&)>& search);

 private:
  class Ticket;

  double move_seconds_;
  std::mutex mutex_;
  std::condition_variable_any queue_moved_;
  std::list<const Ticket*> queue_;  ///< The first few are running.
};

}  // namespace plyscale::web
