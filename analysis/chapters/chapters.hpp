// What the report says, in words and tables.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/document/document.hpp"
#include "analysis/findings/report.hpp"

namespace plyscale::analysis {

inline constexpr std::string_view how_to_read =
    "Intervals are at 95%, over openings or positions. A ? is a limit that the data cannot give.";

inline constexpr std::string_view no_matches = "No matches have been stored.";

/// A chapter for each setting and then for each trend, in the report's order.
std::vector<Chapter> chapters_of(const Report& report, std::size_t most_rows);

/// The report has an `overall`.
Chapter overall_chapter(const Report& report, std::size_t most_rows);

Chapter trend_chapter(const Trend& trend, std::size_t most_rows);
Chapter provenance_chapter(const std::vector<Run>& runs);

/// How many of a report's settings and trends have their chapters, from the first on.
struct Shown {
  std::size_t settings = 0;
  std::size_t trends = 0;

  bool is_all_of(const Report& report) const {
    return settings == report.settings.size() && trends == report.trends.size();
  }
};

/// The first warning of each kind, with the number of settings that have one.
std::vector<std::string> gathered_warnings(const Report& report);

/// Covers all settings in brief, and says what is not shown and how to get it.
Chapter summary_chapter(const Report& report, Shown shown, std::size_t most_rows);

/// `ply`, `doubling`, or `+1 in c`
std::string unit_name(const std::string& parameter, Scale scale);

/// The setting that a chapter is about.
struct Subject {
  const SettingReport& report;
  const std::vector<Agent>& agents;
  std::size_t most_rows = all_rows;  ///< Later rows of a table need not be written.

  const std::string& label(int agent) const { return agents[agent].label; }

  /// The labels of the first few, and a count of the rest.
  std::string names(const std::vector<int>& rows) const { return listed(labels(agents, rows), 6); }

  /// Follows a sentence that puts one agent first. Empty if it has no rivals.
  std::string rivals_sentence(const std::vector<int>& rivals) const {
    return rivals.empty() ? "" : " It cannot be told from " + names(rivals) + '.';
  }
};

Chapter setting_chapter(const Subject& subject);

std::string accuracy_title(const Subject& subject, const Accuracy& accuracy);

// The topics of a setting's chapter. Each adds its findings and tables, if it has any.
void describe_ratings(const Subject& subject, Chapter& chapter);
void describe_training(const Subject& subject, Chapter& chapter);
void describe_families(const Subject& subject, Chapter& chapter);
void describe_comparisons(const Subject& subject, Chapter& chapter);
void describe_frontier(const Subject& subject, Chapter& chapter);
void describe_accuracy(const Subject& subject, Chapter& chapter);
void describe_moves(const Subject& subject, Chapter& chapter);
void describe_pairings(const Subject& subject, Chapter& chapter);
void describe_stops(const Subject& subject, Chapter& chapter);
void describe_faults(const Subject& subject, Chapter& chapter);
void describe_game(const Subject& subject, Chapter& chapter);

}  // namespace plyscale::analysis
