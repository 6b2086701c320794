#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace plyscale {

/// A drop has only a target; a slide also has an origin, and perhaps a victim.
struct DaraMove {
  static constexpr std::int16_t none = -1;

  std::int16_t origin = none;
  std::int16_t target = none;
  std::int16_t victim = none;

  bool operator==(const DaraMove&) const = default;
};

/// The drops, and then each slide, alone and with each victim. Rows have one spare cell.
std::vector<DaraMove> every_dara_move(int rows, int cols);

/// The legal moves on a board of up to `Cells` cells. A capturing slide is one move for each
/// victim, tens of thousands in all on a large board, so the list keeps steps and victims apart.
template <int Cells>
class DaraMoves {
 public:
  // Written out, so that the arrays are never zeroed.
  DaraMoves() {}  // NOLINT(modernize-use-equals-default)

  int size() const { return size_; }

  DaraMove operator[](int place) const {
    if (capture_count_ == 0 || place < captures_[0].place) return move(place, DaraMove::none);
    const Capture* const end = captures_.data() + capture_count_;
    const Capture& latest =
        std::ranges::upper_bound(captures_.data() + 1, end, place, {}, &Capture::place)[-1];
    const int nth = place - latest.place;
    if (nth < victim_count_) return move(latest.step, victims_[nth]);
    return move(latest.step + 1 + nth - victim_count_, DaraMove::none);
  }

  // Steps come first, then victims, then captures; each in ascending order.

  /// Appends a step if it is legal, without a branch.
  void add_step(int origin, int target, bool legal) {
    steps_[size_] = {static_cast<std::int16_t>(origin), static_cast<std::int16_t>(target)};
    size_ += int{legal};
  }

  void add_victim(int cell) { victims_[victim_count_++] = static_cast<std::int16_t>(cell); }

  /// Turns a step into one move for each victim.
  void add_capture(int step) {
    captures_[capture_count_] = {step + capture_count_ * (victim_count_ - 1), step};
    ++capture_count_;
    size_ += victim_count_ - 1;
  }

 private:
  /// A slide crosses one of the board's edges, which are fewer than this.
  static constexpr int most_steps = 2 * Cells;

  struct Step {
    std::int16_t origin;
    std::int16_t target;
  };

  struct Capture {
    int place;  ///< Of the move that takes the first victim.
    int step;
  };

  DaraMove move(int step, std::int16_t victim) const {
    return {steps_[step].origin, steps_[step].target, victim};
  }

  int size_ = 0;
  int capture_count_ = 0;
  int victim_count_ = 0;
  std::array<std::int16_t, Cells / 2> victims_;
  std::array<Step, most_steps> steps_;
  std::array<Capture, most_steps> captures_;
};

}  // namespace plyscale
