// The engine's objects from rows of the tables or from a user's text, and rows from those objects.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/match.hpp"
#include "engine/core/setting.hpp"
#include "runner/job/task.hpp"
#include "runner/store/tables.hpp"
#include "runner/system/files.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

GameRow game_row(const Catalog& catalog, const Spec& game, const Rules& rules,
                 const Opening& opening);
AgentRow agent_row(const Catalog& catalog, const Spec& agent);

Spec game_of(const Catalog& catalog, const GameRow& row);
Setting setting_of(const Catalog& catalog, const GameRow& row);

/// All the settings and agents of some tables, ready to play. Threads may share it.
class LoadedPlan {
 public:
  /// `tables` must outlive the plan. Programs run in `folder`, and are kept as long as the plan.
  LoadedPlan(const Catalog& catalog, const Tables& tables, const fs::path& folder = {});

  const Catalog& catalog() const { return catalog_; }
  const Tables& tables() const { return tables_; }
  const fs::path& folder() const { return folder_; }
  const Setting& setting(int game) const { return settings_[game]; }
  const Spec& agent(int agent) const { return agents_[agent]; }

  /// The most threads of any agent that plays on a clock; 0 if none does.
  int widest_timed_agent() const;

  bool has_outside_agent(const PlanRow& pairing) const;

  /// Those of its agents and of any assistant.
  std::vector<Spec> learned_evaluations(const PlanRow& pairing) const;

  std::unique_ptr<TaskRunner> runner(const SeatingKey& key) const;

  /// The cores that a task takes: those of its widest agent or assistant.
  int width(const PlanRow& pairing) const;

  /// For one match of each pairing.
  std::vector<Cost> guess_costs(std::span<const PlanRow> pairings) const;

  /// A hash of how this program plays these games with these kinds of agent.
  std::uint64_t signature() const;

 private:
  Catalog catalog_;
  const Tables& tables_;
  fs::path folder_;
  std::vector<Setting> settings_;
  std::vector<Spec> agents_;
};

/// A game from the command line, without an opening. A file that it names is read from the working
/// folder, and `notices` gets all that is odd about it.
Setting named_game(const Catalog& catalog, const std::string& text, const Notices& notices,
                   std::uint64_t seed = 0);

}  // namespace plyscale
