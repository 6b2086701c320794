#include "runner/run/bench.hpp"

#include <algorithm>
#include <map>

#include "engine/base/error.hpp"
#include "runner/cluster/rank_list.hpp"

namespace plyscale {
namespace {

constexpr double seconds_per_row = 0.1;

/// A probe is too small to show a search's speed.
std::string spec_to_measure(const AgentKind& kind, const Rules& rules) {
  // Four plies of Go or Hex would take minutes.
  const bool is_wide = rules.start()->move_count(0) > 40;
  const std::map<std::string, std::string> larger{
      {"minimax", is_wide ? "minimax(depth=2)" : "minimax(depth=4)"},
      {"alphabeta", "alphabeta(nodes=100000)"},
      {"montecarlo", "montecarlo(simulations=10000)"},
      {"genetic", "genetic(depth=8,generations=20)"},
      {"sampled-minimax", "sampled-minimax(turns=2)"},
      {"longest-turn", "longest-turn"},
      {"puct", "puct(simulations=1000)"},
      {"uct", "uct(simulations=10000)"}};
  const auto found = larger.find(kind.declaration.name);
  return found == larger.end() ? kind.probe : found->second;
}

bool can_play(const Spec& agent, const Rules& rules, const Catalog& catalog) {
  try {
    return catalog.make_player(agent, rules) != nullptr;
  } catch (const BadInput&) {
    return false;
  }
}

/// Self-play for each agent that has a probe, in each game that needs no parameter.
Tables all_pairings(const Catalog& catalog) {
  Tables tables;
  for (const GameKind& kind : catalog.games()) {
    const auto& parameters = kind.declaration.parameters;
    if (std::ranges::count(parameters, Parameter::Need::required, &Parameter::need) > 0) continue;
    const Spec game = catalog.game(kind.declaration.name);
    const auto rules = catalog.make_rules(game);
    const auto row = static_cast<std::int32_t>(tables.games.size());
    tables.games.push_back(game_row(catalog, game, *rules, Opening()));
    for (const AgentKind& agent_kind : catalog.agents()) {
      if (agent_kind.probe.empty()) continue;
      const Spec agent = catalog.agent(spec_to_measure(agent_kind, *rules));
      if (!can_play(agent, *rules, catalog)) continue;
      const auto agent_place = static_cast<std::int32_t>(tables.agents.size());
      tables.agents.push_back(agent_row(catalog, agent));
      tables.plan.push_back({row, {agent_place, agent_place}});
    }
  }
  return tables;
}

Throughput measure(const Setting& setting, const Spec& agent, const Catalog& catalog) {
  const auto player = catalog.make_player(agent, setting.rules());
  const auto position = setting.rules().start();
  const std::stop_token never;
  std::vector<int> choices(position->seats());
  Random seeds(0);
  double moves = 0;
  double nodes = 0;
  const Stopwatch stopwatch;
  for (; stopwatch.seconds() < seconds_per_row; position->restart()) {
    player->begin_match({});
    // A search's game may be too long for the time, and an instant agent's move too short to time.
    for (; !position->over() && (player->is_instant() || stopwatch.seconds() < seconds_per_row);
         ++moves) {
      const int seat = position->first_mover();
      const Decision decision = player->decide(*position, {seat, seeds.next(), never});
      nodes += static_cast<double>(decision.nodes);
      choices[seat] = decision.move;
      position->play(choices);
    }
  }
  const double seconds = stopwatch.seconds();
  return {setting.game().text(), agent.text(), moves / seconds, nodes / seconds};
}

}  // namespace

std::uint64_t run_bench(RankMonitor& monitor, const Catalog& catalog,
                        const std::function<void(const Throughput&)>& take) {
  const Tables tables = all_pairings(catalog);
  const LoadedPlan plan(catalog, tables);
  RankList(monitor.roll_call(plan), 0).check_signatures();
  for (const PlanRow& pairing : tables.plan) {
    monitor.pulse();
    take(measure(plan.setting(pairing.game), plan.agent(pairing.agents[0]), catalog));
  }
  return plan.signature();
}

}  // namespace plyscale
