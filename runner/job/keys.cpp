#include "runner/job/keys.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "engine/core/adjudication.hpp"
#include "slurm/site.hpp"

namespace plyscale {
namespace {

bool has_key(const auto& keys, const std::string& key) {
  return std::ranges::find(keys, key) != keys.end();
}

bool is_agent_table(const Node& table) { return table.key == "agents" || table.key == "opponents"; }

/// Nothing for a table whose keys are free, or that should not be there.
std::optional<std::vector<std::string>> keys_of(const Node& table) {
  if (table.key.empty()) return top_level_keys();
  if (table.key == "experiment") return experiment_keys();
  if (table.key == "sprt") return sprt_keys();
  if (table.key == "adjudicate") return adjudicate_keys();
  if (table.key == "slurm") return slurm::Site::keys();
  return is_agent_table(table) ? std::optional(agent_keys()) : std::nullopt;
}

/// Advice to write the entry in the spec of the first of `kinds` that has such a parameter.
std::string as_parameter(const Node& entry, const auto& kinds) {
  for (const auto& kind : kinds) {
    if (std::ranges::count(kind.declaration.parameters, entry.key, &Parameter::name) == 0) continue;
    return fmt::format("{0} is a parameter, and goes inside a spec, as in \"{1}({0}=...)\"{2}",
                       entry.key, kind.declaration.name,
                       entry.key == "threads" ? "; a run's threads are set by --threads" : "");
  }
  return "";
}

/// Where a key that `table` does not have belongs. Empty if nowhere.
std::string right_place_of(const Node& entry, const Node& table, const Catalog& catalog) {
  const std::string& key = entry.key;
  if (is_agent_table(table) && key == "name") return "an agent's name is called its label";
  if (has_key(top_level_keys(), key)) return slipped_under(table, entry);
  if (has_key(slurm::Site::keys(), key) && !is_agent_table(table))
    return fmt::format("{} is a key of [slurm]; put it under that heading, at the end", key);
  if (has_key(agent_keys(), key)) {
    return fmt::format(
        R"({} is a key of an agent's table, as in agents = [{{ spec = "random", label = "R" }}])",
        key);
  }
  if (has_key(sprt_keys(), key))
    return fmt::format("{} is a key of sprt, as in sprt = {{ elo0 = 0, elo1 = 10 }}", key);
  if (has_key(adjudicate_keys(), key))
    return fmt::format("{0} is a key of adjudicate, as in adjudicate = {{ {0} = ... }}", key);
  const std::string advice = as_parameter(entry, catalog.games());
  return advice.empty() ? as_parameter(entry, catalog.agents()) : advice;
}

}  // namespace

std::vector<std::string> top_level_keys() {
  std::vector<std::string> keys = experiment_keys();
  keys.insert(keys.end(), {"name", "forfeit_limit", "experiment", "slurm"});
  return keys;
}

std::vector<std::string> experiment_keys() {
  return {"games",        "agents",
          "opponents",    "pairing",
          "reach",        "matches",
          "seed",         "opening_plies",
          "opening_book", "for",
          "precision",    "sprt",
          "accuracy",     "accuracy_reference",
          "shuffle_book", "adjudicate",
          "goal",         "budget",
          "record"};
}

std::vector<std::string> agent_keys() { return {"spec", "label", "watch"}; }

std::vector<std::string> sprt_keys() { return {"elo0", "elo1", "alpha", "beta"}; }

std::vector<std::string> adjudicate_keys() {
  std::vector<std::string> keys;
  for (const Parameter& parameter : endings::Adjudication::declaration().parameters)
    keys.push_back(parameter.name);
  return keys;
}

void check_places_of_keys(const Node& table, const Catalog& catalog) {
  const auto keys = keys_of(table);
  if (table.kind != Node::Kind::table || !keys) return;
  for (const Node& entry : table.children) {
    if (has_key(*keys, entry.key)) {
      for (const Node& item : entry.items()) check_places_of_keys(item, catalog);
    } else if (const std::string advice = right_place_of(entry, table, catalog); !advice.empty()) {
      entry.refuse(advice);
    }
  }
}

std::string slipped_under(const Node& table, const Node& entry) {
  if (entry.place == table.place)
    return fmt::format("{} is inside the braces of {}; move it out of them", entry.key, table.key);
  const bool is_repeated = table.key == "experiment" || is_agent_table(table);
  return fmt::format(
      "{0} is inside {1}, as is every line after that heading; move it above {2}", entry.key,
      is_repeated ? "[[" + table.key + "]]" : '[' + table.key + ']',
      is_repeated ? "the first such heading" : "the heading, which is at " + table.place);
}

}  // namespace plyscale
