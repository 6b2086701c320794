// The conditions of a network in fuzzy logic, after Fluxplayer (Schiffel and Thielscher 2007). AND
// is a product, and a fact's degree is how often it held later in games from states like this one.
#include <algorithm>
#include <vector>

#include "engine/gdl/forecast.hpp"
#include "engine/gdl/ground/fact_values.hpp"
#include "engine/gdl/ground/grounded_sheet.hpp"
#include "engine/gdl/ground/siblings.hpp"

namespace plyscale::gdl::ground {
namespace {

using Degrees = Forecast::Degrees;
constexpr std::size_t horizon_count = Forecast::horizons.size();

/// Which sibling holds now says much about the future of the others, so a fact has a row for each.
std::vector<Siblings> siblings_with_rows(const std::vector<std::string>& facts) {
  constexpr std::size_t most_rows = 1 << 20;
  return siblings_in(facts, std::clamp<std::size_t>(most_rows / (facts.size() + 1), 1, 256));
}

class NetworkForecast final : public Forecast {
 public:
  explicit NetworkForecast(const GroundedSheet& grounded)
      : grounded_(grounded),
        conditions_(grounded.conditions),
        values_(grounded.symbols.facts.size()) {
    const std::vector<Id> readers = conditions_.circuit.readers(conditions_.outputs());
    for (const Siblings& siblings : siblings_with_rows(grounded.symbols.facts)) {
      Group group{siblings};
      for (Id place = 0; place < siblings.count; ++place) {
        if (readers[node_of(Circuit::input(siblings.first + place))] > 0) watch(place, group);
      }
      if (group.watched.empty()) continue;
      fact_steps_ += siblings.count + std::ssize(group.watched);
      groups_.push_back(std::move(group));
    }
    for (const Id count : readers) gate_steps_ += count;
  }

  void learn(std::span<const State> game, double result) override {
    values_.learn(game, result);
    for (std::size_t ply = 0; ply + 1 < game.size(); ++ply) {
      for_each_fact(game[ply], [&](Id fact, std::size_t row) {
        Future& future = futures_[row];
        future.cases += 1;
        for (std::size_t h = 0; h < horizon_count; ++h) {
          const State& later = game[std::min(ply + horizons[h], game.size() - 1)];
          future.shares[h] += ((holds(later, fact) ? 1 : 0) - future.shares[h]) / future.cases;
        }
      });
    }
  }

  Outlook outlook(const State& state) const override {
    const Circuit& circuit = conditions_.circuit;
    thread_local std::vector<Degrees> by_wire;
    by_wire.resize(wire_of(circuit.nodes()));
    set(by_wire, always, certain());
    for_each_fact(state, [&](Id fact, std::size_t row) {
      set(by_wire, Circuit::input(fact), futures_[row].shares);
    });
    for (Id gate = circuit.first_gate(); gate < circuit.nodes(); ++gate) {
      Degrees product = certain();
      for (const Wire operand : circuit.operands(gate)) {
        for (std::size_t h = 0; h < horizon_count; ++h) product[h] *= by_wire[operand][h];
      }
      set(by_wire, wire_of(gate), product);
    }
    Outlook outlook{.end = by_wire[conditions_.terminal], .by_facts = values_.sum(state)};
    for (std::size_t h = 0; h < horizon_count; ++h)
      outlook.lead[h] = expected_goal(by_wire, 0, h) - expected_goal(by_wire, 1, h);
    return outlook;
  }

  std::int64_t steps_to_learn() const override { return fact_steps_; }
  std::int64_t steps_for_outlook() const override { return fact_steps_ + gate_steps_; }

 private:
  /// What became of one fact, in the states where one of its siblings held, or none did.
  struct Future {
    Degrees shares{};
    double cases = 1;  ///< The first is imagined, and in it nothing changes.
  };

  struct Group {
    Siblings siblings;
    /// Each fact that a condition reads: its place, and its first row in `futures_`.
    std::vector<std::pair<Id, std::size_t>> watched;
  };

  static Degrees certain() {
    Degrees degrees;
    degrees.fill(1);
    return degrees;
  }

  static void set(std::vector<Degrees>& by_wire, Wire wire, const Degrees& degrees) {
    // Products of products would reach the subnormal numbers, which are slow.
    constexpr double least = 1e-30;
    for (std::size_t h = 0; h < horizon_count; ++h) {
      by_wire[wire][h] = degrees[h] < least ? 0 : degrees[h];
      by_wire[negation(wire)][h] = 1 - degrees[h];
    }
  }

  void watch(Id place, Group& group) {
    const std::size_t first_row = futures_.size();
    group.watched.emplace_back(place, first_row);
    futures_.resize(first_row + group.siblings.count + 1);
    futures_[first_row + place].shares = certain();
  }

  /// Calls `visit` with each watched fact, and the row that applies to it in `state`.
  template <class Visit>
  void for_each_fact(const State& state, const Visit& visit) const {
    for (const Group& group : groups_) {
      const Id holder = group.siblings.holder(state);
      for (const auto& [place, first_row] : group.watched) {
        const Id fact = group.siblings.first + place;
        visit(fact, first_row + (holds(state, fact) ? place : holder));
      }
    }
  }

  /// The mean of the seat's goals, weighted by their degrees.
  double expected_goal(const std::vector<Degrees>& by_wire, int seat, std::size_t horizon) const {
    const std::vector<Id>& first_goal = grounded_.symbols.first_goal;
    double sum = 0, total = 0;
    for (Id goal = first_goal[seat]; goal < first_goal[seat + 1]; ++goal) {
      if (grounded_.goal_values[goal] < 0) continue;
      const double degree = by_wire[conditions_.goals[goal]][horizon];
      sum += degree * grounded_.goal_values[goal];
      total += degree;
    }
    return total > 0 ? sum / total : 50;
  }

  const GroundedSheet& grounded_;
  const Network& conditions_;
  std::vector<Group> groups_;
  std::vector<Future> futures_;
  FactValues values_;
  std::int64_t fact_steps_ = 0, gate_steps_ = 0;
};

}  // namespace

std::unique_ptr<Forecast> forecast_on(const GroundedSheet& grounded) {
  return std::make_unique<NetworkForecast>(grounded);
}

}  // namespace plyscale::gdl::ground
