#include "runner/query/search.hpp"

#include "engine/base/error.hpp"
#include "runner/cluster/rank_list.hpp"
#include "runner/job/remotes.hpp"
#include "runner/system/cpus.hpp"

namespace plyscale {

Choice search_position(const Catalog& catalog, const Setting& setting, const Position& position,
                       int seat, const Spec& agent, std::uint64_t seed,
                       const std::stop_token& stop) {
  check_clock_is_fair(agent, usable_cpu_count(), "this process");
  const auto player = player_for(catalog, setting, agent);
  ggp::check_can_be_seated({&agent, 1});
  try {
    return lone_decision(*player, position, seat, seed, stop);
  } catch (const Fault& fault) {
    throw Failure("{} gave no move: {}", agent.text(), fault.what());
  }
}

}  // namespace plyscale
