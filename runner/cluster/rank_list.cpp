#include "runner/cluster/rank_list.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/ranges.h>

#include "engine/base/error.hpp"
#include "runner/remote/programs.hpp"
#include "runner/system/cpus.hpp"
#include "runner/system/host.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {

namespace {

/// What each rank has of some resource of its host, if the ranks that name a thing divide it
/// evenly.
template <class Thing>
class EvenSplit {
 public:
  void claim(const std::string& host, const Thing& thing) { ++claims_[{host, thing}]; }
  double part(const std::string& host, const Thing& thing) const {
    return 1.0 / claims_.at({host, thing});
  }

 private:
  std::map<std::pair<std::string, Thing>, int> claims_;
};

std::set<int> cores_of(const Hello& hello) {
  std::set<int> cores;
  for (const LogicalCpu cpu : hello.usable_cpus) cores.insert(cpu.core);
  return cores;
}

int whole(double share) { return std::max(static_cast<int>(share), 1); }

}  // namespace

Hello own_hello(const LoadedPlan& plan) {
  return {host_name(), cpu_model(), usable_cpus(), cpu_quotas(),
          derive(plan.signature(), hash_text(program_version))};
}

RankList::RankList(std::vector<Hello> hellos, int threads, int widest_timed)
    : hellos_(std::move(hellos)), threads_(threads), widest_timed_(widest_timed) {
  EvenSplit<int> cpus, cores;
  EvenSplit<std::string> groups;
  for (const Hello& hello : hellos_) {
    for (const LogicalCpu cpu : hello.usable_cpus) cpus.claim(hello.host, cpu.number);
    for (const int core : cores_of(hello)) cores.claim(hello.host, core);
    for (const CpuQuota& quota : hello.quotas) groups.claim(hello.host, quota.group);
  }
  constexpr double against_rounding = 1e-6;
  for (const Hello& hello : hellos_) {
    Share& share = shares_.emplace_back(Share{against_rounding, against_rounding});
    for (const LogicalCpu cpu : hello.usable_cpus) share.cpus += cpus.part(hello.host, cpu.number);
    for (const int core : cores_of(hello)) share.cores += cores.part(hello.host, core);
    for (const CpuQuota& quota : hello.quotas) {
      const double allowed = quota.cpus * groups.part(hello.host, quota.group) + against_rounding;
      share.is_by_quota = share.is_by_quota || allowed < share.cpus;
      share.cpus = std::min(share.cpus, allowed);
    }
    share.cores = std::min(share.cores, share.cpus);
  }
}

int RankList::cores(int rank) const {
  if (threads_ > 0) return threads_;
  const Share& share = shares_[rank];
  if (widest_timed_ == 0) return whole(share.cpus);
  return std::clamp(widest_timed_, whole(share.cores), whole(share.cpus));
}

int RankList::total_cores() const {
  int total = 0;
  for (int rank = 0; rank < size(); ++rank) total += cores(rank);
  return total;
}

int RankList::cores_of_first_host() const {
  int total = 0;
  for (int rank = 0; rank < size(); ++rank)
    total += hellos_[rank].host == hellos_.front().host ? cores(rank) : 0;
  return total;
}

std::string RankList::name(int rank) const {
  return fmt::format("rank {} on {}", rank, hellos_[rank].host);
}

std::string RankList::cpus() const { return distinct(&Hello::cpu); }
std::string RankList::hosts() const { return distinct(&Hello::host); }

void RankList::check_signatures() const {
  for (int rank = 1; rank < size(); ++rank) {
    if (hellos_[rank].signature == hellos_[0].signature) continue;
    throw Failure(
        "{} does not play like rank 0 (signature {:016x}, not {:016x}); run the same "
        "build on every node",
        name(rank), hellos_[rank].signature, hellos_[0].signature);
  }
}

void RankList::check_clock_is_fair(const Spec& agent) const {
  const auto poorest =
      static_cast<int>(std::ranges::min_element(shares_, {}, &Share::cpus) - shares_.begin());
  plyscale::check_clock_is_fair(agent, std::min(cores(poorest), whole(shares_[poorest].cpus)),
                                name(poorest));
}

Warnings RankList::warnings() const {
  const bool is_timed = widest_timed_ > 0;
  for (int rank = 0; rank < size(); ++rank) {
    const Share& share = shares_[rank];
    const std::string threads = counted(cores(rank), "thread", "threads");
    if (cores(rank) > (is_timed ? share.cpus : whole(share.cpus))) {
      return {fmt::format(
          "{} has {} for {:.3g} of the host's cores{}, so {}. Start fewer ranks or threads; under "
          "mpirun, pass --bind-to none",
          name(rank), threads, share.cpus, share.is_by_quota ? ", by its cgroup's CPU quota" : "",
          is_timed
              ? "agents with a time budget will think less than they should, and their matches "
                "will be stored like that"
              : "they will wait for each other")};
    }
    if (is_timed && cores(rank) > share.cores) {
      return {fmt::format(
          "{} has {} on the hyperthreads of {:.3g} cores, so agents with a time budget will slow "
          "each other down, which their CPU time will not show. Start fewer ranks or threads; "
          "under "
          "Slurm, pass --hint=nomultithread",
          name(rank), threads, share.cores)};
    }
  }
  return {};
}

std::string RankList::distinct(std::string Hello::* field) const {
  std::set<std::string> values;
  for (const Hello& hello : hellos_) values.insert(hello.*field);
  return fmt::format("{}", fmt::join(values, "; "));
}

void check_clock_is_fair(const Spec& agent, int cores, std::string_view holder) {
  if (!plays_on_a_clock(agent) || width_of(agent) <= cores) return;
  throw BadInput(
      "{} plays on a clock with {} threads, but {} has {}, which would be unfair; lower "
      "its threads, or give it more cores",
      agent.text(), width_of(agent), holder, counted(cores, "core", "cores"));
}

}  // namespace plyscale
