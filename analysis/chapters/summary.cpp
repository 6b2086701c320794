// What stands in for the chapters that a large study has no room for.
#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "analysis/chapters/chapters.hpp"

namespace plyscale::analysis {
namespace {

/// Warnings of one kind start with the same words, but for their numbers.
std::string kind_of_warning(const std::string& warning) {
  constexpr int telling_words = 4;
  std::string kind;
  int spaces = 0;
  for (const char c : warning) {
    if (c == ' ' && ++spaces == telling_words) break;
    if (c != ',' && (c < '0' || c > '9')) kind += c;
  }
  return kind;
}

ReportTable leaders_table(const Report& report) {
  struct Counts {
    std::uint64_t rated = 0, highest = 0, strongest = 0;
  };
  std::map<int, Counts> by_agent;
  for (const SettingReport& entry : report.settings) {
    for (const Rating& rating : entry.ratings.table) ++by_agent[rating.agent].rated;
    const std::optional<Leader>& leader = entry.ratings.leader;
    if (!leader) continue;
    ++by_agent[leader->agent].highest;
    by_agent[leader->agent].strongest += leader->is_strongest() ? 1 : 0;
  }
  std::vector<std::pair<int, Counts>> ranking(by_agent.begin(), by_agent.end());
  std::ranges::sort(ranking, std::greater(), [](const auto& row) {
    return std::tuple(row.second.strongest, row.second.highest, -row.first);
  });
  ReportTable table{
      .name = "leaders",
      .title = "Agents, by their number of settings",
      .note = "Each setting is judged alone, so among many a few verdicts will be due to chance.",
      .columns = {{"Agent"},
                  {"Rated", Column::number},
                  {"Rated highest", Column::number},
                  {"Shown strongest", Column::number}}};
  for (const auto& [agent, counts] : ranking) {
    table.rows.push_back({text_cell(report.agents[agent].label), count_cell(counts.rated),
                          count_cell(counts.highest), count_cell(counts.strongest)});
  }
  return table;
}

ReportTable settings_table(const Report& report, std::size_t most_rows) {
  ReportTable table{.name = "settings",
                    .title = "Settings",
                    .columns = {{"Game"},
                                {"Opening"},
                                {"Seed", Column::number},
                                {"Matches", Column::number, Column::in_files},
                                {"Rated highest"},
                                {"Its lead in Elo", Column::estimate},
                                {"Score of the first seat", Column::estimate, Column::in_files},
                                {"Warnings", Column::number, Column::in_files}}};
  for (const SettingReport& entry : report.settings) {
    if (table.rows.size() == most_rows) break;
    const Setting& setting = entry.setting;
    const std::optional<Leader>& leader = entry.ratings.leader;
    table.rows.push_back(
        {text_cell(setting.name()),
         text_cell(setting.opening + (setting.adjudicate.empty() ? "" : "; ") + setting.adjudicate),
         text_cell(std::to_string(setting.seed)), count_cell(entry.matches),
         text_cell(leader ? report.agents[leader->agent].label : ""),
         estimate_cell(leader ? leader->lead : Estimate{}, elo_text),
         estimate_cell(setting.seats > 1 ? entry.first_seat_score : Estimate{}, percent),
         count_cell(entry.warnings.size())});
  }
  table.rows_left_out = report.settings.size() - table.rows.size();
  return table;
}

}  // namespace

std::vector<std::string> gathered_warnings(const Report& report) {
  struct Kind {
    const Setting* first = nullptr;
    const std::string* warning = nullptr;
    std::set<const Setting*> settings;
  };
  std::map<std::string, Kind> kinds;
  for (const SettingReport& entry : report.settings) {
    for (const std::string& warning : entry.warnings) {
      kinds.try_emplace(kind_of_warning(warning), Kind{&entry.setting, &warning})
          .first->second.settings.insert(&entry.setting);
    }
  }
  std::vector<std::string> warnings;
  warnings.reserve(kinds.size());
  for (const auto& [words, kind] : kinds) {
    warnings.push_back(fmt::format("In {}, such as {}; opening {}; seed {}: {}",
                                   counted(kind.settings.size(), "setting", "settings"),
                                   kind.first->name(), kind.first->opening, kind.first->seed,
                                   *kind.warning));
  }
  return warnings;
}

Chapter summary_chapter(const Report& report, Shown shown, std::size_t most_rows) {
  std::uint64_t matches = 0, pairings = 0;
  for (const SettingReport& entry : report.settings) {
    matches += entry.matches;
    pairings += entry.pairings.size();
  }
  Chapter chapter{.name = "summary",
                  .title = "Summary of " + counted(report.settings.size(), "setting", "settings"),
                  .subtitle = fmt::format("{} in {}", counted(matches, "match", "matches"),
                                          counted(pairings, "pairing", "pairings")),
                  .warnings = gathered_warnings(report),
                  .most_rows = most_rows};
  const auto own_up = [&](std::size_t count, std::size_t all, std::string_view things) {
    if (count == all) return;
    chapter.findings.push_back(
        fmt::format("This report shows the first {} of {} {} in full, and leaves out the rest.",
                    grouped(count), grouped(all), things));
  };
  own_up(shown.settings, report.settings.size(), "settings");
  own_up(shown.trends, report.trends.size(), "trends");
  chapter.findings.emplace_back(
      "To see others, give `plyscale report` some of --only GAME, --only seed=1..9 and --only "
      "opening=OPENING. With --full, --format json or --figures DIR, it leaves nothing out.");
  chapter.add(leaders_table(report));
  chapter.add(settings_table(report, most_rows));
  return chapter;
}

}  // namespace plyscale::analysis
