#include "engine/gdl/ground/propagator.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace plyscale::gdl::ground {
namespace {

/// Which node each cell stands for, and what it reads.
struct Cells {
  std::vector<Wire> wires;  ///< `never` in those that only fill a word.
  Lists operands;

  void add(Wire wire, Ids its_operands) {
    wires.push_back(wire);
    operands.add(its_operands);
  }

  /// Gives the number of words.
  Id fill_word() {
    while (wires.size() % 64 != 0) add(never, {});
    return operands.size() / 64;
  }
};

/// The value of each wire while all inputs are off.
std::vector<bool> values_at_rest(const Circuit& circuit) {
  std::vector<bool> is_on(wire_of(circuit.nodes()));
  for (Id node = 0; node < circuit.nodes(); ++node) {
    const auto holds = [&](Wire operand) -> bool { return is_on[operand]; };
    const bool value =
        circuit.is_gate(node) ? std::ranges::all_of(circuit.operands(node), holds) : node == 0;
    is_on[value ? wire_of(node) : negation(wire_of(node))] = true;
  }
  return is_on;
}

Lists readers_of(const Cells& cells, Id gates, const Circuit& circuit) {
  std::vector<std::vector<Wire>> by_node(circuit.nodes());
  for (Id cell = 0; cell < cells.operands.size(); ++cell) {
    for (const Wire operand : cells.operands[cell]) {
      by_node[node_of(operand)].push_back(wire_of(cell) + operand % 2);
    }
  }
  Lists readers;
  for (Id node = 1; node < circuit.first_gate(); ++node) readers.add(by_node[node]);
  by_node[node_of(never)].clear();
  for (Id cell = 0; cell < gates; ++cell) readers.add(by_node[node_of(cells.wires[cell])]);
  return readers;
}

}  // namespace

Propagator::Propagator(const Circuit& circuit, const Outputs& outputs, const State& start)
    : facts_(start.size()) {
  const Schedule schedule(circuit, outputs);
  // An output takes the place of a gate that nothing else reads.
  std::vector<bool> is_output(circuit.nodes());
  for (const Wire wire : outputs.all()) {
    is_output[node_of(wire)] =
        circuit.is_gate(node_of(wire)) && schedule.readers[node_of(wire)] == 1;
  }
  Cells cells;
  const auto add_gates = [&](Ids gates) {
    for (const Id gate : gates) {
      if (!is_output[gate]) cells.add(wire_of(gate), circuit.operands(gate));
    }
    return cells.fill_word();
  };
  const auto add_outputs = [&](Ids wires) {
    for (const Wire& wire : wires) {
      cells.add(wire, is_output[node_of(wire)] ? circuit.operands(node_of(wire)) : Ids(&wire, 1));
    }
    return cells.fill_word();
  };
  Wiring wiring{.inputs = circuit.first_gate() - 1, .first_late_word = add_gates(schedule.early)};
  wiring.first_word.push_back(add_gates(schedule.late));
  for (const auto& view : outputs.views) wiring.first_word.push_back(add_outputs(view));
  wiring.first_word.push_back(add_outputs(outputs.next));
  const Id gates = 64 * wiring.first_word.front();
  wiring.readers = readers_of(cells, gates, circuit);
  wiring_ = std::make_shared<const Wiring>(std::move(wiring));

  const std::vector<bool> is_on = values_at_rest(circuit);
  faults_.resize(cells.wires.size());
  values_.resize(gates / 64);
  flips_.resize(cells.wires.size() / 64);
  for (Id cell = 0; cell < cells.wires.size(); ++cell) {
    for (const Wire operand : cells.operands[cell]) faults_[cell] += is_on[operand] ? 0 : 1;
    (cell < gates ? values_ : flips_)[cell / 64] |= std::uint64_t{is_on[cells.wires[cell]]}
                                                    << cell % 64;
  }
  show(start);
}

void Propagator::settle(Id first_word, Id end_word) {
  std::uint64_t* const flips = flips_.data();
  for (Id word = first_word; word < end_word; ++word) {
    while (flips[word] != 0) {
      std::uint64_t left = std::exchange(flips[word], 0);
      const std::uint64_t values = values_[word] ^= left;
      for (; left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        announce(wiring_->inputs + 64 * word + bit, (values >> bit & 1) != 0);
      }
    }
  }
}

void Propagator::show(const State& state) {
  for (const Id input : made_) announce(input, false);
  made_.clear();
  for (Id word = 0; word < state.size(); ++word) {
    const std::uint64_t values = state[word];
    for (auto left = values ^ std::exchange(facts_[word], values); left != 0; left &= left - 1) {
      const int bit = std::countr_zero(left);
      announce(64 * word + bit, (values >> bit & 1) != 0);
    }
  }
  settle(0, wiring_->first_late_word);
}

Propagator::Bits Propagator::next() {
  settle(wiring_->first_late_word, wiring_->first_word.front());
  return view(static_cast<int>(wiring_->first_word.size()) - 2);
}

}  // namespace plyscale::gdl::ground
