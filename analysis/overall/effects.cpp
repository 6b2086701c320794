// The effect of a parameter, from the pairs of agents that differ in nothing else.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "analysis/overall/overall.hpp"
#include "analysis/scaling/sweeps.hpp"
#include "analysis/spec.hpp"
#include "analysis/text/wording.hpp"

namespace plyscale::analysis {
namespace {

using Terms = std::vector<JointRatings::Term>;

/// With enough matches any two parameters interact, and less than this does not matter.
constexpr double least_interaction = 20;
constexpr std::size_t most_interaction_tests = 2000;

const Parameter* parameter_of(const Spec& spec, const std::string& name) {
  const auto found = std::ranges::find(spec.parameters, name, &Parameter::name);
  return found == spec.parameters.end() ? nullptr : &*found;
}

std::string assignment(const Parameter& parameter) { return parameter.name + '=' + parameter.text; }

/// One value of a parameter against its baseline.
struct Trial {
  Parameter value;
  std::vector<std::array<int, 2>> twins;  ///< An agent with the value, and one with the baseline.
};

/// `weight` times the mean lead of each first twin over the second.
void add_terms(std::span<const std::array<int, 2>> twins, double weight, Terms& terms) {
  for (const auto& [agent, other] : twins) {
    terms.push_back({agent, weight / static_cast<double>(twins.size())});
    terms.push_back({other, -terms.back().weight});
  }
}

Terms terms_of(const Trial& trial) {
  Terms terms;
  add_terms(trial.twins, 1, terms);
  return terms;
}

struct Factor {
  Parameter baseline;
  std::vector<Trial> trials;
};

/// `members` are agents of one kind.
Factor factor_of(const std::string& name, const std::vector<int>& members,
                 const std::vector<Agent>& agents) {
  std::map<std::string, std::vector<int>> alike;
  for (const int agent : members) {
    if (parameter_of(agents[agent].spec, name) != nullptr)
      alike[pattern_of(agents[agent].spec, {name})].push_back(agent);
  }
  std::map<std::tuple<double, std::string>, Trial> by_value;
  const auto value_of = [&](int agent) { return *parameter_of(agents[agent].spec, name); };
  const auto trial_of = [&](int agent) -> Trial& {
    const Parameter value = value_of(agent);
    return by_value.try_emplace({value.number.value_or(0), value.text}, Trial{value}).first->second;
  };
  for (const auto& [pattern, twins] : alike) {
    if (twins.size() > 1) std::ranges::for_each(twins, trial_of);
  }
  if (by_value.empty()) return {};
  Factor factor{std::ranges::min_element(by_value, {}, [](const auto& entry) {
                  return entry.second.value.is_written;
                })->second.value};
  for (const auto& [pattern, twins] : alike) {
    const auto base = std::ranges::find(twins, factor.baseline.text,
                                        [&](int agent) { return value_of(agent).text; });
    for (const int agent : twins) {
      if (base != twins.end() && agent != *base) trial_of(agent).twins.push_back({agent, *base});
    }
  }
  for (auto& [key, trial] : by_value) {
    if (!trial.twins.empty()) factor.trials.push_back(std::move(trial));
  }
  return factor;
}

std::vector<Factor> factors_of(const std::vector<int>& members, const std::vector<Agent>& agents) {
  std::set<std::string> names;
  for (const int agent : members) {
    for (const Parameter& parameter : agents[agent].spec.parameters) names.insert(parameter.name);
  }
  names.erase(seed_key);
  std::vector<Factor> factors;
  for (const std::string& name : names) {
    if (Factor factor = factor_of(name, members, agents); !factor.trials.empty())
      factors.push_back(std::move(factor));
  }
  return factors;
}

/// Names the value whose effect most surely gains in one game and loses in another, if any does.
std::string dispute_over(const Factor& factor, const JointRatings& ratings, double risk) {
  double surest = 0;
  std::string warning;
  for (const Trial& trial : factor.trials) {
    const Terms terms = terms_of(trial);
    std::pair<double, const JointRatings::Game*> gains{0, nullptr}, loses{0, nullptr};
    for (const JointRatings::Game& game : ratings.games()) {
      const Estimate gain = game.contrast(terms, risk);
      if (gain.above(gains.first)) gains = {*gain.low, &game};
      if (gain.below(-loses.first)) loses = {-*gain.high, &game};
    }
    if (std::min(gains.first, loses.first) <= surest) continue;
    surest = std::min(gains.first, loses.first);
    warning = fmt::format(
        "The games disagree on {}. In place of {}, {} is worth {} in {}, but {} in {}.",
        trial.value.name, factor.baseline.text, trial.value.text,
        spelled(gains.second->contrast(terms, default_risk), elo_text, " Elo"), gains.second->name,
        spelled(loses.second->contrast(terms, default_risk), elo_text, " Elo"), loses.second->name);
  }
  return warning;
}

/// How much more a value gains with a value of another parameter than with that one's baseline.
struct Interaction {
  const Trial* trial;
  const Trial* with;
  Terms terms;
};

std::vector<Interaction> interactions_of(const Factor& factor, const Factor& other,
                                         const std::vector<Agent>& agents) {
  std::vector<Interaction> found;
  for (const Trial& trial : factor.trials) {
    std::map<std::string, std::vector<std::array<int, 2>>> by_other;
    for (const auto& twins : trial.twins) {
      if (const Parameter* value = parameter_of(agents[twins[0]].spec, other.baseline.name))
        by_other[value->text].push_back(twins);
    }
    for (const Trial& with : other.trials) {
      const auto& there = by_other[with.value.text];
      const auto& at_baseline = by_other[other.baseline.text];
      if (there.empty() || at_baseline.empty() || found.size() == most_interaction_tests) continue;
      Terms& terms = found.emplace_back(Interaction{&trial, &with}).terms;
      add_terms(there, 1, terms);
      add_terms(at_baseline, -1, terms);
    }
  }
  return found;
}

/// Names the surest of the two parameters' interactions, if any is significant.
std::string interplay_of(const Factor& factor, const Factor& other,
                         const std::vector<Agent>& agents, const JointRatings& ratings,
                         double risk) {
  const std::vector<Interaction> interactions = interactions_of(factor, other, agents);
  double surest = 0;
  std::string warning;
  for (const auto& [trial, with, terms] : interactions) {
    const Estimate extra = ratings.contrast(terms, risk / static_cast<double>(interactions.size()));
    const Estimate size = *extra.value > 0 ? extra : subtracted_from(0, extra);
    if (!size.above(surest) || *size.value < least_interaction) continue;
    surest = *size.low;
    warning = fmt::format(
        "{} and {} interact, so choose them together. {} in place of {} gains {} {} with {} than "
        "with {}.",
        trial->value.name, with->value.name, assignment(trial->value), factor.baseline.text,
        spelled(size, elo_text, " Elo"), *extra.value > 0 ? "more" : "less",
        assignment(with->value), other.baseline.text);
  }
  return warning;
}

SweptParameter measure(const Factor& factor, std::string family, const JointRatings& ratings) {
  SweptParameter swept{std::move(family), factor.baseline};
  const double risk = default_risk / static_cast<double>(factor.trials.size());
  for (const Trial& trial : factor.trials) {
    const Terms terms = terms_of(trial);
    swept.effects.push_back(
        {trial.value, ratings.contrast(terms), ratings.contrast(terms, risk).excludes(0)});
  }
  return swept;
}

}  // namespace

void add_effects(const std::vector<Agent>& agents, const JointRatings& ratings, Overall& overall) {
  std::map<std::string, std::vector<int>> kinds;
  for (const OverallRating& rating : overall.ratings)
    kinds[agents[rating.agent].spec.name].push_back(rating.agent);
  const auto warn = [&](const std::string& warning) {
    if (!warning.empty()) overall.warnings.push_back(warning);
  };
  for (const auto& [name, members] : kinds) {
    const std::vector<Factor> factors = factors_of(members, agents);
    std::vector<std::string> swept;
    std::size_t trials = 0;
    for (const Factor& factor : factors) {
      swept.push_back(factor.baseline.name);
      trials += factor.trials.size();
    }
    const double pairs = static_cast<double>(factors.size() * (factors.size() - 1)) / 2;
    for (std::size_t nth = 0; nth < factors.size(); ++nth) {
      const Factor& factor = factors[nth];
      const Spec& example = agents[factor.trials.front().twins.front()[0]].spec;
      overall.parameters.push_back(measure(factor, pattern_of(example, swept, seed_key), ratings));
      warn(dispute_over(factor, ratings,
                        default_risk / static_cast<double>(trials * ratings.games().size())));
      for (const Factor& other : std::span(factors).subspan(nth + 1))
        warn(interplay_of(factor, other, agents, ratings, default_risk / pairs));
    }
  }
}

}  // namespace plyscale::analysis
