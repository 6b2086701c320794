#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "analysis/figures/figures.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::size_t most_crossed = 99;

Figure ratings_figure(const Subject& subject) {
  const Ratings& ratings = subject.report.ratings;
  const bool grouped = ratings.groups.size() > 1;
  Figure figure{
      "ratings", "Ratings",
      "The joint fit, with 95% intervals. An arrow means that one-sided results, such as a "
      "shutout, leave no limit there."};
  std::vector<ForestRow> rows;
  std::size_t groups = 0, rank = 0;
  for (const Rating& rating : ratings.table) {
    if (grouped && rating.group == groups) rows.push_back({fmt::format("Group {}", ++groups)});
    rows.push_back({subject.label(rating.agent), rating.elo, fmt::format("{}. ", ++rank)});
  }
  figure.chart.content =
      Forest{grouped ? elo_axis("Elo against each group's anchor") : rating_axis(subject, 0), rows};
  return figure;
}

Figure cross_table_figure(const Subject& subject) {
  const std::vector<Rating>& table = subject.report.ratings.table;
  const std::size_t count = std::min(table.size(), most_crossed);
  Figure figure{"cross-table", "Cross-table",
                "Each agent's score against each other, in the order of the ratings. White cells "
                "were not played."};
  if (count < table.size()) figure.caption += fmt::format(" These are the first {}.", count);

  std::vector<std::string> labels;
  std::map<int, std::size_t> places;
  for (std::size_t i = 0; i < count; ++i) {
    labels.push_back(subject.label(table[i].agent));
    places[table[i].agent] = i;
  }
  std::vector scores(count, std::vector<Estimate>(count));
  for (const PairingReport& pairing : subject.report.pairings) {
    if (!pairing.is_rated() || !places.contains(pairing.a) || !places.contains(pairing.b)) continue;
    scores[places[pairing.a]][places[pairing.b]] = pairing.score;
    scores[places[pairing.b]][places[pairing.a]] = pairing.score_of_b;
  }
  figure.chart.content = CrossTable{labels, scores};
  return figure;
}

}  // namespace

void illustrate_ratings(const Subject& subject, Chapter& chapter) {
  if (!subject.report.ratings.table.empty()) {
    chapter.figures.push_back(ratings_figure(subject));
    chapter.figures.push_back(cross_table_figure(subject));
  }
  std::vector<ForestRow> rows;
  for (const AgentReport& entry : subject.report.agents) {
    if (entry.score) rows.push_back({subject.label(entry.agent), *entry.score});
  }
  if (rows.empty()) return;
  chapter.figures.push_back(
      {"scores", "Mean scores", "With 95% intervals.", {Forest{score_axis("mean score"), rows}}});
}

}  // namespace plyscale::analysis
