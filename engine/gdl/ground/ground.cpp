#include "engine/gdl/ground/ground.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <numeric>
#include <set>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/gdl/forecast.hpp"
#include "engine/gdl/ground/grounded_sheet.hpp"
#include "engine/gdl/sheet_inputs.hpp"

namespace plyscale::gdl::ground {
namespace {

Phase phase_of(Id key, const Network& network, const SymbolTable& symbols, WorkBudget& budget) {
  auto [candidates, outputs] = ply_outputs_of(network, symbols);
  for (const Id readers : network.circuit.readers(outputs.all())) budget.spend(1 + 4 * readers);
  return {key, std::move(candidates), Routine(network.circuit, outputs, symbols.start)};
}

Routine goals_of(const Network& network, const SymbolTable& symbols) {
  Outputs outputs;
  for (int seat = 0; seat < symbols.seats(); ++seat) {
    outputs.views.emplace_back(network.goals.begin() + symbols.first_goal[seat],
                               network.goals.begin() + symbols.first_goal[seat + 1]);
  }
  return {network.circuit, outputs, symbols.start};
}

Network conditions_of(const Network& network, const SymbolTable& symbols) {
  const Network wanted{Circuit(0), network.terminal, {}, {}, network.goals};
  const std::vector<Id> readers = network.circuit.readers(wanted.outputs());
  std::vector<Wire> by_node = network.circuit.inputs_kept();
  Circuit kept(static_cast<Id>(symbols.facts.size()));
  for (Id gate = network.circuit.first_gate(); gate < network.circuit.nodes(); ++gate) {
    if (readers[gate] == 0) continue;
    std::vector<Wire> operands;
    operands.reserve(network.circuit.operands(gate).size());
    for (const Wire wire : network.circuit.operands(gate))
      operands.push_back(replaced(wire, by_node));
    by_node[gate] = kept.all_of(std::move(operands));
  }
  return wanted.moved_to(std::move(kept), by_node);
}

/// The facts that tell whose turn it is, or which phase of it: each, by its truth or falsehood
/// alone, rules out half of some seat's moves.
std::vector<Id> find_turn_facts(const Network& network, const SymbolTable& symbols) {
  const Circuit& circuit = network.circuit;
  const std::vector<Id> readers = circuit.readers(network.legal);
  std::vector<Id> facts(symbols.facts.size());
  std::iota(facts.begin(), facts.end(), 0);
  std::ranges::sort(facts, std::greater(), [&](Id fact) {
    return std::pair(readers[node_of(Circuit::input(fact))], fact);
  });
  facts.resize(std::min<std::size_t>(facts.size(), 32));

  // Bit 2n stands for the assumption that the nth fact holds, and the next bit for its opposite.
  std::vector<std::uint64_t> refuted_by(wire_of(circuit.nodes()));
  for (Id nth = 0; nth < facts.size(); ++nth) {
    refuted_by[negation(Circuit::input(facts[nth]))] = std::uint64_t{1} << 2 * nth;
    refuted_by[Circuit::input(facts[nth])] = std::uint64_t{2} << 2 * nth;
  }
  for (Id gate = circuit.first_gate(); gate < circuit.nodes(); ++gate) {
    refuted_by[negation(wire_of(gate))] = ~std::uint64_t{0};
    for (const Wire operand : circuit.operands(gate)) {
      refuted_by[wire_of(gate)] |= refuted_by[operand];
      refuted_by[negation(wire_of(gate))] &= refuted_by[negation(operand)];
    }
  }

  std::vector<bool> is_turn(facts.size());
  for (int seat = 0; seat < symbols.seats(); ++seat) {
    const std::vector<Id> moves = network.candidates(symbols, seat);
    for (Id bit = 0; bit < 2 * facts.size() && moves.size() > 2; ++bit) {
      const auto is_out = [&](Id move) {
        return (refuted_by[network.legal[move]] >> bit & 1) != 0;
      };
      if (2 * std::ranges::count_if(moves, is_out) >= std::ssize(moves)) is_turn[bit / 2] = true;
    }
  }
  std::vector<Id> found;
  for (Id nth = 0; nth < facts.size(); ++nth) {
    if (is_turn[nth]) found.push_back(facts[nth]);
  }
  return found;
}

/// The states of a few random games.
std::vector<State> sample_states(const GroundedSheet& grounded) {
  constexpr std::size_t samples = 200;
  const std::unique_ptr<Reasoner> cursor = reasoner_on(grounded);
  std::vector<State> states;
  Dice dice(0);
  try {
    while (states.size() < samples) {
      states.push_back(cursor->state());
      step_at_random(*cursor, grounded.symbols.start, dice);
    }
  } catch (const BadInput&) {
    return states;  // The fault is for a match to report, if one gets there.
  }
  return states;
}

std::set<Id> keys_of(std::span<const State> states, Ids facts) {
  std::set<Id> keys;
  for (const State& state : states) keys.insert(key_of(state, facts));
  return keys;
}

/// Adds the phases that random games meet, as far as the budget goes.
void add_phases(GroundedSheet& grounded, const Network& network, WorkBudget& budget) {
  constexpr std::size_t most_phases = 12;  // A cursor keeps a bit for each.
  const std::vector<Id> found = find_turn_facts(network, grounded.symbols);
  if (found.empty()) return;
  const std::vector<State> states = sample_states(grounded);
  std::vector<Id>& facts = grounded.turn_facts;
  for (const Id fact : found) {
    facts.push_back(fact);
    if (keys_of(states, facts).size() > most_phases) facts.pop_back();
  }
  if (facts.empty()) return;
  for (const Id key : keys_of(states, facts)) {
    std::vector<Assumption> assumptions(facts.size());
    for (Id nth = 0; nth < facts.size(); ++nth)
      assumptions[nth] = {facts[nth], (key >> nth & 1) != 0};
    try {
      const Network part = simplified(network, grounded.symbols, assumptions, budget);
      grounded.phases.push_back(phase_of(key, part, grounded.symbols, budget));
    } catch (const Ungroundable&) {
      return;
    }
  }
}

GroundedSheet grounded_sheet_of(const Sheet& sheet, WorkBudget budget) {
  SymbolTable symbols;
  Network network = network_of(sheet, symbols, budget);
  network = simplified(network, symbols, {}, budget);
  Phase any = phase_of(0, network, symbols, budget);
  Routine goals = goals_of(network, symbols);
  Network conditions = conditions_of(network, symbols);
  GroundedSheet grounded{.symbols = std::move(symbols),
                         .goals = std::move(goals),
                         .conditions = std::move(conditions)};
  grounded.phases.push_back(std::move(any));
  for (const std::string& fact : grounded.symbols.facts) {
    grounded.fact_hashes.push_back(hash_text(fact));
  }
  for (const std::string& goal : grounded.symbols.goals) {
    grounded.goal_values.push_back(goal_value(goal).value_or(-1));
  }
  network.goals.clear();
  add_phases(grounded, network, budget);
  grounded.plies = std::move(network);
  return grounded;
}

class GroundLogic final : public Logic {
 public:
  explicit GroundLogic(GroundedSheet grounded) : grounded_(std::move(grounded)) {}

  std::unique_ptr<Reasoner> reasoner() const override { return reasoner_on(grounded_); }
  bool is_network() const override { return true; }
  std::vector<MoveId> candidates(int seat) const override {
    return grounded_.phases.front().candidates[seat];
  }
  std::unique_ptr<Lanes> lanes() const override {
    std::call_once(has_timeline_, [&] {
      timeline_ = timeline_of(grounded_.plies, grounded_.symbols,
                              cost_of(grounded_.phases.back().ply.program));
    });
    return lanes_on(grounded_, timeline_);
  }
  std::unique_ptr<Forecast> forecast() const override { return forecast_on(grounded_); }
  std::unique_ptr<SheetInputs> inputs() const override { return inputs_on(grounded_); }

 private:
  GroundedSheet grounded_;
  mutable std::once_flag has_timeline_;
  mutable Timeline timeline_;
};

}  // namespace

std::unique_ptr<Logic> ground_logic(const Sheet& sheet, std::int64_t steps) {
  return std::make_unique<GroundLogic>(grounded_sheet_of(sheet, WorkBudget(steps)));
}

}  // namespace plyscale::gdl::ground
