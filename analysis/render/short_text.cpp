// The report in a screen or two. It gives up detail, step by step, until it fits.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "analysis/chapters/chapters.hpp"
#include "analysis/render/render.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::ptrdiff_t most_lines = 100;
constexpr std::size_t most_chapters = 16;
constexpr std::size_t all = SIZE_MAX;

constexpr std::string_view pointer =
    "This is the short report. With `plyscale report`, --full gives all, and --only GAME a part.\n";

/// How much a chapter keeps.
struct Detail {
  std::size_t findings = all;
  std::size_t warnings = all;
  std::size_t tables = all;
  std::size_t rows = all;
  bool has_listings = true;
};

constexpr Detail of_overall{.findings = 8, .warnings = 4, .tables = 2, .rows = 10};
constexpr Detail of_summary{.findings = 0, .warnings = 6, .tables = 2, .rows = 10};

constexpr std::array<Detail, 11> steps{{{.rows = 24},
                                        {.tables = 3, .rows = 24},
                                        {.tables = 1, .rows = 40},
                                        {.tables = 1, .rows = 12},
                                        {.tables = 0},
                                        {all, all, 1, 12, false},
                                        {all, all, 0, 0, false},
                                        {6, 6, 0, 0, false},
                                        {3, 0, 0, 0, false},
                                        {2, 0, 0, 0, false},
                                        {1, 0, 0, 0, false}}};

std::string abridged(Chapter chapter, const Detail& detail) {
  chapter.findings.resize(std::min(chapter.findings.size(), detail.findings));
  if (const std::size_t count = chapter.warnings.size(); count > detail.warnings) {
    chapter.warnings.resize(detail.warnings);
    if (detail.warnings > 0)
      chapter.warnings.push_back(
          fmt::format("The full report has {} more.", count - detail.warnings));
  }
  std::erase_if(chapter.tables, [](const ReportTable& table) { return !table.in_terminal; });
  chapter.tables.resize(std::min(chapter.tables.size(), detail.tables));
  for (ReportTable& table : chapter.tables) table.cut_to(detail.rows);
  if (!detail.has_listings) chapter.listings.clear();
  return text_of(chapter);
}

/// Leaves room for the two last lines.
bool fits(const std::string& text) { return std::ranges::count(text, '\n') <= most_lines - 2; }

}  // namespace

std::string to_text(const Report& report) {
  if (report.settings.empty()) return to_full_text(report);
  const std::string last_line = fmt::format("{}\n", how_to_read);
  const auto finished = [&](const std::string& text) {
    return text + std::string(pointer) + last_line;
  };
  std::vector<Chapter> chapters;
  if (report.settings.size() + report.trends.size() <= most_chapters)
    chapters = chapters_of(report, most_lines);
  const Chapter overall = report.overall ? overall_chapter(report, most_lines) : Chapter{};
  const auto text_with = [&](const Detail& first, const Detail& rest) {
    std::string text = report.overall ? abridged(overall, first) : "";
    for (const Chapter& chapter : chapters) text += abridged(chapter, rest);
    if (rest.warnings > 0 || chapters.empty()) return text;
    const Chapter gathered{.title = "Warnings", .warnings = gathered_warnings(report)};
    return gathered.warnings.empty() ? text : text + abridged(gathered, of_summary);
  };

  if (!chapters.empty()) {
    if (const std::string text = text_with({}, {}); fits(text)) return text + last_line;
    for (const Detail& detail : steps) {
      if (const std::string text = text_with(of_overall, detail); fits(text)) return finished(text);
    }
  }
  chapters.clear();
  std::string text =
      text_with(of_overall, {}) + abridged(summary_chapter(report, {}, most_lines), of_summary);
  while (!fits(text)) text.erase(text.rfind('\n', text.size() - 2) + 1);
  return finished(text);
}

}  // namespace plyscale::analysis
