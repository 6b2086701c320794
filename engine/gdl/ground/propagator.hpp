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

  /// A bit for each of its wires.
  Bits view(int nth) const {
    const Id* const first_word = wiring_->first_word.data();
    return {flips_.data() + first_word[nth], flips_.data() + first_word[nth + 1]};
  }

  /// Turns on an input past the facts, until the next `show`.
  void make(Id input) {
    if (wiring_->readers[input].empty()) return;
    made_.push_back(input);
    announce(input, true);
  }

  Bits next();

 private:
  /// A cell is a gate or an output. The gates come first, in the order of their schedule.
  struct Wiring {
    /// For each input and then each gate: the cells that read it, as wires.
    Lists readers;
    Id inputs = 0;
    Id first_late_word = 0;
    std::vector<Id> first_word;  ///< Of each list of outputs, and one past the last.
  };

  void announce(Id source, bool value) {
    // The stores could alias the members, for all that the compiler knows.
    std::int32_t* const faults = faults_.data();
    std::uint64_t* const flips = flips_.data();
    for (const Wire reader : wiring_->readers[source]) {
      const Id cell = node_of(reader);
      const std::int32_t before = faults[cell];
      const std::int32_t after = before + (is_negated(reader) == value ? 1 : -1);
      faults[cell] = after;
      flips[cell / 64] ^= std::uint64_t{before + after == 1} << cell % 64;
    }
  }

  void settle(Id first_word, Id end_word);

  std::shared_ptr<const Wiring> wiring_;
  State facts_;
  std::vector<Id> made_;
  std::vector<std::int32_t> faults_;   ///< By cell: its false operands.
  std::vector<std::uint64_t> values_;  ///< A bit for each gate, as its readers know it.
  /// A bit for each cell: whether a gate's value is other than that, or whether an output is on.
  std::vector<std::uint64_t> flips_;
};

}  // namespace plyscale::gdl::ground
