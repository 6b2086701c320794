#include "engine/gdl/ground/straight_line_code.hpp"

#include <algorithm>
#include <utility>

namespace plyscale::gdl::ground {
namespace {

void replace_all(Outputs& outputs, Ids by_node) {
  for (auto& view : outputs.views) {
    for (Wire& wire : view) wire = replaced(wire, by_node);
  }
  for (Wire& wire : outputs.next) wire = replaced(wire, by_node);
}

/// The circuit with each wide gate as a tree. `outputs` move to it.
Circuit narrowed(const Circuit& wide, Outputs& outputs) {
  constexpr int most = StraightLineCode::most_operands;
  Circuit narrow(wide.first_gate() - 1);
  const std::vector<Id> readers = wide.readers(outputs.all());
  std::vector<Wire> wires = wide.inputs_kept();
  std::vector<Wire> queue;
  for (Id gate = wide.first_gate(); gate < wide.nodes(); ++gate) {
    if (readers[gate] == 0) continue;
    queue.clear();
    for (const Wire operand : wide.operands(gate)) queue.push_back(replaced(operand, wires));
    int done = 0;
    for (; std::ssize(queue) - done > most; done += most) {
      queue.push_back(narrow.all_of({queue.begin() + done, queue.begin() + done + most}));
    }
    wires[gate] = narrow.all_of({queue.begin() + done, queue.end()});
  }
  replace_all(outputs, wires);
  return narrow;
}

}  // namespace

StraightLineCode::StraightLineCode(const Circuit& wide, Outputs wide_outputs)
    : outputs(std::move(wide_outputs)), slots(wide.first_gate()) {
  const Circuit circuit = narrowed(wide, outputs);
  Schedule schedule(circuit, outputs);
  std::vector<Wire> in_slots = circuit.inputs_kept();
  std::vector<Id> spare;
  const auto emit = [&](Id gate, Part& part) {
    const Ids operands = circuit.operands(gate);
    const auto negated = static_cast<Id>(std::ranges::count_if(operands, is_negated));
    if (part.runs.empty() || part.runs.back().operands != operands.size() ||
        part.runs.back().negated != negated) {
      part.runs.push_back({static_cast<Id>(operands.size()), negated, 0});
    }
    ++part.runs.back().instructions;
    for (const bool negated_ones : {true, false}) {
      for (const Wire operand : operands) {
        if (is_negated(operand) != negated_ones) continue;
        const Id node = node_of(operand);
        part.code.push_back(node_of(in_slots[node]));
        if (--schedule.readers[node] == 0 && circuit.is_gate(node)) {
          spare.push_back(part.code.back());
        }
      }
    }
    if (spare.empty()) spare.push_back(slots++);
    part.code.push_back(spare.back());
    in_slots[gate] = wire_of(spare.back());
    spare.pop_back();
  };
  for (const Id gate : schedule.early) emit(gate, early);
  for (const Id gate : schedule.late) emit(gate, late);
  replace_all(outputs, in_slots);
  for (Id fact = 0; fact < outputs.next.size(); ++fact) {
    if (outputs.next[fact] != Circuit::input(fact)) changes.push_back({fact, outputs.next[fact]});
  }
  outputs.next = {};
}

}  // namespace plyscale::gdl::ground
