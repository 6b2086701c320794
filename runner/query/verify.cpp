#include "runner/query/verify.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <span>

#include "engine/agents/team.hpp"
#include "engine/base/error.hpp"
#include "runner/query/replayer.hpp"
#include "runner/query/verify_models.hpp"
#include "runner/store/results_reader.hpp"
#include "runner/system/cpus.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

constexpr std::size_t most_lines_shown = 20;

bool same(float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); }

// These throw BadInput with the difference that they find.

/// A graded position ends with its seat's move alone, which is not a whole ply if chance has a
/// choice too. Any move of chance then serves.
void play_to_graded_move(Position& position, std::string_view moves) {
  const std::vector<std::string_view> plies = plies_of(moves);
  if (plies.empty()) return;
  play_line(position, moves.substr(0, plies.back().data() - moves.data()));
  const std::optional<int> move = find_move(position, position.first_mover(), plies.back());
  if (!move || position.chance_outcomes() == 1) return play_line(position, plies.back());
  std::vector<int> ply(position.ply_width());
  ply[position.first_mover()] = *move;
  position.play(ply);
}

/// Plays the stored moves that `position` does not have yet.
void check_moves(Position& position, const Rows& rows, std::size_t row, bool is_whole_game) {
  const std::string_view moves = rows.moves_of(row);
  if (!moves.starts_with(position.record())) throw BadInput("it does not begin with its opening");
  (is_whole_game ? play_line : play_to_graded_move)(position,
                                                    moves.substr(position.record().size()));
  if (hash_text(moves) != rows.trace[row]) throw BadInput("its trace is not that of its moves");
  if (position.plies() != rows.plies[row]) {
    throw BadInput("it has {} plies, not the stored {}", position.plies(), rows.plies[row]);
  }
}

/// Whether a match that was cut short without a fault can have ended so.
bool is_possible(const endings::Verdict& verdict, const Position& position,
                 const endings::Adjudication& rule) {
  if (verdict.end == End::resignation) return verdict.loser && position.has_choice(*verdict.loser);
  if (verdict.end == End::max_plies) return !verdict.loser && position.plies() == rule.max_plies;
  return verdict.loser ? rule.win.has_value() : rule.draw && position.plies() >= rule.draw_after;
}

void check_early_end(const Position& position, const endings::Adjudication& rule, const Rows& rows,
                     std::size_t row) {
  const auto scores = std::span(rows.score).subspan(row * rows.seats, rows.seats);
  endings::Verdict verdict{rows.end[row]};
  if (const auto loser = std::ranges::find(scores, 0); loser != scores.end())
    verdict.loser = loser - scores.begin();
  bool holds = !position.over() && is_possible(verdict, position, rule);
  for (int seat = 0; seat < rows.seats; ++seat) holds &= scores[seat] == verdict.score(seat);
  if (holds) return;
  throw BadInput("it cannot have ended by {} after {} plies with the stored scores",
                 end_names[static_cast<int>(verdict.end)], position.plies());
}

void check_result(const Position& position, const GameRow& game, const Rows& rows,
                  std::size_t row) {
  const auto rule = endings::Adjudication::parse(game.adjudicate);
  if (position.plies() > rule.max_plies) throw BadInput("it goes on beyond max_plies");
  if (endings::is_fault(rows.end[row])) return;
  if (rows.end[row] != End::rules) return check_early_end(position, rule, rows, row);
  if (!position.over()) throw BadInput("its moves do not end the game");
  for (int seat = 0; seat < rows.seats; ++seat) {
    const std::size_t at = row * rows.seats + seat;
    if (!same(position.score(seat), rows.score[at]) ||
        !same(position.points(seat), rows.points[at])) {
      throw BadInput("seat {} has score {} and points {} by the rules, not the stored {} and {}",
                     seat, position.score(seat), position.points(seat), rows.score[at],
                     rows.points[at]);
    }
  }
}

void check_replay(const MatchResult& replay, const Rows& rows, std::size_t row) {
  if (replay.moves != rows.moves_of(row)) throw BadInput("its agents play another game");
  const SeatResult& seat = replay.seats.front();
  if (replay.end != rows.end[row] || !same(seat.score, rows.score[row * rows.seats]) ||
      !same(seat.points, rows.points[row * rows.seats])) {
    throw BadInput("it has another result when played again");
  }
}

/// The difference, or nothing.
std::string difference_in(const MatchBlock& block, std::size_t row, const GameRow& game,
                          const Setting& setting, Position& position, TaskRunner* runner) {
  const bool is_whole_game = task_of(game).is_whole_game();
  try {
    position.restart();
    if (is_whole_game) setting.opening().set_up(position, setting.identity(), block.first + row);
    check_moves(position, block.rows, row, is_whole_game);
    if (is_whole_game) check_result(position, game, block.rows, row);
    if (runner != nullptr) check_replay(runner->run(block.first + row, {}), block.rows, row);
    return "";
  } catch (const BadInput& difference) {
    return difference.what();
  }
}

class Verifier {
 public:
  Verifier(const Catalog& catalog, const Results& results)
      : replayer_(catalog, results), results_(results) {}

  void check(const MatchBlock& block, const std::vector<std::size_t>& rows) {
    const Setting& setting = replayer_.setting(block.key.game);
    const std::optional<std::vector<Spec>> agents = replayable_agents(block.key, rows.size());
    std::vector<std::string> differences(rows.size());
    const int tasks = static_cast<int>(std::min<std::size_t>(rows.size(), 4 * team_.size()));
    team_.for_each(tasks, [&](int task) {
      const auto position = setting.rules().start();
      const GameRow& game = tables_.games[block.key.game];
      const auto runner = agents ? task_of(game).runner(catalog_, game, setting, *agents) : nullptr;
      for (std::size_t i = task; i < rows.size(); i += tasks) {
        differences[i] = difference_in(block, rows[i], game, setting, *position, runner.get());
      }
    });
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (differences[i].empty()) continue;
      report(fmt::format("{}, index {}: {}", tables_.describe(block.key), block.first + rows[i],
                         differences[i]));
    }
    found_.checked += rows.size();
    found_.replayed += agents ? rows.size() : 0;
    found_.on_trust += agents ? 0 : std::ranges::count_if(rows, [&](std::size_t row) {
      return block.rows.end[row] == End::resignation || block.rows.end[row] == End::adjudication;
    });
  }

  void report(const std::string& difference) {
    if (++found_.differences <= most_lines_shown) found_.first_differences.push_back(difference);
  }

  void check_models(bool trains) {
    const ModelVerification models = verify_models(results_, trains, catalog_);
    found_.models = models.stored;
    found_.models_trained_again = models.trained_again;
    for (const std::string& difference : models.differences) report(difference);
  }

  Verification finish(std::uint64_t stored) && {
    found_.stored = stored;
    return std::move(found_);
  }

 private:
  /// If an agent cannot play again, counts the `matches` against it.
  std::optional<std::vector<Spec>> replayable_agents(const SeatingKey& key, std::size_t matches) {
    try {
      return replayer_.agents(key);
    } catch (const BadInput& cause) {
      found_.obstacles[cause.what()] += matches;
      return std::nullopt;
    }
  }

  Replayer replayer_;
  const Catalog& catalog_ = replayer_.catalog();
  const Results& results_;
  const Tables& tables_ = results_.tables();
  Team team_{usable_cpu_count()};
  Verification found_;
};

}  // namespace

std::string Verification::text() const {
  std::string text;
  for (const std::string& difference : first_differences) text += difference + '\n';
  const std::string found = counted(differences, "difference", "differences");
  if (models > 0) {
    text += fmt::format("{} checked by hash, {} trained again{}\n",
                        counted(models, "model", "models"), grouped(models_trained_again),
                        stored > 0 ? "" : ": " + (differences > 0 ? found : "no difference"));
    if (stored == 0) return text;
  }
  text += fmt::format("{} of {} checked against the rules, {} played again: {}\n", grouped(checked),
                      show_matches(stored), grouped(replayed),
                      differences > 0 ? found
                      : replayed > 0  ? "no difference"
                      : checked > 0   ? "their moves are legal and their results follow"
                                      : "there is nothing to check");
  if (on_trust > 0) {
    text += fmt::format(
        "{} ended by resignation or by the agents' values, which the rules cannot confirm.\n",
        show_matches(on_trust));
  }
  if (obstacles.empty()) return text;
  text +=
      "These were not played again, so nothing shows that their agents chose the stored moves:\n";
  std::size_t shown = 0;
  for (const auto& [obstacle, matches] : obstacles) {
    if (shown++ == most_lines_shown)
      return text +
             fmt::format("  and those of {} more agents\n", obstacles.size() - most_lines_shown);
    text += fmt::format("  {} of {}\n", show_matches(matches), printable(obstacle));
  }
  return text;
}

Verification verify_results(const fs::path& file, std::uint64_t sample, const Catalog& catalog,
                            const Notices& notices) {
  Results results = open_results(file, notices);
  Verifier verifier(catalog, results);
  for (const fs::path& segment : results.damaged())
    verifier.report(segment.string() + " is damaged");
  for (FileReader& part : results.files()) {
    if (const auto row = part.find_stray_key()) {
      verifier.report(fmt::format("{}: the key in row {} of /matches is not the one in /stretches",
                                  part.path().string(), *row));
    }
  }

  verifier.check_models(sample == 0);

  // Bresenham's rule spreads the sample evenly.
  const std::uint64_t total = results.matches();
  sample = sample == 0 ? total : std::min(sample, total);
  std::uint64_t credit = total / 2;
  ResultsReader reader(results, results.entries(), Moves::read);
  while (const MatchBlock* block = reader.next()) {
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < block->rows.size(); ++row) {
      credit += sample;
      if (credit < total) continue;
      credit -= total;
      rows.push_back(row);
    }
    if (!rows.empty()) verifier.check(*block, rows);
  }
  return std::move(verifier).finish(total);
}

}  // namespace plyscale
