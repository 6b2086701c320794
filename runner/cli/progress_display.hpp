#pragma once

#include <atomic>

#include "runner/cluster/coordinator.hpp"

namespace plyscale {

/// A run on standard error: its notices, and a bar on a terminal or ever rarer lines in a log.
class ProgressDisplay {
 public:
  enum class Style { none, lines, bar };

  explicit ProgressDisplay(Style style) : style_(style) {}
  ~ProgressDisplay() { clear(); }

  /// It lasts as long as the display.
  RunObserver observer();

 private:
  void show(const Progress& progress);
  void clear();

  Style style_;
  double shown_at_ = 0;
  Progress trained_;  ///< The last while there was training to do.
  std::atomic<bool> on_screen_ = false;
};

}  // namespace plyscale
