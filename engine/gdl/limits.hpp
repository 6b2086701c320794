// What a rule sheet may ask of us. Every limit is a count and none a time, so all ranks agree.
// docs/gdl.md states them.
#pragma once

#include <cstddef>
#include <cstdint>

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

}  // namespace plyscale::gdl
