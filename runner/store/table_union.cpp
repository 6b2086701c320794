#include "runner/store/table_union.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "runner/store/format.hpp"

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

/// The hash of each file that the agent's command names, by command, revision and name.
std::map<std::array<std::string, 3>, nlohmann::json> file_hashes(const AgentRow& agent) {
  if (agent.files.empty()) return {};
  auto parameters = nlohmann::json::parse(agent.parameters, nullptr, false);
  const auto files = nlohmann::json::parse(agent.files, nullptr, false);
  if (!parameters.is_object() || !files.is_object()) {
    throw BadInput("the stored parameters or files of {} are not a JSON object", agent.spec);
  }
  std::map<std::array<std::string, 3>, nlohmann::json> hashes;
  for (const auto& [name, hash] : files.items()) {
    hashes[{parameters["command"].dump(), parameters["revision"].dump(), name}] = hash;
  }
  return hashes;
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

EntryRow Renumbering::operator()(EntryRow entry) const {
  entry.game = games[entry.game];
  entry.agent = agents[entry.agent];
  return entry;
}

Renumbering TableUnion::add(const Tables& more) {
  Renumbering to;
  for (const AgentRow& agent : more.agents) to.agents.push_back(add(agent));
  for (const RunRow& run : more.runs) to.runs.push_back(add(run));
  for (GameRow game : more.games) {
    if (game.anchor >= 0) game.anchor = to.agents[game.anchor];
    to.games.push_back(add(game));
  }
  for (const CheckpointRow& checkpoint : more.checkpoints)
    check_revision(checkpoint.learner, false, checkpoint.revision);
  if (more.runs.empty()) return to;
  for (CheckpointRow checkpoint : more.checkpoints) {
    checkpoint.run = to.runs[checkpoint.run];
    add(checkpoint);
  }
  for (PlanRow pairing : more.plan) {
    pairing.run = to.runs[pairing.run];
    add(to(pairing));
  }
  for (EntryRow entry : more.entries) {
    entry.run = to.runs[entry.run];
    add(to(entry));
  }
  for (InputRow input : more.inputs) {
    input.run = to.runs[input.run];
    add(input);
  }
  return to;
}

std::int32_t TableUnion::add(const GameRow& game) {
  check_revision(
      game.kind() == TaskKind::match ? game.spec : std::string(layout_of(game.kind()).group), true,
      game.revision);
  const std::int32_t number =
      intern(games_, std::tuple_cat(game.setting(), std::tie(game.grader)), tables_.games, game);
  GameRow& row = tables_.games[number];
  if (row.book.empty()) row.book = game.book;
  if (row.rules.empty()) row.rules = game.rules;
  return number;
}

std::int32_t TableUnion::add(const AgentRow& agent) {
  check_revision(agent.spec, false, agent.revision);
  const std::int32_t number = intern(agents_, agent.spec, tables_.agents, agent);
  const std::string& known = tables_.agents[number].files;
  if (!known.empty() && !agent.files.empty() && known != agent.files) partly_pinned_.insert(number);
  tables_.agents[number].files = joined_files(tables_.agents[number].files, agent.files);
  if (agent.label == agent.spec) return number;
  // An agent that had this label before stays apart from the one that has it now.
  AgentRow& holder =
      tables_.agents[std::exchange(labels_.try_emplace(agent.label, number).first->second, number)];
  if (holder.label == agent.label) holder.label = fmt::format("{} [{}]", holder.label, holder.spec);
  tables_.agents[number].label = agent.label;
  return number;
}

void TableUnion::add(const PlanRow& pairing) {
  PlanRow& row = tables_.plan[intern(plan_, pairing.identity(), tables_.plan, pairing)];
  if (tables_.runs[pairing.run].start > tables_.runs[row.run].start) row = pairing;
}

void TableUnion::add(const EntryRow& entry) {
  const RunRow& run = tables_.runs[entry.run];
  EntryRow& row = tables_.entries[intern(
      entries_, {run.name, entry.experiment, entry.game, entry.agent}, tables_.entries, entry)];
  if (run.start > tables_.runs[row.run].start) row = entry;
}

void TableUnion::add(const InputRow& input) {
  const RunRow& run = tables_.runs[input.run];
  InputRow& row = tables_.inputs[intern(
      inputs_, {run.name, input.path, derive(hash_text(input.text), hash_text(input.models))},
      tables_.inputs, input)];
  if (run.start > tables_.runs[row.run].start) row.run = input.run;
}

void TableUnion::add(const CheckpointRow& checkpoint) {
  CheckpointRow& row = tables_.checkpoints[intern(
      checkpoints_, {checkpoint.game, checkpoint.learner}, tables_.checkpoints, checkpoint)];
  if (tables_.runs[checkpoint.run].start > tables_.runs[row.run].start) row.run = checkpoint.run;
  if (row.model.empty()) row.model = checkpoint.model;
  if (row.seconds == 0) row.seconds = checkpoint.seconds;
  if (checkpoint.model.empty() || checkpoint.model == row.model) return;
  model_conflicts_.push_back(fmt::format("{} in {} is stored as two different models, {} and {}",
                                         row.learner, row.game, row.model, checkpoint.model));
}

std::string TableUnion::model_of(const std::string& game, const std::string& learner) const {
  const auto found = checkpoints_.find({game, learner});
  return found == checkpoints_.end() ? "" : tables_.checkpoints[found->second].model;
}

std::int32_t TableUnion::add(const RunRow& run) {
  const std::int32_t number = intern(runs_, run.id, tables_.runs, run);
  RunRow& row = tables_.runs[number];
  row.end = std::max(row.end, run.end);
  if (row.job.empty()) row.job = run.job;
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

void check_same_programs(std::span<const AgentRow> known, std::span<const AgentRow> more) {
  std::map<std::array<std::string, 3>, nlohmann::json> hashes;
  for (const AgentRow& agent : known) hashes.merge(file_hashes(agent));
  if (hashes.empty()) return;
  for (const AgentRow& agent : more) {
    for (const auto& [file, hash] : file_hashes(agent)) {
      const auto earlier = hashes.find(file);
      if (earlier == hashes.end() || earlier->second == hash) continue;
      throw BadInput(
          "{} has changed since revision {} of the command {} played, and two versions cannot "
          "share a revision; restore it, give the agent a higher revision=, or write to a new file",
          file[2], file[1], file[0]);
    }
  }
}

void check_still_watched(std::span<const AgentRow> known, std::span<const AgentRow> more) {
  std::map<std::string_view, const AgentRow*> programs;
  for (const AgentRow& agent : more) programs[agent.spec] = &agent;
  for (const AgentRow& agent : known) {
    if (agent.files.empty() || !programs.contains(agent.spec)) continue;
    const auto now = file_hashes(*programs[agent.spec]);
    for (const auto& [file, hash] : file_hashes(agent)) {
      const std::string name = nlohmann::json(file[2]).dump();
      // A file that the command names may be gone, but cannot have been left out.
      if (now.contains(file) || file[0].find(name.substr(1, name.size() - 2)) != std::string::npos)
        continue;
      throw BadInput(
          "{} has played with {} watched, and a change of that file would now go unnoticed; name "
          "it under watch in a job, give the agent a higher revision=, or write to a new file",
          agent.spec, name);
    }
  }
}

std::string joined_files(const std::string& known, const std::string& more) {
  if (known.empty() || more.empty() || known == more) return known.empty() ? more : known;
  auto files = nlohmann::json::parse(more, nullptr, false);
  const auto earlier = nlohmann::json::parse(known, nullptr, false);
  if (!files.is_object() || !earlier.is_object())
    throw BadInput("the stored files of an agent are not a JSON object");
  files.update(earlier);
  return files.dump();
}

}  // namespace plyscale
