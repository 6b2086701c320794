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

std::size_t distance(const State& a, const State& b) {
  std::size_t facts = 0;
  for (std::size_t word = 0; word < a.size(); ++word) facts += std::popcount(a[word] ^ b[word]);
  return facts;
}

}  // namespace

Propagator::Propagator(const Circuit& circuit, const Outputs& outputs, const State& start) {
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
  now_.facts.resize(start.size());
  now_.faults.resize(cells.wires.size());
  now_.values.resize(gates / 64);
  now_.flips.resize(cells.wires.size() / 64);
  for (Id cell = 0; cell < cells.wires.size(); ++cell) {
    for (const Wire operand : cells.operands[cell]) now_.faults[cell] += is_on[operand] ? 0 : 1;
    std::uint64_t& word = (cell < gates ? now_.values : now_.flips)[cell / 64];
    word |= std::uint64_t{is_on[cells.wires[cell]]} << cell % 64;
  }
  show(start);
  steps_ = 0;
}

inline void Propagator::announce(Id source, bool value) {
  std::int32_t* const faults = now_.faults.data();
  std::uint64_t* const flips = now_.flips.data();
  const Ids readers = wiring_->readers[source];
  steps_ += std::ssize(readers);
  for (const Wire reader : readers) {
    const Id cell = node_of(reader);
    const auto is_true = static_cast<std::int32_t>((reader ^ Wire{value}) % 2);
    const std::int32_t before = faults[cell];
    faults[cell] = before + 1 - 2 * is_true;
    flips[cell / 64] ^= std::uint64_t{before == is_true} << cell % 64;
  }
}

inline void Propagator::announce_word(Id first, std::uint64_t changed, std::uint64_t values) {
  for (; changed != 0; changed &= changed - 1) {
    const int bit = std::countr_zero(changed);
    announce(first + bit, (values >> bit & 1) != 0);
  }
}

void Propagator::settle(Id first_word, Id end_word) {
  std::uint64_t* const flips = now_.flips.data();
  steps_ += end_word - first_word;
  for (Id word = first_word; word < end_word; ++word) {
    while (flips[word] != 0) {
      const std::uint64_t changed = std::exchange(flips[word], 0);
      announce_word(wiring_->inputs + 64 * word, changed, now_.values[word] ^= changed);
    }
  }
}

void Propagator::show(const State& state) {
  for (const Id move : now_.moves) announce(move, false);
  now_.moves.clear();
  for (Id word = 0; word < state.size(); ++word) {
    announce_word(64 * word, state[word] ^ std::exchange(now_.facts[word], state[word]),
                  state[word]);
  }
  settle(0, wiring_->first_late_word);
}

void Propagator::jump_to(const State& state) {
  // About as many changes of a fact as a copy of the signals costs.
  const std::size_t far = 4 + now_.faults.size() / 512;
  const std::size_t from_here = distance(now_.facts, state);
  if (from_here < 2 * far) return show(state);
  if (!landing_.facts.empty() && distance(landing_.facts, state) + far < from_here) now_ = landing_;
  const bool moves_on = now_.facts != state;
  show(state);
  if (moves_on) landing_ = now_;
}

Propagator::Bits Propagator::next(Ids moves) {
  for (const Id move : moves) {
    if (wiring_->readers[move].empty()) continue;
    now_.moves.push_back(move);
    announce(move, true);
  }
  settle(wiring_->first_late_word, wiring_->first_word.front());
  return view(static_cast<int>(wiring_->first_word.size()) - 2);
}

}  // namespace plyscale::gdl::ground
