// Made-up studies, whose right answers are known.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/analysis.hpp"
#include "analysis/stopping.hpp"

namespace plyscale::analysis::testing {

/// Reads `name(key=value,...)`, without quotes.
Spec spec_of(std::string_view text);

/// The pair scores behind these counts.
Sample sample_of(const Pentanomial& counts);
PairScores scores_of(const Pentanomial& counts);

/// Draws the same numbers with any standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}
  double uniform() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  /// Adds pairs to `counts` until it holds `total`, with these chances of each score.
  void draw_pairs(Pentanomial& counts, std::uint64_t total, const std::array<double, 5>& chances);

 private:
  std::mt19937_64 engine_;
};

/// A Bradley-Terry world. An opening can be decided in advance for one seat's luck, which makes
/// results correlated within and between pairings but leaves their expectations as the model says.
struct World {
  std::vector<double> elo;  ///< By agent.
  double first_seat_elo = 0;
  double shared_luck = 0.5;  ///< The chance that a match takes its luck from the opening.
  double draws = 0.3;        ///< The share of draws between equals.

  std::map<std::pair<int, int>, double> upsets;  ///< The Elo that one agent gains against another.

  double expected(int first, int second) const;

  /// Of seat 0 in one match.
  float score(double expected, double luck_of_opening, Dice& dice) const;
};

struct Match {
  std::vector<float> scores;           ///< By seat.
  std::optional<std::uint64_t> trace;  ///< A new one, unless given.
  std::int32_t plies = 20;
  std::uint8_t end = 0;  ///< A forfeit is seat 0's fault.
};

/// What each move of an agent costs. Every seat makes ten moves a match.
struct Cost {
  float seconds = 1e-3F;
  std::int64_t nodes = 100;
  float depth = 0;
  float cpu_share = 1;
};

class Study {
 public:
  explicit Study(const std::vector<std::string>& agents, int seats = 2);

  /// Later matches belong to a new setting.
  void begin_setting(std::string_view game, int seats = 2);
  Setting& setting() { return tables.settings.back(); }

  void add(const std::vector<int>& seating, std::uint64_t index, Match match);
  /// Both seatings of one opening; the scores are agent a's.
  void add_pair(int a, int b, std::uint64_t index, float as_first, float as_second);
  /// Pairs with these counts, from index 0, the worst for agent a first.
  void add_pairs(int a, int b, const Pentanomial& counts);
  /// Plays each agent against the next `reach` ones.
  void play(const World& world, int openings, Dice& dice, int reach = 1000);

  Report report() const;
  /// The report on the first setting.
  SettingReport result() const { return report().settings.at(0); }

  using Seating = std::pair<int, std::vector<int>>;  ///< The setting, and the agents by seat.

  Tables tables;
  std::vector<Cost> costs;  ///< By agent.
  /// By index, which random opening the first setting drew. Indexes beyond it are all different.
  std::vector<std::uint64_t> drawn_openings;
  std::map<Seating, std::map<std::uint64_t, Match>> matches;

  /// One agent's answer in the first setting.
  struct Graded {
    int agent = 0;
    std::optional<int> reference;
    std::int32_t phase = 0;
    float best = 0, got = 0;
  };
  std::vector<Graded> answers;
  std::vector<Incident> incidents;

 private:
  std::uint64_t traces_ = 1'000'000;
};

/// The columns behind a Block.
class Columns {
 public:
  void add(const Match& match, const std::vector<int>& seating, const std::vector<Cost>& costs);
  Block block(int setting, const std::vector<int>& seating, std::uint64_t first_index) const;

  std::vector<std::int32_t> plies, faults, moves_made;
  std::vector<std::uint8_t> end;
  std::vector<std::uint64_t> trace;
  std::vector<std::int64_t> nodes;
  std::vector<float> score, points, depth, seconds, cpu_seconds, slowest;
};

}  // namespace plyscale::analysis::testing
