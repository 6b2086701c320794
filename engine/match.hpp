#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string_view>
#include <vector>

#include "engine/setting.hpp"

namespace plyscale {

enum class End : std::uint8_t { rules, illegal, timeout, crash };
inline constexpr std::array end_names{"rules", "illegal", "timeout", "crash"};

/// What one seat did in one match. The opening counts for nothing here.
struct SeatResult {
  float score = 0;
  float points = 0;
  std::int32_t faults = 0;
  std::int32_t moves_made = 0;
  std::int64_t nodes = 0;
  float depth = 0;    ///< The mean over its moves.
  float seconds = 0;  ///< The sum over its moves.
  float slowest = 0;
};

struct MatchResult {
  std::int32_t plies = 0;
  End end = End::rules;
  std::uint64_t trace = 0;  ///< A hash of `moves`.
  std::string_view moves;
  std::vector<SeatResult> seats;
};

/// Agents seated at a setting, ready to play the match of any index.
class Seating {
 public:
  /// `agents` has one per seat. The setting must outlive the seating.
  Seating(const Catalog& catalog, const Setting& setting, const std::vector<Spec>& agents);

  /// The result lasts until the next call. Throws Stopped if `stop` is requested.
  const MatchResult& play(std::uint64_t index, const std::stop_token& stop = {});

 private:
  /// Of one match.
  struct Tally {
    int timed_moves = 0;
    std::int64_t nodes = 0;
    std::int64_t depths = 0;
    double seconds = 0;
    double slowest = 0;
  };

  struct Seat {
    std::unique_ptr<Player> player;
    int timing_period = 1;    ///< One move in this many is timed, and stands for the others.
    int until_timed = 0;      ///< Moves, counted on from match to match.
    double move_seconds = 0;  ///< Of the last move that was timed.
    Tally tally;
  };

  void play_by_asking(Random seeds, const std::stop_token& stop);
  void play_uniformly(Random random, const std::stop_token& stop);
  int ask(const Turn& turn);
  int ask_and_measure(const Turn& turn);
  void close();

  const Setting& setting_;
  std::uint64_t identity_;
  std::unique_ptr<Position> position_;
  std::vector<Seat> seats_;
  std::vector<int> moves_;
  std::vector<int> moves_made_;
  bool all_uniform_ = true;
  int until_timed_match_ = 0;
  MatchResult result_;
};

}  // namespace plyscale
