#include "runner/store/tables.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "engine/base/text.hpp"
#include "runner/store/shard.hpp"
#include "runner/system/cpus.hpp"
#include "runner/system/host.hpp"

namespace plyscale {

std::string GameRow::conditions() const {
  return fmt::format("opening {}, seed {}{}{}", opening, seed, adjudicate.empty() ? "" : ", ",
                     adjudicate);
}

int Tables::seats() const {
  int most = 1;
  for (const GameRow& game : games) most = std::max(most, game.seats);
  return most;
}

int Tables::row_of_game(const std::string& spec) const {
  const auto found = std::ranges::find(games, spec, &GameRow::spec);
  if (found == games.end()) throw BadInput("the results name no game {}", in_quotes(spec));
  return static_cast<int>(found - games.begin());
}

bool Tables::sorts_before(const SeatingKey& a, const SeatingKey& b) const {
  const auto setting = [&](int row) {
    return std::tuple_cat(std::tie(games[row].grader), games[row].setting());
  };
  if (a.game != b.game) return setting(a.game) < setting(b.game);
  const auto spec = [&](int row) -> const std::string& { return agents[row].spec; };
  return std::ranges::lexicographical_compare(a.agents, b.agents, {}, spec, spec);
}

std::string Tables::describe(const SeatingKey& key) const {
  std::vector<std::string_view> specs;
  specs.reserve(key.agents.size());
  for (const int agent : key.agents) specs.emplace_back(agents[agent].spec);
  const GameRow& game = games[key.game];
  return fmt::format("{}{}{}, {}{}: {}", game.title, game.title.empty() ? "" : ", ", game.spec,
                     game.conditions(), game.grader.empty() ? "" : ", accuracy by " + game.grader,
                     fmt::join(specs, " vs "));
}

std::vector<SeatingKey> Tables::seatings(const PlanRow& pairing) const {
  const int seats = games[pairing.game].seats;
  std::vector<SeatingKey> keys;
  for (int nth = 0; nth < seating_count(seats, pairing.agents); ++nth) {
    // One agent takes each seat in turn against copies of the other; then they change parts.
    const int single = nth / seats;
    keys.push_back({pairing.game, std::vector(seats, pairing.agents[1 - single])});
    keys.back().agents[nth % seats] = pairing.agents[single];
  }
  return keys;
}

int seating_count(int seats, const std::array<std::int32_t, 2>& agents) {
  if (agents[0] == agents[1]) return 1;
  return seats == 2 ? 2 : 2 * seats;
}

RunRow new_run(std::string name) {
  const double now = unix_time();
  return {.id = hash_text(fmt::format("{} {} {:.9f}", host_name(), ::getpid(), now)),
          .name = std::move(name),
          .version = std::string(program_version),
          .commit = std::string(program_commit),
          .compiler = std::string(program_compiler),
          .cpu = cpu_model(),
          .hosts = host_name(),
          .ranks = 1,
          .threads = 1,
          .shard = Shard().text(),
          .slurm_job = environment("SLURM_JOB_ID"),
          .start = now,
          .end = now};
}

}  // namespace plyscale
