#include "engine/gdl/ground/timeline.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace plyscale::gdl::ground {
namespace {

// The timeline changes no game, only its speed.
constexpr std::size_t least_cost = 20'000;
constexpr std::size_t most_moments = 400;
constexpr std::int64_t most_timeline_steps = 40'000'000;

/// Works out which wires are the same in all games at one ply, by logic with three values.
class Knowledge {
 public:
  static constexpr Wire open = 2;

  Knowledge(const Network& network, const SymbolTable& symbols)
      : network_(network), symbols_(symbols), nodes_(network.circuit.nodes(), open) {
    nodes_[0] = always;
    for (Id fact = 0; fact < symbols.facts.size(); ++fact)
      input(fact) = holds(symbols.start, fact) ? always : never;
  }

  std::vector<Assumption> assumptions() {
    std::vector<Assumption> known;
    for (Id fact = 0; fact < symbols_.facts.size(); ++fact) {
      if (input(fact) != open) known.push_back({fact, input(fact) == always});
    }
    return known;
  }

  /// Goes on by a ply. False if every game is over, or if the same was known of an earlier ply.
  bool advance() {
    settle();
    if (of(network_.terminal) == always) return false;
    for (int seat = 0; seat < symbols_.seats(); ++seat) note_moves(seat);
    settle();
    std::vector<Wire> next(symbols_.facts.size());
    std::ranges::transform(network_.next, next.begin(), [&](Wire wire) { return of(wire); });
    for (Id fact = 0; fact < next.size(); ++fact) input(fact) = next[fact];
    return seen_.insert(std::move(next)).second;
  }

  /// The share of the gates' operands that were open in the last ply.
  double open_share() const { return open_share_; }

 private:
  Wire& input(Id nth) { return nodes_[node_of(Circuit::input(nth))]; }
  Wire of(Wire wire) const { return nodes_[node_of(wire)] == open ? open : replaced(wire, nodes_); }

  void note_moves(int seat) {
    std::vector<Id> possible;
    for (Id move = symbols_.first_move[seat]; move < symbols_.first_move[seat + 1]; ++move) {
      const bool is_possible = of(network_.legal[move]) != never;
      input(symbols_.input_of_move(move)) = is_possible ? open : never;
      if (is_possible) possible.push_back(move);
    }
    if (possible.size() == 1) input(symbols_.input_of_move(possible.front())) = always;
  }

  void settle() {
    const Circuit& circuit = network_.circuit;
    double operands = 1, open_operands = 0;
    for (Id gate = circuit.first_gate(); gate < circuit.nodes(); ++gate) {
      int unknown = 0;
      bool is_false = false;
      for (const Wire operand : circuit.operands(gate)) {
        unknown += of(operand) == open ? 1 : 0;
        is_false |= of(operand) == never;
        ++operands;
      }
      nodes_[gate] = is_false ? never : (unknown > 0 ? open : always);
      open_operands += !is_false && unknown > 1 ? unknown : 0;
    }
    open_share_ = open_operands / operands;
  }

  const Network& network_;
  const SymbolTable& symbols_;
  std::vector<Wire> nodes_;  ///< `always`, `never` or `open`.
  double open_share_ = 0;
  std::set<std::vector<Wire>> seen_;
};

Moment moment_under(std::span<const Assumption> assumptions, const Network& network,
                    const SymbolTable& symbols, WorkBudget& budget) {
  Network part = simplified(network, symbols, assumptions, budget);
  State known(symbols.start.size()), values(symbols.start.size());
  for (const auto [fact, holds] : assumptions) {
    known[fact / 64] |= std::uint64_t{1} << fact % 64;
    values[fact / 64] |= std::uint64_t{holds} << fact % 64;
    if (part.next[fact] == (holds ? always : never)) part.next[fact] = Circuit::input(fact);
  }
  auto [candidates, outputs] = ply_outputs_of(part, symbols);
  return {std::move(known), std::move(values), std::move(candidates),
          StraightLineCode(part.circuit, std::move(outputs))};
}

}  // namespace

std::size_t cost_of(const StraightLineCode& program) {
  return program.early.code.size() + program.late.code.size() + 4 * program.changes.size();
}

Timeline timeline_of(const Network& network, const SymbolTable& symbols, std::size_t usual_cost) {
  if (usual_cost < least_cost) return {};
  std::vector<std::vector<Assumption>> plies;
  double open_shares = 0;
  for (Knowledge knowledge(network, symbols); plies.size() < most_moments;) {
    plies.push_back(knowledge.assumptions());
    if (!knowledge.advance()) break;
    open_shares += knowledge.open_share();
  }
  // Making the moments takes a second or two, so first guess what they would save.
  if (plies.size() == most_moments || 4 * open_shares > static_cast<double>(plies.size()))
    return {};
  Timeline timeline;
  std::size_t cost = 0;
  WorkBudget budget(most_timeline_steps);
  for (const std::vector<Assumption>& assumptions : plies) {
    try {
      timeline.push_back(moment_under(assumptions, network, symbols, budget));
    } catch (const Ungroundable&) {
      break;  // The moments so far still serve.
    }
    cost += cost_of(timeline.back().program);
  }
  return 2 * cost <= usual_cost * timeline.size() ? std::move(timeline) : Timeline();
}

std::size_t moment_of(const State& state, const Timeline& timeline) {
  const auto fits = [&](const Moment& moment) {
    for (std::size_t word = 0; word < state.size(); ++word) {
      if ((state[word] & moment.known[word]) != moment.values[word]) return false;
    }
    return true;
  };
  return std::ranges::find_if(timeline, fits) - timeline.begin();
}

}  // namespace plyscale::gdl::ground
