#include "engine/gdl/ground/network.hpp"

#include <algorithm>
#include <utility>

#include "engine/gdl/components.hpp"
#include "engine/gdl/ground/grounder.hpp"
#include "engine/gdl/ground/loop.hpp"

namespace plyscale::gdl::ground {
namespace {

/// Adds the text of each atom's last argument to `texts`, and the atom to `atoms`, in text order.
void list_by_text(const GroundRules& ground, Ids unsorted, std::vector<Id>& atoms,
                  std::vector<std::string>& texts) {
  std::vector<std::pair<std::string, Id>> named;
  named.reserve(unsorted.size());
  for (const Id atom : unsorted) {
    named.emplace_back(ground.atoms.text(ground.atoms.arguments(atom).back()), atom);
  }
  std::ranges::sort(named);
  for (auto& [text, atom] : named) {
    texts.push_back(std::move(text));
    atoms.push_back(atom);
  }
}

std::vector<Id> of_role(const GroundRules& ground, int relation, Id role) {
  std::vector<Id> atoms = ground.possible[relation];
  std::erase_if(atoms, [&](Id atom) { return ground.atoms.arguments(atom)[0] != role; });
  return atoms;
}

/// Gives each atom the wire that tells whether it holds.
class CircuitBuilder {
 public:
  CircuitBuilder(const GroundRules& ground, Ids inputs, Circuit& circuit, WorkBudget& budget)
      : ground_(ground),
        circuit_(circuit),
        budget_(budget),
        rules_(ground.atoms.size()),
        wires_(ground.atoms.size(), never) {
    for (Id nth = 0; nth < inputs.size(); ++nth) wires_[inputs[nth]] = Circuit::input(nth);
    for (Id rule = 0; rule < ground.heads.size(); ++rule)
      rules_[ground.heads[rule]].push_back(rule);
    find_components();
    std::vector<Id> order;
    for (Id atom = 0; atom < rules_.size(); ++atom) {
      if (!rules_[atom].empty()) order.push_back(atom);
    }
    std::ranges::sort(order, [&](Id a, Id b) { return precedes(a, b); });
    for (auto first = order.begin(); first != order.end();) {
      const auto end = std::find_if(
          first, order.end(), [&](Id atom) { return component_[atom] != component_[*first]; });
      wire({first, end});
      first = end;
    }
  }

  Wire operator[](Id atom) const { return atom < wires_.size() ? wires_[atom] : never; }

 private:
  void find_components() {
    std::vector<std::vector<int>> needs(rules_.size());
    for (Id rule = 0; rule < ground_.heads.size(); ++rule) {
      for (const Id condition : ground_.bodies[rule]) {
        needs[ground_.heads[rule]].push_back(static_cast<int>(node_of(condition)));
      }
    }
    component_ = components_of(needs);
  }

  /// By component, and within one by content, so that loops of one shape are in one order.
  bool precedes(Id a, Id b) const {
    const Atoms& atoms = ground_.atoms;
    if (component_[a] != component_[b]) return component_[a] < component_[b];
    if (atoms.relation(a) != atoms.relation(b)) return atoms.relation(a) < atoms.relation(b);
    return std::ranges::lexicographical_compare(atoms.arguments(a), atoms.arguments(b));
  }

  /// What the rule needs from lower components. Adds the rest of its body to `product`.
  Wire condition_of(Id rule, Ids members, std::vector<Id>& product) {
    std::vector<Wire> wires;
    for (const Id condition : ground_.bodies[rule]) {
      const Id atom = node_of(condition);
      if (component_[atom] != component_[members[0]]) {
        wires.push_back(replaced(condition, wires_));
        continue;
      }
      if (is_negated(condition)) throw Ungroundable("a sentence may depend on its own negation");
      const auto place =
          std::ranges::lower_bound(members, atom, [&](Id a, Id b) { return precedes(a, b); });
      product.push_back(static_cast<Id>(place - members.begin()));
    }
    budget_.spend(4 + wires.size());
    return circuit_.all_of(std::move(wires));
  }

  void wire(Ids members) {
    if (members.size() == 1) return wire_alone(members[0]);
    Loop loop(static_cast<Id>(members.size()), circuit_, budget_);
    for (Id member = 0; member < members.size(); ++member) {
      for (const Id rule : rules_[members[member]]) {
        std::vector<Id> product;
        const Wire condition = condition_of(rule, members, product);
        loop.add(member, condition, std::move(product));
      }
    }
    for (Id member = 0; const Wire wire : loop.solve()) wires_[members[member++]] = wire;
  }

  void wire_alone(Id atom) {
    std::vector<Wire> terms;
    for (const Id rule : rules_[atom]) {
      std::vector<Id> itself;
      const Wire condition = condition_of(rule, {&atom, 1}, itself);
      if (itself.empty()) terms.push_back(condition);
    }
    wires_[atom] = circuit_.any_of(std::move(terms));
  }

  const GroundRules& ground_;
  Circuit& circuit_;
  WorkBudget& budget_;
  std::vector<std::vector<Id>> rules_;  ///< By atom, as are the next two.
  std::vector<int> component_;
  std::vector<Wire> wires_;
};

}  // namespace

PlyOutputs ply_outputs_of(const Network& network, const SymbolTable& symbols) {
  std::vector<std::vector<Id>> candidates;
  Outputs outputs{.next = network.next};
  for (int seat = 0; seat < symbols.seats(); ++seat) {
    std::vector<Wire>& legal = outputs.views.emplace_back();
    for (const Id move : candidates.emplace_back(network.candidates(symbols, seat))) {
      legal.push_back(network.legal[move]);
    }
  }
  outputs.views.push_back({network.terminal});
  return {std::move(candidates), std::move(outputs)};
}

Network network_of(const Sheet& sheet, SymbolTable& symbols, WorkBudget& budget) {
  GroundRules ground = ground_rules(sheet, budget);
  std::vector<Id> inputs;
  std::vector<Id> goals;
  symbols.source = sheet.source;
  symbols.scored_seats = sheet.seats();
  list_by_text(ground, ground.possible[keyword::true_], inputs, symbols.facts);
  for (const Term& role : sheet.roles) {
    const Id term = ground.atoms.term(role, {});
    symbols.roles.push_back(sheet.text_of(role));
    list_by_text(ground, of_role(ground, keyword::does, term), inputs, symbols.moves);
    list_by_text(ground, of_role(ground, keyword::goal, term), goals, symbols.goals);
    symbols.first_move.push_back(static_cast<Id>(symbols.moves.size()));
    symbols.first_goal.push_back(static_cast<Id>(symbols.goals.size()));
  }

  Network network{Circuit(symbols.inputs())};
  const CircuitBuilder wires(ground, inputs, network.circuit, budget);
  const auto wire_as = [&](int relation, Id input) {
    return wires[ground.atoms.restated(inputs[input], relation)];
  };
  symbols.start.resize((symbols.facts.size() + 63) / 64);
  for (Id fact = 0; fact < symbols.facts.size(); ++fact) {
    network.next.push_back(wire_as(keyword::next, fact));
    symbols.start[fact / 64] |= std::uint64_t{wire_as(keyword::init, fact) == always} << fact % 64;
  }
  for (Id move = 0; move < symbols.moves.size(); ++move) {
    network.legal.push_back(wire_as(keyword::legal, symbols.input_of_move(move)));
  }
  for (const Id goal : goals) network.goals.push_back(wires[goal]);
  for (const Id terminal : ground.possible[keyword::terminal]) network.terminal = wires[terminal];
  return network;
}

}  // namespace plyscale::gdl::ground
