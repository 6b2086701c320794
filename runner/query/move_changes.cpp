#include "runner/query/move_changes.hpp"

#include <algorithm>

#include "analysis/math/sample.hpp"
#include "analysis/tally/openings.hpp"
#include "engine/agents/team.hpp"
#include "engine/base/error.hpp"
#include "runner/query/replayer.hpp"
#include "runner/store/results_reader.hpp"
#include "runner/system/cpus.hpp"

namespace plyscale {
namespace {

struct SampledPosition {
  std::uint64_t index = 0;  ///< Of its match.
  std::string line;
};

/// After the opening, at a random ply. Absent if the mover has no choice there.
std::optional<std::string> position_in(std::string_view moves, std::uint64_t index,
                                       const Setting& setting, Position& position, Random& random) {
  setting.opening().set_up(position, setting.identity(), index);
  const std::vector<std::string_view> plies = plies_of(moves.substr(position.record().size()));
  if (plies.empty()) return std::nullopt;
  for (const std::string_view ply : std::span(plies).first(random.below(length_of(plies))))
    play_line(position, ply);
  if (position.move_count(position.first_mover()) < 2) return std::nullopt;
  return position.record();
}

/// From matches that are spread evenly over `entries`, which are of one setting.
std::vector<SampledPosition> sample_positions(const Results& results,
                                              const std::vector<const Results::Entry*>& entries,
                                              const Setting& setting, std::uint64_t wanted) {
  std::uint64_t total = 0;
  for (const Results::Entry* entry : entries) total += entry->second.matches;
  std::vector<SampledPosition> sample;
  const auto position = setting.rules().start();
  Random random(setting.identity());
  ResultsReader reader(results, entries, Moves::read);
  wanted = std::min(wanted, total);
  // Selection sampling, as Knuth gives it.
  while (const MatchBlock* block = reader.next()) {
    for (std::size_t row = 0; row < block->rows.size(); ++row) {
      if (random.next() % total-- >= wanted) continue;
      --wanted;
      const std::uint64_t index = block->first + row;
      if (auto line = position_in(block->rows.moves_of(row), index, setting, *position, random))
        sample.push_back({index, std::move(*line)});
    }
  }
  return sample;
}

std::vector<int> moves_of(const Spec& agent, const std::vector<SampledPosition>& sample,
                          const Setting& setting, const Catalog& catalog, Team& team) {
  std::vector<int> moves(sample.size());
  team.for_each(team.size(), [&](int task) {
    const auto player = player_for(catalog, setting, agent);
    const auto position = setting.rules().start();
    for (std::size_t nth = task; nth < sample.size(); nth += team.size()) {
      position->restart();
      play_line(*position, sample[nth].line);
      const int seat = position->first_mover();
      player->begin_match({.seat = seat, .match = nth, .record = position->record()});
      moves[nth] = player->decide(*position, {seat, derive(setting.identity(), nth), {}}).move;
    }
  });
  return moves;
}

/// Positions from one opening are not independent.
analysis::MoveChanges::Step step_between(const std::vector<int>& before,
                                         const std::vector<int>& after,
                                         const std::vector<SampledPosition>& sample) {
  analysis::MoveChanges::Step step;
  analysis::ClusteredMean mean;
  for (std::size_t nth = 0; nth < sample.size(); ++nth) {
    const bool differs = before[nth] != after[nth];
    step.changes += differs ? 1 : 0;
    mean.add(sample[nth].index % analysis::most_clusters, differs ? 1 : 0, 1, 1);
  }
  step.share = analysis::mean_score(mean.sample(0));
  return step;
}

void add_changes_in(analysis::SettingReport& report, int game,
                    const std::vector<SampledPosition>& sample, Replayer& replayer,
                    const Notices& notices) {
  Team team(usable_cpu_count());
  for (std::size_t row = 0; row < report.scaling.families.size() && !sample.empty(); ++row) {
    const analysis::Family& family = report.scaling.families[row];
    if (!family.is_budget) continue;
    std::vector<Spec> agents;
    try {
      for (const analysis::Member& member : family.members)
        agents.push_back(replayer.agent(member.agent, game));
    } catch (const BadInput& cause) {
      notices.warn(
          fmt::format("--changes leaves out {}, because of {}", family.name, cause.what()));
      continue;
    }
    analysis::MoveChanges changes{row, sample.size()};
    std::vector<int> before;
    for (std::size_t nth = 0; nth < agents.size(); ++nth) {
      std::vector<int> moves =
          moves_of(agents[nth], sample, replayer.setting(game), replayer.catalog(), team);
      if (nth > 0) {
        auto& step = changes.steps.emplace_back(step_between(before, moves, sample));
        step.from = family.members[nth - 1].x;
        step.to = family.members[nth].x;
      }
      before = std::move(moves);
    }
    report.changes.push_back(std::move(changes));
  }
}

}  // namespace

void add_move_changes(analysis::Report& report, std::uint64_t positions, const Results& results,
                      const std::vector<const Results::Entry*>& entries, const Catalog& catalog,
                      const Notices& notices) {
  Replayer replayer(catalog, results);
  bool has_family = false;
  for (analysis::SettingReport& found : report.settings) {
    if (std::ranges::none_of(found.scaling.families, &analysis::Family::is_budget)) continue;
    has_family = true;
    const analysis::Setting& setting = found.setting;
    std::vector<const Results::Entry*> own = entries;
    std::erase_if(own, [&](const Results::Entry* entry) {
      const GameRow& game = results.tables().games[entry->first.game];
      return game.kind() != TaskKind::match ||
             game.setting() !=
                 std::tie(setting.game.text, setting.opening, setting.seed, setting.adjudicate);
    });
    const int game = own.front()->first.game;
    add_changes_in(found, game, sample_positions(results, own, replayer.setting(game), positions),
                   replayer, notices);
  }
  if (!has_family)
    notices.warn(
        "--changes needs agents that differ only in a budget, such as alphabeta(depth=1..8)");
}

}  // namespace plyscale
