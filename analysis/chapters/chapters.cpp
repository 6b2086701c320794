#include "analysis/chapters/chapters.hpp"

#include <fmt/format.h>

namespace plyscale::analysis {

Chapter setting_chapter(const Subject& subject) {
  const SettingReport& report = subject.report;
  const Setting& setting = report.setting;
  const bool is_titled = !setting.title.empty();
  Chapter chapter{.name = is_titled ? setting.title : setting.game.text,
                  .title = is_titled ? setting.title + ", " + setting.game.text : setting.game.text,
                  .warnings = report.warnings,
                  .most_rows = subject.most_rows};
  chapter.subtitle = fmt::format(
      "{} in {}; opening {}; seed {}", counted(report.matches, "match", "matches"),
      counted(report.pairings.size(), "pairing", "pairings"), setting.opening, setting.seed);
  if (report.pairings.empty()) {
    chapter.subtitle = fmt::format("Accuracy positions alone, drawn for opening {} and seed {}",
                                   setting.opening, setting.seed);
  }
  if (!setting.adjudicate.empty()) chapter.subtitle += "; " + setting.adjudicate;
  describe_ratings(subject, chapter);
  describe_training(subject, chapter);
  describe_families(subject, chapter);
  describe_comparisons(subject, chapter);
  describe_frontier(subject, chapter);
  describe_accuracy(subject, chapter);
  describe_moves(subject, chapter);
  describe_pairings(subject, chapter);
  describe_stops(subject, chapter);
  describe_faults(subject, chapter);
  describe_game(subject, chapter);
  return chapter;
}

std::vector<Chapter> chapters_of(const Report& report, std::size_t most_rows) {
  std::vector<Chapter> chapters;
  chapters.reserve(report.settings.size() + report.trends.size());
  for (const SettingReport& setting : report.settings) {
    chapters.push_back(setting_chapter({setting, report.agents, most_rows}));
  }
  for (const Trend& trend : report.trends) chapters.push_back(trend_chapter(trend, most_rows));
  return chapters;
}

std::string unit_name(const std::string& parameter, Scale scale) {
  if (scale == Scale::doubling) return "doubling";
  return parameter == "depth" ? "ply" : "+1 in " + parameter;
}

}  // namespace plyscale::analysis
