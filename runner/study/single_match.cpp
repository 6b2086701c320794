#include "runner/study/single_match.hpp"

#include <algorithm>
#include <limits>

#include "engine/error.hpp"
#include "runner/job/cast.hpp"
#include "runner/remote/external_agent.hpp"
#include "runner/store/store.hpp"
#include "runner/study/run_row.hpp"

namespace plyscale {
namespace {

/// A seating with tables of its own.
struct LoneSeating {
  LoneSeating(const Catalog& catalog, const Setting& setting, const std::vector<Spec>& agents) {
    TableUnion rows;
    GameRow game = game_row(catalog, setting.game(), setting.rules(), setting.opening());
    game.seed = setting.seed();
    key.game = rows.add(game);
    for (const Spec& agent : agents) {
      AgentRow row = agent_row(catalog, agent);
      if (const auto invocation = invocation_of(agent)) row.files = invocation->file_hashes();
      key.agents.push_back(rows.add(row));
    }
    tables = rows.tables();
  }

  /// Its lowest index from `first` on that `stored` lacks.
  std::uint64_t free_index(Results& stored, const fs::path& file, std::uint64_t first) const {
    const Renumbering numbers = at_place(file.string(), [&] { return stored.add(tables); });
    const IndexSet& taken = stored.holding(numbers(key)).indexes;
    return taken.gaps({first, std::numeric_limits<std::uint64_t>::max()}).front().begin;
  }

  Tables tables;
  SeatingKey key;
};

}  // namespace

std::uint64_t free_index(const fs::path& file, const Catalog& catalog, const Setting& setting,
                         const std::vector<Spec>& agents) {
  Results stored;
  stored.add_with_segments(file);
  return LoneSeating(catalog, setting, agents).free_index(stored, file, 0);
}

std::uint64_t store_match(const fs::path& file, const Catalog& catalog, const Exhibition& match) {
  const Store store(file, std::nullopt, no_pulse);
  LoneSeating seating(catalog, match.setting(), match.agents());
  Results stored = store.load(no_pulse);
  const std::uint64_t index = seating.free_index(stored, file, match.index());
  if (index != match.index() && std::ranges::all_of(match.agents(), is_reproducible))
    return match.index();

  RunRow& run = seating.tables.runs.emplace_back(new_run("play"));
  for (const Spec& agent : match.agents()) run.threads = std::max(run.threads, width_of(agent));
  for (const SeatResult& seat : match.result()->seats) run.start -= seat.seconds;
  Stretch stretch{seating.key, 0, index};
  stretch.rows.seats = match.position().seats();
  stretch.rows.append(*match.result());
  store.commit(seating.tables, {std::move(stretch)});
  store.fold(store.load(no_pulse), [](const Stretch&) {});
  return index;
}

}  // namespace plyscale
