// What training buys, what it replaces, and what it cost.
#include <set>

#include <fmt/format.h>

#include "analysis/chapters/chapters.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::size_t most_curves_told = 4;

std::string in_elo(const Estimate& estimate) { return spelled(estimate, elo_text, " Elo"); }

std::string games_text(double games) { return grouped(static_cast<std::uint64_t>(games)); }

std::string seeds_sentence(const LearningCurve& curve) {
  std::string text =
      curve.seeds.size() > 1
          ? fmt::format(
                " These are means over {} trainings, and the intervals allow for how those differ.",
                curve.seeds.size())
          : " That is one training, and another seed may differ; sweep eval.seed to find out.";
  if (curve.agents_left_out == 0) return text;
  return fmt::format("{} The seeds differ in their checkpoints, which leaves out {}.", text,
                     counted(curve.agents_left_out, "model", "models"));
}

std::string curve_finding(const Subject& subject, const LearningCurve& curve) {
  const LearningCurve::Point& last = curve.points.back();
  if (curve.points.size() == 1) {
    return fmt::format("{} rates {} against {} after {} games.{}", curve.name, in_elo(last.elo),
                       subject.label(subject.report.ratings.groups[curve.group].front()),
                       games_text(last.games), seeds_sentence(curve));
  }
  std::string text = fmt::format("{} gains {} from {} to {} games.", curve.name, in_elo(curve.gain),
                                 games_text(curve.points.front().games), games_text(last.games));
  if (curve.points.size() > 2)
    text += fmt::format(" On average ten times the games is worth {}.", in_elo(curve.per_tenfold));
  return text + seeds_sentence(curve);
}

std::string trade_off_finding(const TradeOff& trade_off, const LearningCurve& first) {
  std::string text = fmt::format(
      "For {}, ten times the training's core-seconds is worth {} on average. Ten times the "
      "time per move is worth {}.",
      trade_off.name, in_elo(trade_off.per_tenfold_training), in_elo(trade_off.per_tenfold_search));
  if (trade_off.exchange.above(trade_off.search_range)) {
    text += fmt::format(
        " So ten times the training replaces more than the whole range of search that was tried, a "
        "factor of {}.",
        rounded(trade_off.search_range));
  } else if (trade_off.exchange.value && trade_off.per_tenfold_training.above(0)) {
    text += fmt::format(" So ten times the training replaces {} the search.",
                        spelled(trade_off.exchange, rounded, " times"));
  }
  return text + seeds_sentence(first);
}

std::optional<double> if_known(double cost) {
  return cost > 0 ? std::optional(cost) : std::nullopt;
}

ReportTable curves_table(const std::vector<LearningCurve>& curves) {
  ReportTable table{
      .name = "training",
      .title = "Strength by training",
      .note =
          "With several seeds, a row is their mean, and its interval allows for how they differ.",
      .columns = {{"Agent"},
                  {"Games", Column::number},
                  {"Seeds", Column::number},
                  {"Elo", Column::estimate},
                  {"Core-seconds", Column::number},
                  {"Time/move", Column::number, Column::in_files}}};
  for (const LearningCurve& curve : curves) {
    for (const LearningCurve::Point& point : curve.points) {
      table.rows.push_back({text_cell(curve.name), number_cell(point.games, games_text),
                            count_cell(curve.seeds.size()), estimate_cell(point.elo, elo_text),
                            number_cell(if_known(point.core_seconds), rounded),
                            number_cell(if_known(point.seconds_per_move), duration)});
    }
  }
  return table;
}

ReportTable frontier_table(const TradeOff& trade_off) {
  ReportTable table{.name = "training-for-search",
                    .title = "Training against search for " + trade_off.name,
                    .note = "The time per move at which each amount of training reaches a rating.",
                    .columns = {{"Elo", Column::number},
                                {"Core-seconds", Column::number},
                                {"Time/move", Column::estimate}}};
  for (const IsoElo& frontier : trade_off.frontiers) {
    for (const auto& [core_seconds, seconds_per_move] : frontier.points) {
      table.rows.push_back({number_cell(frontier.elo, elo_text), number_cell(core_seconds, rounded),
                            estimate_cell(seconds_per_move, duration)});
    }
  }
  return table;
}

ReportTable models_table(const std::vector<Checkpoint>& checkpoints) {
  ReportTable table{.name = "models",
                    .title = "Models",
                    .note = "Core-seconds count from a training's first game.",
                    .columns = {{"Learner"}, {"Core-seconds", Column::number}, {"Hash"}}};
  for (const Checkpoint& checkpoint : checkpoints) {
    table.rows.push_back({text_cell(checkpoint.learner),
                          number_cell(if_known(checkpoint.core_seconds), rounded),
                          text_cell(checkpoint.model)});
  }
  return table;
}

}  // namespace

void describe_training(const Subject& subject, Chapter& chapter) {
  const auto& [checkpoints, curves, trade_offs] = subject.report.training;
  std::set<std::size_t> traded;
  for (const TradeOff& trade_off : trade_offs) {
    chapter.findings.push_back(trade_off_finding(trade_off, curves[trade_off.curves.front()]));
    traded.insert(trade_off.curves.begin(), trade_off.curves.end());
  }
  for (std::size_t row = 0, told = 0; row < curves.size() && told < most_curves_told; ++row) {
    if (traded.contains(row)) continue;
    chapter.findings.push_back(curve_finding(subject, curves[row]));
    ++told;
  }
  chapter.add(curves_table(curves));
  for (const TradeOff& trade_off : trade_offs) chapter.add(frontier_table(trade_off));
  chapter.add(models_table(checkpoints));
}

}  // namespace plyscale::analysis
