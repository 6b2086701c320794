// What a rule sheet may ask of us. Every limit is a count and none a time, so all ranks agree.
// docs/gdl.md states them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/error.hpp"

namespace plyscale::gdl {

inline constexpr std::size_t most_kif_bytes = std::size_t{4} << 20;
inline constexpr int most_nesting = 100;  ///< Of brackets as written.
inline constexpr int most_roles = 64;
inline constexpr int most_conditions = 1000;  ///< In one rule.
inline constexpr int most_variables = 250;    ///< In one rule.

/// The symbols and variables in all rules, once each `or` has been multiplied out.
inline constexpr std::size_t most_sheet_terms = 2'000'000;

/// Of a term that rules build. Only an unbounded recursion, or a counter in a game without end,
/// comes near it.
inline constexpr int most_term_depth = 1000;
inline constexpr int most_term_parts = 100'000;

// What the general reasoner may spend: on a sheet, and then on each question about a state.
inline constexpr std::size_t most_compiled_steps = 100'000'000;
inline constexpr std::int64_t most_proof_steps = 500'000'000;
inline constexpr std::size_t most_table_words = std::size_t{16} << 20;  ///< Of four bytes.

/// Of the text of all the different moves that a process meets in one game.
inline constexpr std::size_t most_move_bytes = std::size_t{256} << 20;

/// Of a match, and of one playout.
inline constexpr int most_plies = 10'000;

/// Of one state that perft must look beyond.
inline constexpr std::uint64_t most_joint_moves = 1'000'000'000;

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
      "move such as noop",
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

[[noreturn]] inline void refuse_negative_cycle(std::string_view sheet, std::string_view sentence) {
  throw BadInput("{}: {} depends on its own negation, so it has no meaning; break the cycle", sheet,
                 sentence);
}

[[noreturn]] inline void refuse_growing_term(std::string_view sheet, std::string_view function) {
  throw BadInput(
      "{}: the rules build a term ({} ...) that nests more than {} deep or has more than {} parts; "
      "bound the recursion or the counter that builds it",
      sheet, function, most_term_depth, most_term_parts);
}

[[noreturn]] inline void refuse_memory(std::string_view sheet) {
  throw BadInput(
      "{}: reasoning about one state needs more than {} MiB of tables; bound any recursion, and "
      "put a rule's narrowest conditions first",
      sheet, most_table_words * 4 >> 20);
}

[[noreturn]] inline void refuse_long_proof(std::string_view sheet) {
  throw BadInput(
      "{}: reasoning about one state takes more than {} steps; put a rule's narrowest conditions "
      "first",
      sheet, most_proof_steps);
}

}  // namespace plyscale::gdl
