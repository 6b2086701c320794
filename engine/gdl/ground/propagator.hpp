#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/gdl/ground/schedule.hpp"
#include "engine/gdl/reasoner.hpp"

namespace plyscale::gdl::ground {

/// Runs a circuit on one state after another, at a cost that goes with what differs between them.
/// Each gate counts its false operands, and tells its readers only when its own value changes.
/// Copies share what is constant.
class Propagator {
 public:
  using Bits = std::span<const std::uint64_t>;

  Propagator(const Circuit& circuit, const Outputs& outputs, const State& start);

  /// Sets the facts, takes back any moves, and brings the views up to date.
  void show(const State& state);

  /// The same for a state that may be far from the last, but near the one of the last jump, as the
  /// start of a playout is.
  void jump_to(const State& state);

  /// A bit for each of its wires.
  Bits view(int nth) const {
    const Id* const first_word = wiring_->first_word.data();
    return {now_.flips.data() + first_word[nth], now_.flips.data() + first_word[nth + 1]};
  }

  /// Turns on `moves`, which are inputs, and gives the last list of outputs. Once for each `show`.
  Bits next(Ids moves);

  /// The cells that it has told of a change, and the words that it has looked through.
  std::int64_t steps() const { return steps_; }

 private:
  /// A cell is a gate or an output. The gates come first, in the order of their schedule.
  struct Wiring {
    /// For each input and then each gate: the cells that read it, as wires.
    Lists readers;
    Id inputs = 0;
    Id first_late_word = 0;
    std::vector<Id> first_word;  ///< Of each list of outputs, and one past the last.
  };

  struct Signals {
    State facts;
    std::vector<Id> moves;
    std::vector<std::int32_t> faults;   ///< By cell: its false operands.
    std::vector<std::uint64_t> values;  ///< A bit for each gate, as its readers know it.
    /// A bit for each cell: whether a gate's value is other than that, or whether an output is on.
    std::vector<std::uint64_t> flips;
  };

  /// Tells the readers of an input or a gate its new value.
  void announce(Id source, bool value);
  void announce_word(Id first, std::uint64_t changed, std::uint64_t values);
  void settle(Id first_word, Id end_word);

  std::shared_ptr<const Wiring> wiring_;
  Signals now_;
  Signals landing_;  ///< After the last long jump.
  std::int64_t steps_ = 0;
};

}  // namespace plyscale::gdl::ground
