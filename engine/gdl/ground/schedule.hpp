#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "engine/gdl/ground/circuit.hpp"

namespace plyscale::gdl::ground {

/// What a ply reads from a circuit: lists of wires before the moves are made, and one afterwards.
struct Outputs {
  std::vector<std::vector<Wire>> views;
  std::vector<Wire> next;

  std::vector<Wire> of_views() const {
    std::vector<Wire> wires;
    for (const auto& view : views) wires.insert(wires.end(), view.begin(), view.end());
    return wires;
  }

  std::vector<Wire> all() const {
    std::vector<Wire> wires = of_views();
    wires.insert(wires.end(), next.begin(), next.end());
    return wires;
  }
};

/// The gates that some outputs need. Each list goes by depth, and at one depth by shape, so that
/// neighbours are alike and do not wait for each other.
struct Schedule {
  std::vector<Id> early;    ///< For the views.
  std::vector<Id> late;     ///< The others.
  std::vector<Id> readers;  ///< By node.

  Schedule(const Circuit& circuit, const Outputs& outputs)
      : readers(circuit.readers(outputs.all())) {
    const std::vector<Id> early_readers = circuit.readers(outputs.of_views());
    std::vector<Id> depth(circuit.nodes());
    std::vector<Id> negated(circuit.nodes());
    for (Id gate = circuit.first_gate(); gate < circuit.nodes(); ++gate) {
      if (readers[gate] == 0) continue;
      const bool is_early = early_readers[gate] != 0;
      (is_early ? early : late).push_back(gate);
      for (const Wire operand : circuit.operands(gate)) {
        negated[gate] += operand % 2;
        if (is_early || early_readers[node_of(operand)] == 0) {
          depth[gate] = std::max(depth[gate], depth[node_of(operand)] + 1);
        }
      }
    }
    const auto rank = [&](Id gate) {
      return std::tuple(depth[gate], circuit.operands(gate).size(), negated[gate], gate);
    };
    std::ranges::sort(early, {}, rank);
    std::ranges::sort(late, {}, rank);
  }
};

}  // namespace plyscale::gdl::ground
