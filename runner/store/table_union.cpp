#include "runner/store/table_union.hpp"

#include <algorithm>

#include "engine/error.hpp"

namespace plyscale {
namespace {

/// The number of the row with `key`, which is `row`, appended, if there is none.
template <class Key, class Row>
std::int32_t intern(std::map<Key, std::int32_t>& numbers, const std::type_identity_t<Key>& key,
                    std::vector<Row>& table, const Row& row) {
  const auto [entry, is_new] = numbers.try_emplace(key, static_cast<std::int32_t>(table.size()));
  if (is_new) table.push_back(row);
  return entry->second;
}

}  // namespace

SeatingKey Renumbering::operator()(SeatingKey key) const {
  key.game = games[key.game];
  for (std::int32_t& agent : key.agents) agent = agents[agent];
  return key;
}

PlanRow Renumbering::operator()(PlanRow pairing) const {
  pairing.game = games[pairing.game];
  for (std::int32_t& agent : pairing.agents) agent = agents[agent];
  return pairing;
}

Renumbering TableUnion::add(const Tables& more) {
  Renumbering to;
  for (const AgentRow& agent : more.agents) to.agents.push_back(add(agent));
  for (const RunRow& run : more.runs) to.runs.push_back(add(run));
  for (GameRow game : more.games) {
    if (game.anchor >= 0) game.anchor = to.agents[game.anchor];
    to.games.push_back(add(game));
  }
  for (const PlanRow& pairing : more.plan) add(to(pairing));
  return to;
}

std::int32_t TableUnion::add(const GameRow& game) {
  check_revision(game.is_exam() ? "accuracy" : game.spec, true, game.revision);
  return intern(games_, {game.spec, game.opening, game.seed, game.grader}, tables_.games, game);
}

std::int32_t TableUnion::add(const AgentRow& agent) {
  check_revision(agent.spec, false, agent.revision);
  const std::int32_t number = intern(agents_, agent.spec, tables_.agents, agent);
  if (agent.label != agent.spec) tables_.agents[number].label = agent.label;
  return number;
}

std::int32_t TableUnion::add(const PlanRow& pairing) {
  const auto [low, high] = std::ranges::minmax(pairing.agents);
  const std::int32_t number = intern(plan_, {pairing.game, low, high}, tables_.plan, pairing);
  PlanRow& row = tables_.plan[number];
  row.target = std::max(row.target, pairing.target);
  row.least = std::max(row.least, pairing.least);
  if (!pairing.stop.empty()) row.stop = pairing.stop;
  return number;
}

std::int32_t TableUnion::add(const RunRow& run) {
  const std::int32_t number = intern(runs_, run.id, tables_.runs, run);
  tables_.runs[number].end = std::max(tables_.runs[number].end, run.end);
  return number;
}

void TableUnion::check_revision(const std::string& spec, bool is_game, int revision) {
  const std::string name = spec.substr(0, spec.find('('));
  const int known = revisions_.try_emplace({is_game, name}, revision).first->second;
  if (known != revision) {
    throw BadInput(
        "revisions {} and {} of {} play differently, and cannot share a file; write to "
        "a new file, or use the version of plyscale that began this one",
        known, revision, name);
  }
}

}  // namespace plyscale
