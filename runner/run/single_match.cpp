#include "runner/run/single_match.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/learn/evaluations.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/job/pinned_files.hpp"
#include "runner/store/store.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {
namespace {

/// A seating with tables of its own.
struct LoneSeating {
  LoneSeating(const Catalog& catalog, const Setting& setting, const std::vector<Spec>& agents) {
    TableUnion rows;
    PinnedFiles pinned(fs::current_path());
    GameRow game = game_row(catalog, setting.game(), setting.rules(), setting.opening());
    game.seed = setting.seed();
    key.game = rows.add(game);
    for (const Spec& agent : agents) {
      AgentRow row = agent_row(catalog, agent);
      row.files = pinned.hashes_of(agent);
      key.agents.push_back(rows.add(row));
    }
    tables = rows.tables();
  }

  /// Its key in `stored`, which takes in its tables.
  SeatingKey key_in(Results& stored, const fs::path& file) const {
    return at_place(file.string(), [&] { return stored.add(tables); })(key);
  }

  Tables tables;
  SeatingKey key;
};

std::uint64_t first_gap(const Results& stored, const SeatingKey& key, std::uint64_t first) {
  const IndexSet& taken = stored.seating(key).indexes;
  return taken.gaps({first, std::numeric_limits<std::uint64_t>::max()}).front().begin;
}

/// The models of the match's agents that are not `stored` yet.
Learned new_models(const Exhibition& match, const Catalog& catalog, const Results& stored) {
  const std::string& game = match.setting().game().text();
  Learned learned;
  for (const Spec& agent : match.agents()) {
    const Spec* const evaluation = learning::learned_evaluation_of(agent);
    if (evaluation == nullptr) continue;
    const std::string hash = catalog.models().hash_of(game, *evaluation);
    const bool is_checkpoint = learning::learner_of(agent) != nullptr;
    if (is_checkpoint ? stored.model_of(game, evaluation->text()) == hash : stored.has_model(hash))
      continue;
    const auto& model = learned.models[hash] = catalog.models().find(hash);
    if (is_checkpoint) learned.checkpoints.push_back({game, model->learner, model->revision, hash});
  }
  return learned;
}

void commit_match(const Store& store, LoneSeating seating, const Exhibition& match,
                  std::uint64_t index, const Learned& learned) {
  RunRow& run = seating.tables.runs.emplace_back(new_run("play"));
  for (const Spec& agent : match.agents()) run.threads = std::max(run.threads, width_of(agent));
  for (const SeatResult& seat : match.result()->seats) run.start -= seat.seconds;
  MatchBlock block{seating.key, 0, index};
  block.rows.seats = match.position().seats();
  block.rows.append(*match.result());
  store.commit(seating.tables, {std::move(block)}, learned);
}

}  // namespace

std::uint64_t free_index(const fs::path& file, const Catalog& catalog, const Setting& setting,
                         const std::vector<Spec>& agents) {
  Results stored;
  stored.add_with_segments(file);
  return first_gap(stored, LoneSeating(catalog, setting, agents).key_in(stored, file), 0);
}

std::vector<std::uint64_t> store_matches(const fs::path& file, const Catalog& catalog,
                                         std::span<const Exhibition* const> matches,
                                         const Notices& notices, const OnStored& on_stored) {
  const Store store(file, std::nullopt, no_pulse, notices);
  Results stored = store.load(no_pulse);
  std::map<SeatingKey, std::uint64_t> committed_below;
  std::vector<std::uint64_t> indexes;
  const auto note = [&](std::uint64_t index) {
    indexes.push_back(index);
    if (on_stored) on_stored(index);
  };
  bool has_committed = false;
  for (const Exhibition* match : matches) {
    LoneSeating seating(catalog, match->setting(), match->agents());
    const SeatingKey key = seating.key_in(stored, file);
    std::uint64_t& next = committed_below[key];
    const std::uint64_t index = first_gap(stored, key, std::max(next, match->index()));
    if (index != match->index() && std::ranges::all_of(match->agents(), is_reproducible)) {
      note(match->index());
      continue;
    }
    commit_match(store, std::move(seating), *match, index, new_models(*match, catalog, stored));
    note(index);
    next = index + 1;
    has_committed = true;
  }
  // Only once, since this writes the whole file anew.
  if (has_committed) store.rewrite(store.load(no_pulse));
  return indexes;
}

}  // namespace plyscale
