#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fnmatch.h>

#include "analysis/figures/figures.hpp"
#include "analysis/render/render.hpp"
#include "analysis/render/table_files.hpp"
#include "analysis/text/unicode.hpp"

namespace plyscale::analysis {
namespace {

/// Lower-case letters and digits, with one hyphen for anything between them.
std::string slug_of(std::string_view name, std::size_t longest = 60) {
  std::string slug;
  for (const char c : name) {
    const char lower = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    if ((lower >= 'a' && lower <= 'z') || (c >= '0' && c <= '9')) {
      slug += lower;
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  slug.resize(std::min(slug.size(), longest));
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? "unnamed" : slug;
}

/// Hands out each name once, and numbers the later requests for it.
class UniqueNames {
 public:
  std::string take(const std::string& wanted) {
    std::string name = wanted;
    while (!taken_.insert(name).second) name = fmt::format("{}-{}", wanted, ++repeats_[wanted] + 1);
    return name;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> repeats_;
};

/// A name for each of a chapter's figures or tables. Those that differ only beyond the usual cut
/// keep more of their length, since a number after the cut would pass for a parameter's value.
template <class Item>
std::vector<std::string> file_stems(const std::vector<Item>& items) {
  constexpr std::size_t longest = 170;
  std::map<std::string, int> uses;
  for (const Item& item : items) ++uses[slug_of(item.name)];
  UniqueNames names;
  std::vector<std::string> stems;
  stems.reserve(items.size());
  for (const Item& item : items) {
    const std::string brief = slug_of(item.name);
    stems.push_back(names.take(uses[brief] == 1 ? brief : slug_of(item.name, longest)));
  }
  return stems;
}

/// Writes the files of chapters, as far as the options want them. Without a sink it makes none.
class ArtifactWriter {
 public:
  ArtifactWriter(const FigureOptions& options, ArtifactSink sink)
      : options_(options), sink_(std::move(sink)) {}

  void write(const Report& report) {
    for (const SettingReport& setting : report.settings)
      write(illustrated_chapter({setting, report.agents}));
    for (const Trend& trend : report.trends) write(illustrated_chapter(trend, all_rows));
    if (!report.runs.empty()) write(provenance_chapter(report.runs));
    if (const auto overall = illustrated_overview(report, all_rows)) write(*overall);
  }

  /// About the first pick or column that has fitted nothing. Empty if there is none.
  std::string complaint() const {
    const auto all = [](const std::set<std::string>& names) {
      return listed({names.begin(), names.end()}, 60);
    };
    for (const std::string& pick : options_.picks) {
      if (granted_.contains(&pick)) continue;
      return fmt::format(
          "--pick: these results give no file \"{}\". They give {}, as svg, pdf and png, or as csv "
          "and tex",
          printable(pick), all(stems_));
    }
    for (const std::string& column : options_.columns) {
      if (granted_.contains(&column)) continue;
      if (titles_.empty()) return "--columns: no table was picked";
      return fmt::format("--columns: no chosen table has \"{}\"; they have {}", printable(column),
                         all(titles_));
    }
    return "";
  }

 private:
  void write(const Chapter& chapter) {
    // No slug has an underscore, so the names of two chapters' files cannot meet.
    prefix_ = chapters_.take(slug_of(chapter.name)) + '_';
    const auto figures = file_stems(chapter.figures), tables = file_stems(chapter.tables);
    for (std::size_t nth = 0; nth < figures.size(); ++nth)
      write(chapter.figures[nth], figures[nth]);
    for (std::size_t nth = 0; nth < tables.size(); ++nth) write(chapter.tables[nth], tables[nth]);
  }

  /// `name` is that of the figure or table. Its `stem` may have a number after that.
  bool is_wanted(const std::string& name, const std::string& stem, const std::string& extension) {
    stems_.insert(stem);
    bool is_picked = options_.picks.empty();
    for (const std::string& pick : options_.picks) {
      for (const std::string& form :
           {stem, slug_of(name), prefix_ + stem, prefix_ + slug_of(name)}) {
        const auto fits = [&](const std::string& text) {
          return ::fnmatch(pick.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
        };
        if (!fits(form) && !fits(fmt::format("{}.{}", form, extension))) continue;
        granted_.insert(&pick);
        is_picked = true;
      }
    }
    return is_picked;
  }

  void write(const Figure& figure, const std::string& stem) {
    for (const std::string extension : {"svg", "pdf", "png"}) {
      if (!is_wanted(figure.name, stem, extension) || !sink_) continue;
      const Canvas canvas = draw(figure.chart, options_.width);
      sink_({fmt::format("{}{}.{}", prefix_, stem, extension),
             extension == "svg"   ? to_svg(canvas, figure.title)
             : extension == "pdf" ? to_pdf(canvas)
                                  : to_png(canvas)});
    }
  }

  void write(const ReportTable& whole, const std::string& stem) {
    for (const std::string extension : {"csv", "tex"}) {
      if (!is_wanted(whole.name, stem, extension)) continue;
      const ReportTable table = with_chosen_columns(whole);
      if (sink_)
        sink_({fmt::format("{}{}.{}", prefix_, stem, extension),
               extension == "csv" ? csv_of(table) : latex_of(table)});
    }
  }

  ReportTable with_chosen_columns(const ReportTable& whole) {
    const auto key_of = [](const std::string& title) {
      return title == "#" ? "rank" : slug_of(title);
    };
    ReportTable table = whole.without(Column::in_terminal);
    ReportTable chosen{.title = table.title,
                       .rows = std::vector<std::vector<Cell>>(table.rows.size())};
    for (const Column& column : table.columns) titles_.insert(key_of(column.title));
    for (const std::string& wish : options_.columns) {
      for (std::size_t nth = 0; nth < table.columns.size(); ++nth) {
        if (key_of(table.columns[nth].title) != key_of(wish)) continue;
        granted_.insert(&wish);
        chosen.columns.push_back(table.columns[nth]);
        for (std::size_t row = 0; row < table.rows.size(); ++row)
          chosen.rows[row].push_back(table.rows[row][nth]);
      }
    }
    return chosen.columns.empty() ? table : chosen;
  }

  const FigureOptions& options_;
  ArtifactSink sink_;
  UniqueNames chapters_;
  std::string prefix_;
  std::set<const std::string*> granted_;  ///< The picks and columns that have fitted something.
  std::set<std::string> stems_, titles_;  ///< What there was to choose from.
};

}  // namespace

std::string complaint_about(const FigureOptions& options, const Report& report) {
  if (options.picks.empty() && options.columns.empty()) return "";
  ArtifactWriter trial(options, {});
  trial.write(report);
  return trial.complaint();
}

void write_figures(const Report& report, const FigureOptions& options, const ArtifactSink& sink) {
  ArtifactWriter(options, sink).write(report);
}

}  // namespace plyscale::analysis
