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

/// Writes the files of chapters, as far as the options want them.
class ArtifactWriter {
 public:
  ArtifactWriter(const FigureOptions& options, const std::function<void(const Artifact&)>& sink)
      : options_(options), sink_(sink) {}

  void write(const Chapter& chapter) {
    // No slug has an underscore, so the names of two chapters' files cannot meet.
    prefix_ = chapters_.take(slug_of(chapter.name)) + '_';
    const auto figures = file_stems(chapter.figures), tables = file_stems(chapter.tables);
    for (std::size_t nth = 0; const Figure& figure : chapter.figures) {
      const std::string& stem = figures[nth++];
      const auto canvas = [&] { return draw(figure.chart, options_.width); };
      offer(stem, "svg", [&] { return to_svg(canvas(), figure.title); });
      offer(stem, "pdf", [&] { return to_pdf(canvas()); });
      offer(stem, "png", [&] { return to_png(canvas()); });
    }
    for (std::size_t nth = 0; const ReportTable& table : chapter.tables) {
      offer(tables[nth], "csv", [&] { return csv_of(with_chosen_columns(table)); });
      offer(tables[nth++], "tex", [&] { return latex_of(with_chosen_columns(table)); });
    }
  }

  std::vector<std::string> complaints() const {
    std::vector<std::string> found;
    const auto check = [&](const std::vector<std::string>& wishes, std::string_view lack,
                           const std::set<std::string>& known) {
      for (const std::string& wish : wishes) {
        if (granted_.contains(&wish)) continue;
        found.push_back(fmt::format("{} \"{}\"; there are {}", lack, printable(wish),
                                    listed({known.begin(), known.end()}, 60)));
      }
    };
    check(options_.picks, "no figure or table is called", stems_);
    check(options_.columns, "no chosen table has a column", titles_);
    return found;
  }

 private:
  void offer(const std::string& stem, const std::string& extension, auto&& content) {
    stems_.insert(stem);
    const std::string own = stem + '.' + extension;
    bool is_picked = options_.picks.empty();
    for (const std::string& pick : options_.picks) {
      for (const std::string& name : {stem, own, prefix_ + stem, prefix_ + own}) {
        if (::fnmatch(pick.c_str(), name.c_str(), FNM_CASEFOLD) != 0) continue;
        granted_.insert(&pick);
        is_picked = true;
      }
    }
    if (is_picked) sink_({prefix_ + own, content()});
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
  const std::function<void(const Artifact&)>& sink_;
  UniqueNames chapters_;
  std::string prefix_;
  std::set<const std::string*> granted_;  ///< The picks and columns that have fitted something.
  std::set<std::string> stems_, titles_;  ///< What there was to choose from.
};

}  // namespace

std::vector<std::string> write_figures(const Report& report, const FigureOptions& options,
                                       const std::function<void(const Artifact&)>& sink) {
  ArtifactWriter writer(options, sink);
  for (const SettingReport& setting : report.settings)
    writer.write(illustrated_chapter({setting, report.agents}));
  for (const Trend& trend : report.trends) writer.write(illustrated_chapter(trend, all_rows));
  if (!report.runs.empty()) writer.write(provenance_chapter(report.runs));
  if (const auto overall = illustrated_overview(report, all_rows)) writer.write(*overall);
  return writer.complaints();
}

}  // namespace plyscale::analysis
