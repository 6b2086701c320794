#pragma once

#include <optional>

#include "engine/base/stopwatch.hpp"
#include "engine/spec/spec.hpp"

namespace plyscale {

/// The end of an `ms` budget. It never passes for an agent that has none.
class Deadline {
 public:
  explicit Deadline(const Spec& agent) {
    if (agent.has("ms")) seconds_ = agent.real("ms") / 1000;
  }

  void restart() {
    if (seconds_) stopwatch_.restart();
  }

  bool is_set() const { return seconds_.has_value(); }
  bool passed() const { return seconds_ && stopwatch_.seconds() >= *seconds_; }

  /// Whether it will have passed once the time so far has grown by that share.
  bool passes_with(double share) const {
    return seconds_ && stopwatch_.seconds() * (1 + share) >= *seconds_;
  }

 private:
  std::optional<double> seconds_;
  Stopwatch stopwatch_;
};

}  // namespace plyscale
