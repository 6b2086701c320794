// A game as a propositional network.
#pragma once

#include <bit>
#include <span>
#include <string>
#include <vector>

#include "engine/gdl/ground/circuit.hpp"
#include "engine/gdl/ground/schedule.hpp"
#include "engine/gdl/ground/work_budget.hpp"
#include "engine/gdl/reasoner.hpp"
#include "engine/gdl/sheet.hpp"

namespace plyscale::gdl::ground {

/// What a network's inputs and outputs stand for. Each list is by seat, and then in the order of
/// the text. A state has a bit for each fact.
struct SymbolTable {
  std::string source;
  std::vector<std::string> roles;
  std::vector<std::string> facts;
  std::vector<std::string> moves;
  std::vector<std::string> goals;
  std::vector<Id> first_move{0};  ///< By seat, and one past the last.
  std::vector<Id> first_goal{0};
  State start;
  int scored_seats = 0;  ///< All but that of chance, which is the last.

  int seats() const { return static_cast<int>(roles.size()); }
  Id input_of_move(Id move) const { return static_cast<Id>(facts.size()) + move; }
  Id inputs() const { return input_of_move(first_move.back()); }
};

inline bool holds(const State& state, Id fact) { return (state[fact / 64] >> fact % 64 & 1) != 0; }

template <class Visit>
void for_each_bit(std::span<const std::uint64_t> bits, const Visit& visit) {
  for (Id word = 0; word < bits.size(); ++word) {
    for (auto left = bits[word]; left != 0; left &= left - 1) {
      visit(64 * word + std::countr_zero(left));
    }
  }
}

/// The inputs are the facts and then the moves. Only `next` depends on moves, and it means nothing
/// unless each seat makes exactly one that is legal.
struct Network {
  Circuit circuit;
  Wire terminal = never;
  std::vector<Wire> legal;  ///< By move.
  std::vector<Wire> next;   ///< By fact.
  std::vector<Wire> goals;

  std::vector<Wire> outputs() const {
    std::vector<Wire> wires{terminal};
    for (const auto* some : {&legal, &next, &goals}) {
      wires.insert(wires.end(), some->begin(), some->end());
    }
    return wires;
  }

  /// The same outputs from another circuit, which has `by_node` for this one's nodes.
  Network moved_to(Circuit other, Ids by_node) const {
    Network moved{std::move(other), replaced(terminal, by_node), legal, next, goals};
    for (auto* some : {&moved.legal, &moved.next, &moved.goals}) {
      for (Wire& wire : *some) wire = replaced(wire, by_node);
    }
    return moved;
  }

  /// The seat's moves that can be legal.
  std::vector<Id> candidates(const SymbolTable& symbols, int seat) const {
    std::vector<Id> moves;
    for (Id move = symbols.first_move[seat]; move < symbols.first_move[seat + 1]; ++move) {
      if (legal[move] != never) moves.push_back(move);
    }
    return moves;
  }
};

/// What a ply reads from a network.
struct PlyOutputs {
  std::vector<std::vector<Id>> candidates;  ///< By seat: the moves that can be legal.
  Outputs outputs;  ///< Its views: each seat's candidates, and then whether the game is over.
};

PlyOutputs ply_outputs_of(const Network& network, const SymbolTable& symbols);

/// Grounds the sheet, and fills in `symbols`.
Network network_of(const Sheet& sheet, SymbolTable& symbols, WorkBudget& budget);

struct Assumption {
  Id fact;
  bool holds;
};

/// A network with fewer and wider gates, for the states in which the assumptions are right.
Network simplified(const Network& network, const SymbolTable& symbols,
                   std::span<const Assumption> assumptions, WorkBudget& budget);

}  // namespace plyscale::gdl::ground
