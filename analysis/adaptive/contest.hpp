#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "analysis/adaptive/matchmaker.hpp"

namespace plyscale::analysis {

/// One adaptive experiment, in rounds.
///
/// A round is planned from all rounds but the one just before it, which can be played meanwhile.
/// Rounds grow with the matches so far. So they depend on nothing but the field and the results,
/// and a budget only says where they end.
class Contest {
 public:
  explicit Contest(Field given);

  const Field& field() const { return matchmaker_.field(); }

  /// Whether matches of this seating can belong to it.
  bool covers(int setting, std::span<const int> agents) const;

  /// Takes matches in any order, each once. `scores` has both seats' for each match.
  void add(int setting, std::span<const int> agents, std::uint64_t first_index,
           std::span<const float> scores);

  /// The bouts that the results so far have made due since the last call, by rows of the tables.
  std::vector<Bout> take_due();

  /// The most matches that may yet become due.
  std::uint64_t unplanned() const { return is_over_ ? 0 : field().budget - 2 * pairs_; }

  /// Under `Goal::best`, once it is chosen. Its bouts with `yardsticks` on fresh openings are then
  /// due. Both are rows.
  std::optional<int> winner() const { return winner_; }
  const std::vector<int>& yardsticks() const { return yardsticks_; }

 private:
  using Scores = std::vector<std::uint8_t>;

  void plan_round();
  void choose_openings(Bout& bout);
  void cut_to(std::uint64_t pairs, std::vector<Bout>& round);
  void add_stretches(Bout bout, bool fresh, std::deque<Bout>& bouts);
  bool gather(const Bout& bout);
  void conclude();

  Matchmaker matchmaker_;
  std::map<int, int> settings_, agents_;  ///< Their places in the field, by row.
  /// By setting, entrant and opponent. Among entrants, the entrant takes the opponent's place too.
  std::map<std::array<int, 3>, std::uint64_t> next_opening_;
  std::uint64_t pairs_ = 0;  ///< Planned so far.
  bool is_last_planned_ = false;
  bool is_over_ = false;
  std::deque<std::deque<Bout>> open_;  ///< What is left of the rounds that are not complete.
  std::vector<Bout> due_;
  /// Seat 0's hundredths that no bout has taken yet, by setting and agents, and by first index.
  std::map<std::array<int, 3>, std::map<std::uint64_t, Scores>> waiting_;
  std::array<Scores, 2> gathered_;  ///< Of the first open bout.
  std::optional<int> winner_;
  std::vector<int> yardsticks_;
};

}  // namespace plyscale::analysis
