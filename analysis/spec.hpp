// Questions about a spec's parameters.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "analysis/tables.hpp"

namespace plyscale::analysis {

// The parameters that every learner has.
inline constexpr const char* games_key = "eval.games";
inline constexpr const char* seed_key = "eval.seed";

inline std::optional<double> number_of(const Spec& spec, std::string_view name) {
  for (const Parameter& parameter : spec.parameters) {
    if (parameter.name == name) return parameter.number;
  }
  return std::nullopt;
}

/// Absent too for an `ms` at its default, which is only a limit.
inline std::optional<double> budget_ms(const Spec& spec) {
  const auto ms = std::ranges::find(spec.parameters, "ms", &Parameter::name);
  return ms != spec.parameters.end() && ms->is_written ? ms->number : std::nullopt;
}

/// Any other agent's `clock` is an option of unknown meaning.
inline bool has_game_clock(const Spec& spec) {
  return (spec.name == "uci" || spec.name == "gtp") &&
         std::ranges::count(spec.parameters, "clock", &Parameter::name) > 0;
}

inline bool plays_on_a_clock(const Spec& spec) { return budget_ms(spec) || has_game_clock(spec); }

}  // namespace plyscale::analysis
