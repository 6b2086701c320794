// What a rule sheet may ask of us. Every limit is a count and none a time, so all ranks agree.
// docs/gdl.md states them.
#pragma once

#include <cstddef>

#include "engine/error.hpp"

namespace plyscale::gdl {

inline constexpr std::size_t most_kif_bytes = std::size_t{4} << 20;
inline constexpr int most_nesting = 100;  ///< Of brackets as written.
inline constexpr int most_roles = 64;
inline constexpr int most_conditions = 1000;  ///< In one rule.
inline constexpr int most_variables = 250;    ///< In one rule.

/// The symbols and variables in all rules, once each `or` has been multiplied out.
inline constexpr std::size_t most_sheet_terms = 4'000'000;

/// Of a term that rules build. Only an unbounded recursion, or a counter in a game without end,
/// comes near it.
inline constexpr int most_term_depth = 1000;

/// Of a match, and of one playout.
inline constexpr int most_plies = 10'000;

// The faults that show only in play, so that every reasoner words them alike.
[[noreturn]] inline void refuse_endless_game(std::string_view sheet) {
  throw BadInput(
      "{}: the game has not ended after {} plies; every line of play must reach terminal, so count "
      "the steps and end the game at the last",
      sheet, most_plies);
}

[[noreturn]] inline void refuse_role_without_move(std::string_view sheet, std::string_view role) {
  throw BadInput(
      "{}: role {} has no legal move in a state that is not terminal; give a role that waits a "
      "move "
      "such as noop",
      sheet, role);
}

/// `goals` is how many hold for the role.
[[noreturn]] inline void refuse_goals(std::string_view sheet, std::string_view role, int goals) {
  throw BadInput("{}: role {} has {} in a terminal state; the rules must give it exactly one",
                 sheet, role, goals == 0 ? "no goal" : "more than one goal");
}

[[noreturn]] inline void refuse_goal_value(std::string_view sheet, std::string_view role,
                                           std::string_view value) {
  throw BadInput("{}: role {} has the goal {}; a goal is a whole number from 0 to 100", sheet, role,
                 value);
}

}  // namespace plyscale::gdl
