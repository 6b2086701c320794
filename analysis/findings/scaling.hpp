// What the report says about strength as a function of parameters and cost.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/findings/ratings.hpp"
#include "analysis/math/estimate.hpp"
#include "analysis/tally/totals.hpp"

namespace plyscale::analysis {

/// Whether a parameter's unit of progress is adding one or doubling.
enum class Scale { linear, doubling };

inline double position_on(Scale scale, double x) {
  return scale == Scale::linear ? x : std::log2(x);
}
inline double value_at(Scale scale, double position) {
  return scale == Scale::linear ? position : std::exp2(position);
}

/// Specs that differ in one numeric parameter alone.
struct Sweep {
  struct Value {
    double x = 0;
    std::size_t row = 0;  ///< In the list that the sweep was found in.
  };

  std::string name;  ///< `uct(c=2,simulations=*)`
  std::string parameter;
  Scale scale = Scale::linear;
  std::vector<Value> values;  ///< Rising; at least two.
};

struct Member {
  int agent = 0;
  double x = 0;
  Estimate elo;
  Effort effort;

  /// Per move, and 0 if it made none.
  double seconds() const { return effort.seconds_per_move().value_or(0); }
  double log_seconds() const { return std::log2(seconds()); }
};

struct Step {
  double from = 0;
  double to = 0;
  Estimate gain;
  Estimate gain_per_unit;
};

/// A straight line against a curve that levels off exponentially, both with any odd-even swing.
struct Shape {
  double linear_chi_square = 0;
  double saturating_chi_square = 0;
  bool saturates = false;  ///< Whether the curve fits, and significantly better than the line.
  /// The Elo that the curve has yet to gain after the last member. Withheld unless the members are
  /// seen to level off.
  Estimate headroom;
};

/// The factor in nodes per move for each ply of depth.
struct Branching {
  Estimate factor;             ///< Withheld unless one factor describes the whole family.
  double least = 0, most = 0;  ///< As measured between neighbours.
};

/// Rated agents of one group that differ in one numeric parameter.
struct Family {
  std::string name;  ///< Their spec, with `*` for the parameter's value.
  std::string parameter;
  std::size_t group = 0;
  Scale scale = Scale::linear;
  bool is_budget = false;       ///< Whether more of the parameter means more search.
  std::vector<Member> members;  ///< By rising x; at least two.
  std::vector<Step> steps;      ///< Between neighbours.
  Step whole;                   ///< From the first member to the last.
  bool is_chain = false;        ///< Whether `whole` only adds up the matches between neighbours.

  // These are withheld where a line does not fit.
  Estimate slope;          ///< Elo per unit of the scale.
  Estimate swing;          ///< The Elo by which even depths lie above the line through odd ones.
  Estimate slope_in_time;  ///< Elo per doubling of the measured time.

  Estimate bend;  ///< The slope over the upper half less that over the lower half.
  std::optional<Shape> shape;
  std::optional<Branching> branching;
  std::vector<Step> setbacks;  ///< To each member that is significantly worse than an earlier one.
  std::optional<Leader> peak;  ///< For a parameter that is not known to be a resource.

  double value_of(int agent) const { return std::ranges::find(members, agent, &Member::agent)->x; }
  Estimate branching_factor() const { return branching ? branching->factor : Estimate{}; }
  Estimate headroom() const { return shape ? shape->headroom : Estimate{}; }

  /// The other values that may be as good as the peak's, rising.
  std::vector<double> as_good() const {
    std::vector<double> values;
    for (const Member& member : members) {
      if (std::ranges::count(peak->rivals, member.agent) > 0 ||
          std::ranges::count(peak->loses_to, member.agent) > 0) {
        values.push_back(member.x);
      }
    }
    return values;
  }

  /// Whether the question is which value is best, rather than what more of it buys.
  bool is_tuned() const { return peak && !is_budget; }
  bool diminishes() const { return bend.below(0); }
};

/// Families that share a figure, and their members' Elo against one agent in it. Against a far
/// anchor, every band would be as wide as the distance to that anchor is uncertain.
struct Panel {
  std::vector<std::size_t> families;  ///< Rows of `Scaling::families`.
  int baseline = 0;
  std::map<int, Estimate> elo;  ///< By agent.
};

/// What family b needs to be as strong as one member of family a.
struct Equivalence {
  double x = 0;
  Estimate equal_x;
  Estimate budget_ratio;  ///< equal_x / x, if the families have the same parameter.
  Estimate time_ratio;
};

struct Crossover {
  Estimate at;
  bool b_overtakes = false;
};

/// Two budget families, as rows of `Scaling::families`.
struct Comparison {
  std::size_t a = 0;
  std::size_t b = 0;
  bool same_parameter = false;  ///< If not, crossovers are in seconds per move.
  std::vector<Equivalence> equivalences;
  std::vector<Crossover> crossovers;
  bool is_apart = false;  ///< Whether each member of a is significantly above or below all of b.
};

/// The first seat's advantage in one pairing, in Elo.
struct SeatAdvantage {
  int a = 0;
  int b = 0;
  std::optional<double> strength;  ///< Their mean rating, if they are in the first group.
  Estimate elo;
};

struct Scaling {
  std::vector<Family> families;
  /// Those of one seed each, for which `Training` speaks. Only the JSON report lists them.
  std::vector<Family> trained_families;
  std::vector<Comparison> comparisons;
  std::vector<Panel> parameter_panels;  ///< One for each group, parameter and scale.
  std::vector<Panel> time_panels;       ///< One for the budget families of each group.
  std::vector<Panel> group_panels;      ///< One for all the agents of each group.
  /// By group and rising time per move: the agents that no faster one outrates.
  std::vector<int> frontier;
  std::vector<int> outrated;                   ///< Those that a faster one outrates significantly.
  std::vector<SeatAdvantage> seat_advantages;  ///< By rising strength.
  /// Elo of advantage per 100 Elo of strength. Withheld where a line does not fit.
  Estimate seat_trend;
};

/// One quantity over the values of a game's parameter.
struct TrendLine {
  enum Quantity { first_seat_score, pairing_score, family_slope };

  Quantity quantity = first_seat_score;
  std::string subject;  ///< The pairing or the family.
  std::vector<double> x;
  std::vector<Estimate> y;
  Estimate slope;      ///< Per unit of the trend's scale. Withheld where a line does not fit.
  Estimate change;     ///< From the first point to the last.
  bool bends = false;  ///< Whether a line is ruled out at a risk that the trend's lines share.
};

/// Settings that differ in one numeric parameter of the game.
struct Trend {
  std::string name;  ///< The game's spec, with `*` for the parameter's value.
  std::string parameter;
  Scale scale = Scale::linear;
  std::vector<TrendLine> lines;

  /// Any of the lines could stand out by luck.
  double shared_risk() const { return default_risk / static_cast<double>(lines.size()); }
};

}  // namespace plyscale::analysis
