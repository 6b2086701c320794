#include "analysis/chapters/chapters.hpp"

#include <fmt/format.h>

namespace plyscale::analysis {
namespace {

Chapter chapter_of(const Subject& subject) {
  const SettingReport& report = subject.report;
  const Setting& setting = report.setting;
  Chapter chapter{
      .name = setting.game.text, .title = setting.game.text, .warnings = report.warnings};
  chapter.subtitle = fmt::format(
      "{} in {}; opening {}; seed {}", counted(report.matches, "match", "matches"),
      counted(report.pairings.size(), "pairing", "pairings"), setting.opening, setting.seed);
  describe_pairings(subject, chapter);
  return chapter;
}

}  // namespace

std::vector<Chapter> chapters_of(const Report& report) {
  std::vector<Chapter> chapters;
  chapters.reserve(report.settings.size());
  for (const SettingReport& setting : report.settings) {
    chapters.push_back(chapter_of({setting, report.agents}));
  }
  return chapters;
}

}  // namespace plyscale::analysis
