// Between the rows of the tables and the engine's objects, in both directions.
#pragma once

#include <vector>

#include "engine/match.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

GameRow game_row(const Catalog& catalog, const Spec& game, const Rules& rules,
                 const Opening& opening);
AgentRow agent_row(const Catalog& catalog, const Spec& agent);

Setting setting_of(const Catalog& catalog, const GameRow& row);

/// All the settings and agents of some tables, ready to play. Threads may share it.
class Cast {
 public:
  /// Both must outlive the cast.
  Cast(const Catalog& catalog, const Tables& tables);

  const Catalog& catalog() const { return catalog_; }
  const Tables& tables() const { return tables_; }
  const Setting& setting(int game) const { return settings_[game]; }
  const Spec& agent(int agent) const { return agents_[agent]; }

  Seating seat(const SeatingKey& key) const;

  /// The cores that a match takes: those of its widest agent.
  int width(const PlanRow& pairing) const;

  /// For one match of each pairing in the plan.
  std::vector<Cost> guess_costs() const;

  /// A hash of how this program plays these games with these kinds of agent.
  std::uint64_t signature() const;

 private:
  const Catalog& catalog_;
  const Tables& tables_;
  std::vector<Setting> settings_;
  std::vector<Spec> agents_;
};

/// A guess at the core-seconds and memory of `agent` in one match, where it makes half the moves.
Cost guess_match_cost(const Catalog& catalog, const Spec& agent, GameSize size);

}  // namespace plyscale
