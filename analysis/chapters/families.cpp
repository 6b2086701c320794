#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "analysis/chapters/chapters.hpp"

namespace plyscale::analysis {
namespace {

/// This many families get a sentence. With more, the terminal has one summary for their tables.
constexpr std::size_t most_detailed = 6;

std::string unit_of(const Family& family) { return unit_name(family.parameter, family.scale); }

std::string returns_word(const Family& family) {
  if (family.members.size() < 3) return "";
  if (family.diminishes()) return "diminish";
  return family.bend.above(0) ? "increase" : "unclear";
}

std::string returns_sentence(const Family& family) {
  if (family.members.size() < 3 || !family.slope.above(0)) return "";
  if (family.bend.above(0)) return " Returns increase.";
  if (!family.diminishes()) return " Returns are not shown to diminish.";
  if (!family.shape || !family.shape->saturates) return " Returns diminish.";
  return fmt::format(
      " Returns diminish: a saturating curve fits better than a line, and has {} left to gain.",
      spelled(family.shape->headroom, elo_text, " Elo"));
}

std::string growth_sentence(const Family& family) {
  std::string text =
      fmt::format("{} from {} to {}: each {} is worth {}.{}", family.name,
                  exact(family.members.front().x), exact(family.members.back().x), unit_of(family),
                  spelled(family.slope, elo_text, " Elo"), returns_sentence(family));
  if (family.branching.value) {
    text += fmt::format(" A ply multiplies the nodes by {}.", spelled(family.branching, rounded));
  }
  std::vector<std::string> setbacks;
  setbacks.reserve(family.setbacks.size());
  for (const Step& step : family.setbacks) {
    setbacks.push_back(fmt::format("at {} than at {}", exact(step.to), exact(step.from)));
  }
  if (!setbacks.empty()) text += fmt::format(" It is significantly weaker {}.", listed(setbacks));
  return text;
}

std::string values_text(const std::vector<double>& values, std::size_t most) {
  std::vector<std::string> texts(values.size());
  std::ranges::transform(values, texts.begin(), exact);
  return listed(texts, most);
}

std::string peak_sentence(const Family& family) {
  const Peak& peak = *family.peak;
  const bool at_end = peak.best == family.members.front().x || peak.best == family.members.back().x;
  return fmt::format(
      "{} rates highest at {} = {}{}; {}.", family.name, family.parameter, exact(peak.best),
      at_end && family.members.size() > 2 ? ", the end of the range" : "",
      peak.as_good.empty() ? "no other value is as good"
                           : values_text(peak.as_good, 6) + " cannot be told from it");
}

std::vector<const Family*> largest(const std::vector<Family>& families) {
  std::vector<const Family*> chosen;
  chosen.reserve(families.size());
  for (const Family& family : families) chosen.push_back(&family);
  std::ranges::sort(chosen, {},
                    [](const Family* f) { return std::tuple(-std::ssize(f->members), f); });
  chosen.resize(std::min(chosen.size(), most_detailed));
  return chosen;
}

Table members_table(const Family& family) {
  Table table{.name = "scaling-" + family.name,
              .title = "Scaling of " + family.name,
              .columns = {{family.parameter, Column::number},
                          {"Elo", Column::estimate},
                          {"Gain", Column::estimate},
                          {"Gain per " + unit_of(family), Column::estimate, Column::in_files},
                          {"Time/move", Column::number},
                          {"Nodes/move", Column::number},
                          {"Depth", Column::number}}};
  for (std::size_t i = 0; i < family.members.size(); ++i) {
    const auto& [agent, x, elo, effort] = family.members[i];
    const Step step = i > 0 ? family.steps[i - 1] : Step{};
    const bool depth_is_news = family.parameter != "depth";
    table.rows.push_back({number_cell(x, exact), estimate_cell(elo, elo_text),
                          estimate_cell(step.gain, elo_text),
                          estimate_cell(step.gain_per_unit, elo_text),
                          number_cell(effort.seconds_per_move(), duration),
                          number_cell(effort.nodes_per_move(), rounded),
                          depth_is_news ? number_cell(effort.mean_depth(), rounded) : Cell{}});
  }
  return table;
}

Table laws_table(const std::vector<Family>& families) {
  Table table{.name = "scaling-laws",
              .title = "Scaling laws",
              .columns = {{"Family"},
                          {"From", Column::number},
                          {"To", Column::number},
                          {"Unit"},
                          {"Elo per unit", Column::estimate},
                          {"Returns"},
                          {"Elo per doubling of time", Column::estimate, Column::in_files},
                          {"Branching factor", Column::estimate, Column::in_files}},
              .in_terminal = families.size() > most_detailed};
  for (const Family& family : families) {
    if (family.is_tuned()) continue;
    table.rows.push_back({text_cell(family.name), number_cell(family.members.front().x, exact),
                          number_cell(family.members.back().x, exact), text_cell(unit_of(family)),
                          estimate_cell(family.slope, elo_text), text_cell(returns_word(family)),
                          estimate_cell(family.slope_in_time, elo_text),
                          estimate_cell(family.branching, rounded)});
  }
  return table;
}

Table shapes_table(const std::vector<Family>& families) {
  Table table{.name = "scaling-fits",
              .title = "A line against a saturating curve",
              .note = "Headroom is the Elo that the curve has yet to gain after the last member.",
              .columns = {{"Family"},
                          {"Members", Column::number},
                          {"Chi-square of line", Column::number},
                          {"Chi-square of curve", Column::number},
                          {"Choice"},
                          {"Headroom", Column::estimate}},
              .in_terminal = false};
  for (const Family& family : families) {
    if (!family.shape || family.is_tuned()) continue;
    const Shape& shape = *family.shape;
    table.rows.push_back({text_cell(family.name), count_cell(family.members.size()),
                          number_cell(shape.linear_chi_square, rounded),
                          number_cell(shape.saturating_chi_square, rounded),
                          text_cell(shape.saturates ? "curve" : "line"),
                          estimate_cell(shape.headroom, elo_text)});
  }
  return table;
}

Table peaks_table(const std::vector<Family>& families) {
  Table table{.name = "best-values",
              .title = "Best values",
              .columns = {{"Family"}, {"Best", Column::number}, {"Cannot be told from it"}},
              .in_terminal = families.size() > most_detailed};
  for (const Family& family : families) {
    if (!family.is_tuned()) continue;
    const std::vector<double>& as_good = family.peak->as_good;
    table.rows.push_back(
        {text_cell(family.name), number_cell(family.peak->best, exact),
         text_cell(as_good.empty() ? "none" : values_text(as_good, as_good.size()))});
  }
  return table;
}

}  // namespace

void describe_families(const Subject& subject, Chapter& chapter) {
  const std::vector<Family>& families = subject.report.scaling.families;
  const bool detailed = families.size() <= most_detailed;
  chapter.add(laws_table(families));
  chapter.add(shapes_table(families));
  chapter.add(peaks_table(families));
  for (const Family* family : largest(families)) {
    chapter.findings.push_back(family->is_tuned() ? peak_sentence(*family)
                                                  : growth_sentence(*family));
  }
  for (const Family& family : families) {
    Table table = members_table(family);
    table.in_terminal = detailed && family.members.size() > 2;
    chapter.add(std::move(table));
  }
}

}  // namespace plyscale::analysis
