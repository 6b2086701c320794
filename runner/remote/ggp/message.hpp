// What a game manager says to a player, each in an HTTP POST of its own, and the usual answer:
//
//   (INFO)                                           ((name NAME) (status available)), or busy
//   (START match role (rules) startclock playclock)  ready
//   (PLAY match NIL)                                 a move
//   (PLAY match (the last ply's move of each role))  a move
//   (STOP match (the last ply's move of each role))  done
//   (ABORT match)                                    aborted
//   (PREVIEW (rules) clock)                          ready
//
// A message about a match that the player is not in gets `busy`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace plyscale::ggp {

inline constexpr int longest_clock = 86'400;

struct Message {
  enum class Kind : std::uint8_t { info, start, play, stop, abort, preview };

  Kind kind = Kind::info;
  std::string match;
  std::string ply;  ///< `(a b)`, or empty before the first.

  // Of START. The clocks are in seconds.
  std::string role;
  std::string rules;
  double start_clock = 0;
  double play_clock = 0;

  /// Throws BadInput.
  static Message parse(std::string_view text);

  /// On one line.
  std::string text() const;
};

/// Whether an answer to INFO says that the player is in a match.
bool says_busy(std::string_view answer);

}  // namespace plyscale::ggp
