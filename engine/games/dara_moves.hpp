#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace plyscale {

/// A drop has only a target; a slide also has an origin, and perhaps a victim.
struct DaraMove {
  static constexpr std::int16_t none = -1;

  std::int16_t origin = none;
  std::int16_t target = none;
  std::int16_t victim = none;

  bool operator==(const DaraMove&) const = default;
};

/// The legal moves on a board of up to `Cells` cells. A capturing slide is one move for each
/// victim, tens of thousands in all on a large board, so the list keeps steps and victims apart.
template <int Cells>
class DaraMoves {
 public:
  // Written out, so that the arrays are never zeroed.
  DaraMoves() {}  // NOLINT(modernize-use-equals-default)

  int size() const { return size_; }

  DaraMove operator[](int place) const {
    // Where no step stands for several moves, the place is the step's own.
    const Step* step = steps_.data() + std::min(place, step_count_ - 1);
    if (size_ > step_count_) {
      step = std::ranges::upper_bound(steps_.data(), step + 1, place, {}, &Step::place) - 1;
    }
    return {step->origin, step->target,
            step->captures ? victims_[place - step->place] : DaraMove::none};
  }

  /// Victims come first, then steps; each in ascending order.
  void add_victim(int cell) { victims_[victim_count_++] = static_cast<std::int16_t>(cell); }

  void add_step(int origin, int target, bool makes_three) {
    const bool captures = makes_three && victim_count_ > 0;
    steps_[step_count_++] = {size_, static_cast<std::int16_t>(origin),
                             static_cast<std::int16_t>(target), captures};
    size_ += captures ? victim_count_ : 1;
  }

 private:
  struct Step {
    int place;
    std::int16_t origin;
    std::int16_t target;
    bool captures;
  };

  int size_ = 0;
  int step_count_ = 0;
  int victim_count_ = 0;
  std::array<std::int16_t, Cells / 2> victims_;
  std::array<Step, 2 * Cells> steps_;  ///< A slide crosses one of the board's edges.
};

}  // namespace plyscale
