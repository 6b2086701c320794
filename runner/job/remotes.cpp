#include "runner/job/remotes.hpp"

#include <set>
#include <utility>

#include "engine/base/error.hpp"
#include "runner/job/task.hpp"
#include "runner/remote/ggp/agent.hpp"

namespace plyscale::ggp {

Remotes::Remotes(const Job& job, const Catalog& catalog)
    : job_(job), by_agent_(job.tables.agents.size(), -1) {
  std::map<std::string, int> by_identity;
  for (std::size_t agent = 0; agent < by_agent_.size(); ++agent) {
    const std::optional<Address> address = address_of(catalog.agent(job.tables.agents[agent].spec));
    if (!address) continue;
    const auto [known, is_new] =
        by_identity.try_emplace(address->identity(), static_cast<int>(remotes_.size()));
    if (is_new) remotes_.push_back({*address, job.agent_places[agent]});
    by_agent_[agent] = known->second;
  }
  if (remotes_.empty()) return;
  for (const PlanRow& pairing : job.tables.plan) check_seats(pairing);
  // Any two entrants of an adaptive experiment may come to meet.
  std::map<std::array<int, 3>, int> seen;
  for (const EntryRow& entry : job.tables.entries) {
    if (by_agent_[entry.agent] < 0) continue;
    const auto [known, is_new] =
        seen.try_emplace({entry.experiment, entry.game, by_agent_[entry.agent]}, entry.agent);
    if (!is_new) check_seats({entry.game, {known->second, entry.agent}});
  }
}

std::vector<int> Remotes::of(const PlanRow& pairing) const {
  std::set<int> remotes{by_agent_[pairing.agents[0]], by_agent_[pairing.agents[1]]};
  remotes.erase(-1);
  return {remotes.begin(), remotes.end()};
}

void Remotes::check_shards(int shards) const {
  if (shards < 2 || remotes_.empty()) return;
  throw BadInput(
      "{}: {} shards would share the player at {}, which plays one match at a time; run the job "
      "whole, or give that player a job of its own",
      remotes_.front().place, shards, remotes_.front().address.url());
}

void Remotes::check_suit_several_hosts() const {
  for (const auto& [address, place] : remotes_) {
    if (!address.is_loopback()) continue;
    throw BadInput(
        "{}: {} is another machine on each of the run's hosts; name the player's host in the url",
        place, address.url());
  }
}

void Remotes::check_are_available(const std::map<int, std::uint64_t>& missing,
                                  const Pulse& pulse) const {
  std::set<int> needed;
  for (const auto& [pairing, matches] : missing) {
    for (const int remote : of(job_.tables.plan[pairing])) needed.insert(remote);
  }
  for (const int remote : needed) {
    pulse();
    at_place(remotes_[remote].place, [&] { check_is_available(remotes_[remote].address); });
  }
}

void Remotes::check_seats(const PlanRow& pairing) const {
  const Tables& tables = job_.tables;
  const GameRow& game = tables.games[pairing.game];
  for (std::size_t agent = 0; !task_of(game).is_whole_game() && agent < by_agent_.size(); ++agent) {
    const bool takes_part =
        std::cmp_equal(agent, pairing.agents[0]) || tables.agents[agent].spec == game.grader;
    if (by_agent_[agent] < 0 || !takes_part) continue;
    throw BadInput("{}: a remote player plays only whole matches; leave accuracy out of its block",
                   job_.agent_places[agent]);
  }
  for (const SeatingKey& key : tables.seatings(pairing)) {
    std::set<int> seated;
    for (const int agent : key.agents) {
      const int remote = by_agent_[agent];
      if (remote < 0 || seated.insert(remote).second) continue;
      throw BadInput("{}: the player at {} can take only one seat, and would have more in {}; {}",
                     job_.agent_places[agent], remotes_[remote].address.url(), tables.describe(key),
                     game.seats > 2
                         ? "a run fills three or more seats with copies, so use "
                           "`plyscale play` for such a game"
                         : "start a second player on another port, or pair it with others "
                           "by pairing = \"gauntlet\"");
    }
  }
}

void check_can_be_seated(std::span<const Spec> agents) {
  std::map<std::string, Address> seated;
  for (const Spec& agent : agents) {
    const std::optional<Address> address = address_of(agent);
    if (!address || seated.emplace(address->identity(), *address).second) continue;
    throw BadInput("the player at {} can take only one seat; start a second on another port",
                   address->url());
  }
  for (const auto& [identity, address] : seated) check_is_available(address);
}

}  // namespace plyscale::ggp
