#include "runner/job/loaded_plan.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/core/signature.hpp"
#include "engine/learn/evaluations.hpp"
#include "runner/job/inputs.hpp"
#include "runner/remote/programs.hpp"

namespace plyscale {
namespace {

std::string parameters_of(const Spec& spec) {
  auto object = nlohmann::json::object();
  for (const auto& [key, value, type] : spec.flat_arguments()) {
    const bool is_text = type == Parameter::Type::text || type == Parameter::Type::choice;
    object[key] = is_text ? nlohmann::json(value) : nlohmann::json::parse(value);
  }
  return object.dump();
}

}  // namespace

GameRow game_row(const Catalog& catalog, const Spec& game, const Rules& rules,
                 const Opening& opening) {
  const RuleSheet sheet = game.sheet() == nullptr ? RuleSheet() : *game.sheet();
  return {.spec = game.text(),
          .opening = opening.text(),
          .revision = catalog.game_kind(game.name()).declaration.revision,
          .parameters = parameters_of(game),
          .seats = rules.seats(),
          .book = opening.book(),
          .rules = sheet.text,
          .title = sheet.title};
}

AgentRow agent_row(const Catalog& catalog, const Spec& agent) {
  return {agent.text(), agent.text(), catalog.agent_kind(agent.name()).declaration.revision,
          parameters_of(agent)};
}

Spec game_of(const Catalog& catalog, const GameRow& row) {
  if (row.rules.empty()) return catalog.game(row.spec);
  Spec game = Spec::of_sheet(row.spec.substr(0, row.spec.find('(')), {row.title, row.rules});
  if (game.text() != row.spec) throw BadInput("the stored rules are not those of {}", row.spec);
  return game;
}

Setting setting_of(const Catalog& catalog, const GameRow& row) {
  const Spec game = game_of(catalog, row);
  return {game, catalog.make_rules(game),
          std::make_shared<Opening>(Opening::restore(row.opening, row.book)), row.seed};
}

LoadedPlan::LoadedPlan(const Catalog& catalog, const Tables& tables, const fs::path& folder)
    : catalog_(with_programs_in(folder, catalog)), tables_(tables), folder_(folder) {
  for (const GameRow& row : tables.games) settings_.push_back(setting_of(catalog, row));
  for (const AgentRow& row : tables.agents) agents_.push_back(catalog.agent(row.spec));
}

int LoadedPlan::widest_timed_agent() const {
  int widest = 0;
  for (const Spec& agent : agents_)
    widest = std::max(widest, plays_on_a_clock(agent) ? width_of(agent) : 0);
  return widest;
}

bool LoadedPlan::has_outside_agent(const PlanRow& pairing) const {
  return std::ranges::any_of(pairing.agents,
                             [&](int row) { return agents_[row].mind() == Mind::outside; });
}

std::vector<Spec> LoadedPlan::learned_evaluations(const PlanRow& pairing) const {
  std::vector<Spec> found;
  const auto add = [&](const Spec& agent) {
    if (const Spec* evaluation = learning::learned_evaluation_of(agent))
      found.push_back(*evaluation);
  };
  for (const int agent : pairing.agents) add(agents_[agent]);
  const GameRow& row = tables_.games[pairing.game];
  if (const std::optional<Spec> assistant = task_of(row).assistant(catalog_, row)) add(*assistant);
  return found;
}

std::unique_ptr<TaskRunner> LoadedPlan::runner(const SeatingKey& key) const {
  std::vector<Spec> seated;
  seated.reserve(key.agents.size());
  for (const int agent : key.agents) seated.push_back(agents_[agent]);
  const GameRow& row = tables_.games[key.game];
  return task_of(row).runner(catalog_, row, settings_[key.game], seated);
}

int LoadedPlan::width(const PlanRow& pairing) const {
  const GameRow& row = tables_.games[pairing.game];
  const std::optional<Spec> assistant = task_of(row).assistant(catalog_, row);
  return std::max({width_of(agents_[pairing.agents[0]]), width_of(agents_[pairing.agents[1]]),
                   assistant ? width_of(*assistant) : 1});
}

std::vector<Cost> LoadedPlan::guess_costs(std::span<const PlanRow> pairings) const {
  std::map<std::string, GameSize> sizes;
  std::vector<Cost> costs;
  for (const PlanRow& pairing : pairings) {
    const Setting& setting = settings_[pairing.game];
    const auto [size, is_new] = sizes.try_emplace(setting.game().text());
    if (is_new) size->second = size_of(setting.rules());
    const GameRow& row = tables_.games[pairing.game];
    costs.push_back(task_of(row).guess_cost(
        catalog_, row, {agents_[pairing.agents[0]], agents_[pairing.agents[1]]}, size->second));
  }
  return costs;
}

std::uint64_t LoadedPlan::signature() const {
  // One setting stands for all of its game, and one agent for all of its kind.
  std::map<std::string, int> first_of_name;
  std::map<int, std::map<std::string, int>> kinds_by_setting;
  for (const PlanRow& pairing : tables_.plan) {
    const Spec& game = settings_[pairing.game].game();
    const std::string& name = game.sheet() == nullptr ? game.name() : game.text();
    const int first = first_of_name.try_emplace(name, pairing.game).first->second;
    for (const int agent : pairing.agents)
      kinds_by_setting[first].try_emplace(agents_[agent].name(), agent);
  }
  std::uint64_t signature = 0;
  for (const auto& [setting, kinds] : kinds_by_setting) {
    std::vector<Spec> agents;
    for (const auto& [name, agent] : kinds) agents.push_back(agents_[agent]);
    signature = derive(signature, signature_of(catalog_, settings_[setting].game(), agents));
  }
  return signature;
}

Setting named_game(const Catalog& catalog, const std::string& text, const Notices& notices,
                   std::uint64_t seed) {
  Warnings warnings;
  const Spec game = catalog.game(text, warnings, [](const std::string& path) {
    return read_text(path, Inputs::largest_input);
  });
  notices.warn(warnings);
  const auto rules = catalog.make_rules(game);
  for (const std::string& remark : rules->notes())
    notices.note(fmt::format("{}: {}", game.title(), remark));
  return {game, rules, std::make_shared<Opening>(), seed};
}

}  // namespace plyscale
