#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "analysis/chapters/chapters.hpp"
#include "analysis/figures/figures.hpp"
#include "analysis/render/render.hpp"
#include "analysis/render/room.hpp"
#include "analysis/text/escape.hpp"

namespace plyscale::analysis {
namespace {

/// A longer table starts folded.
constexpr std::size_t most_open_rows = 24;
constexpr std::size_t most_html_rows = 5000;
constexpr double screen_zoom = 1.25;
constexpr Room page_room{.chapters = 200, .examples = 10, .bytes = 15'000'000};

/// The policy forbids scripts and every request, whatever a label holds.
constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem; color: #222; background: #fff;
       font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
h2 { margin: 2.5rem 0 .2rem; border-bottom: 1px solid #ccc; }
a { color: #0072b2; }
li { margin: .3rem 0; }
.aside { margin: .2rem 0; color: #595959; }
.warning { padding: .4rem .8rem; border-left: 4px solid #e69f00; background: #fdf6e7; }
figure { margin: 2rem 0; break-inside: avoid; }
figure div { margin-top: .5rem; overflow-x: auto; }
@media screen and (max-width: 48rem) {
  figcaption::after { content: "Scroll sideways for the whole figure."; font-style: italic; }
}
@media print { svg { max-width: 100%; height: auto; } }
details { margin: 1.2rem 0; overflow-x: auto; }
summary { font-weight: bold; cursor: pointer; }
summary span { font-weight: normal; }
table { margin: .4rem 0; border-collapse: collapse; font-size: 13px;
        font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .55rem; text-align: left; }
th { border-bottom: 1px solid #222; vertical-align: bottom; }
td { max-width: 22rem; vertical-align: top; }
tbody tr:nth-child(even) { background: #f5f5f5; }
.number { text-align: right; }
td.number { white-space: nowrap; }
pre { padding: .8rem; background: #f5f5f5; white-space: pre-wrap; }
</style>
)";

std::string element(std::string_view tag, std::string_view text, std::string_view style = "") {
  if (style.empty()) return fmt::format("<{0}>{1}</{0}>", tag, markup_text(text));
  return fmt::format(R"(<{0} class="{2}">{1}</{0}>)", tag, markup_text(text), style);
}

std::string aside(std::string_view text) {
  return text.empty() ? "" : element("p", text, "aside") + '\n';
}

void write_html_table(std::string& out, const ReportTable& table) {
  const auto style = [&](std::size_t i) {
    return table.columns[i].kind == Column::text ? "" : "number";
  };
  const std::size_t rows = table.rows.size() + table.rows_left_out;
  const bool open = rows <= most_open_rows;
  out += fmt::format("<details{}><summary>{} {}</summary>\n<table><thead><tr>", open ? " open" : "",
                     markup_text(table.title),
                     open ? "" : element("span", fmt::format("({} rows)", grouped(rows))));
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    out += element("th", table.columns[i].title, style(i));
  }
  out += "</tr></thead><tbody>\n";
  for (const std::vector<Cell>& row : table.rows) {
    out += "<tr>";
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      out += element("td", row[i].text, style(i));
    }
    out += "</tr>\n";
  }
  out += "</tbody></table>\n";
  if (table.rows_left_out > 0) {
    out += aside(
        fmt::format("These are the first {}; JSON and CSV have all.", grouped(most_html_rows)));
  }
  out += aside(table.note) + "</details>\n";
}

void write_html_listing(std::string& out, const Listing& listing) {
  out += fmt::format("<details{}>{}<pre>", listing.is_open ? " open" : "",
                     element("summary", listing.title));
  for (std::string_view rest = listing.text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    out += markup_text(line) + '\n';
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  out += "</pre></details>\n";
}

void write_chapter(std::string& out, const Chapter& chapter, std::size_t number) {
  out += fmt::format("<section id=\"c{}\">\n{}\n{}", number, element("h2", chapter.title),
                     aside(chapter.subtitle));
  if (!chapter.findings.empty()) {
    out += "<ul>\n";
    for (const std::string& finding : chapter.findings) out += element("li", finding) + '\n';
    out += "</ul>\n";
  }
  for (const std::string& warning : chapter.warnings) {
    out += element("p", "Warning: " + warning, "warning") + '\n';
  }
  for (const Figure& figure : chapter.figures) {
    out += fmt::format("<figure><figcaption>{}{}</figcaption>\n<div>{}</div></figure>\n",
                       element("b", figure.title), aside(figure.caption),
                       to_svg(draw(figure.chart, page_width), figure.title, screen_zoom));
  }
  for (const ReportTable& table : chapter.tables)
    write_html_table(out, table.without(Column::in_terminal));
  for (const Listing& listing : chapter.listings) write_html_listing(out, listing);
  out += "</section>\n";
}

std::string contents_entry(const Chapter& chapter, std::size_t number) {
  return fmt::format("<li><a href=\"#c{}\">{}</a> {}</li>\n", number, markup_text(chapter.title),
                     element("span", chapter.subtitle, "aside"));
}

}  // namespace

std::string to_html(const Report& report) {
  const bool named = !report.runs.empty() && !report.runs.back().name.empty();
  const std::string title = named ? report.runs.back().name : "plyscale report";
  std::string out =
      fmt::format("{}{}\n</head>\n<body>\n{}\n{}", head, element("title", title),
                  element("h1", title), aside(report.settings.empty() ? no_matches : how_to_read));
  std::string contents, sections;
  std::size_t number = 0;
  const auto write = [&](const Chapter& chapter) {
    contents += contents_entry(chapter, number);
    write_chapter(sections, chapter, number++);
  };
  Shown shown;
  shown.settings = page_room.fill(sections, report.settings, [&](const SettingReport& setting) {
    write(illustrated_chapter({setting, report.agents, most_html_rows}));
  });
  shown.trends = page_room.fill(sections, report.trends, [&](const Trend& trend) {
    write(illustrated_chapter(trend, most_html_rows));
  });
  if (!report.runs.empty()) write(provenance_chapter(report.runs));
  if (const auto overall = illustrated_overview(report, most_html_rows))
    write_chapter(out, *overall, number++);
  if (!shown.is_all_of(report))
    write_chapter(out, summary_chapter(report, shown, most_html_rows), number);
  if (report.settings.size() > 1) out += "<nav><ul>\n" + contents + "</ul></nav>\n";
  return std::move(out) + sections + "</body>\n</html>\n";
}

}  // namespace plyscale::analysis
