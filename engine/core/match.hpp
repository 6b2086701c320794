#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/adjudication.hpp"
#include "engine/core/setting.hpp"

namespace plyscale {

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
  float cpu_seconds = 0;  ///< The sum over its moves and threads; NaN if it is not known.
};

/// A fault in a match.
struct Incident {
  int seat = 0;
  End kind = End::crash;
  std::string remark;
};

struct MatchResult {
  std::int32_t plies = 0;
  End end = End::rules;
  std::uint64_t trace = 0;  ///< A hash of `moves`.
  std::string_view moves;
  std::vector<SeatResult> seats;
  std::vector<Incident> incidents;
};

/// One seat's part in a ply.
struct Choice {
  int seat = 0;
  Decision decision;
  double seconds = 0;
  /// NaN for a human.
  double cpu_seconds = std::numeric_limits<double>::quiet_NaN();
  std::uint64_t seed = 0;  ///< Of its turn. 0 where one stream serves the whole match.
};

/// Throws BadInput, which names both, if the agent cannot play the game.
std::unique_ptr<Player> player_for(const Catalog& catalog, const Setting& setting,
                                   const Spec& agent);

/// One decision outside any match, as `search` makes it.
Choice lone_decision(Player& player, const Position& position, int seat, std::uint64_t seed,
                     const std::stop_token& stop);

/// Agents seated at a setting, ready to play the match of any index.
class Seating {
  /// Of one seat in one match.
  struct Tally {
    int timed_moves = 0;
    std::int64_t nodes = 0;
    std::int64_t depths = 0;
    double seconds = 0;
    double slowest = 0;
    double cpu_seconds = 0;
  };

 public:
  /// All that a match in progress has gathered, besides its position.
  struct Progress {
    Random seeds{0};
    std::vector<int> moves_made;
    std::vector<Tally> tallies;
    std::vector<Incident> incidents;
    bool is_forfeited = false;                ///< By the seat of the last incident.
    std::optional<endings::Verdict> verdict;  ///< Once the match is cut short, for any cause.
    std::optional<endings::Adjudicator> adjudicator;
  };

  /// `agents` has one per seat. The setting must outlive the seating.
  Seating(const Catalog& catalog, const Setting& setting, const std::vector<Spec>& agents,
          const std::optional<endings::Adjudicator>& adjudicator = {});

  /// The result lasts until the next call. Throws Stopped if `stop` is requested.
  const MatchResult& play(std::uint64_t index, const std::stop_token& stop = {});

  // The same match, a ply at a time: `begin`, `step` until it is `over`, and `finish`.

  void begin(std::uint64_t index, const std::stop_token& stop);
  bool over() const { return progress_.verdict || position_->over(); }

  /// `given` has the choice of each human who has one. Returns the choices of all.
  std::vector<Choice> step(std::span<const Choice> given, const std::stop_token& stop);
  const MatchResult& finish();

  const Position& position() const { return *position_; }
  const Progress& progress() const { return progress_; }

  /// Goes back to an earlier `position().record()`, with the `progress()` of that moment.
  void take_back(const std::string& record, const Progress& progress, const std::stop_token& stop);

  /// Frees the players and their tables. No ply may be played or taken back after that.
  void dismiss() { seats_.clear(); }

 private:
  struct Seat {
    std::unique_ptr<Player> player;  ///< Null for a human.
    bool follows_every_ply = false;
    int timing_period = 1;    ///< One move in this many is timed, and stands for the others.
    int until_timed = 0;      ///< Moves, counted on from match to match.
    double move_seconds = 0;  ///< Of the last move that was timed.
  };

  void set_up(std::uint64_t index);
  void greet_players(const std::stop_token& stop);
  void take_leave_of_players();
  void play_by_asking(const std::stop_token& stop);
  void play_uniformly(const std::stop_token& stop);
  std::vector<Choice> step_uniformly();
  void play_ply();
  void adjudicate();
  bool is_asked(int seat) const;
  int ask(const Turn& turn);
  Choice ask_and_measure(const Turn& turn);
  void enter(const Choice& choice);
  void enter(int seat, const Fault& fault);

  const Setting& setting_;
  std::uint64_t identity_;
  std::uint64_t match_ = 0;
  std::uint64_t chance_seed_ = 0;
  std::unique_ptr<Position> position_;
  std::vector<Seat> seats_;
  std::vector<int> moves_;
  bool all_uniform_;  ///< The position can then play the whole match from one stream.
  int until_timed_match_ = 0;
  Progress progress_;
  MatchResult result_;
};

}  // namespace plyscale
