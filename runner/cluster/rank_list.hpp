#pragma once

#include <string>
#include <vector>

#include "runner/cluster/protocol.hpp"
#include "runner/job/loaded_plan.hpp"

namespace plyscale {

Hello own_hello(const LoadedPlan& plan);

/// The ranks of a run, as they introduced themselves.
class RankList {
 public:
  /// With `threads` 0, each rank gets its share of the CPUs in its affinity mask, within its quota.
  /// `widest_timed` is the most threads of an agent on a clock, or 0 without one. With one, a
  /// core's hyperthreads count once, unless that agent needs them.
  RankList(std::vector<Hello> hellos, int threads, int widest_timed = 0);

  int size() const { return static_cast<int>(hellos_.size()); }
  int cores(int rank) const;
  int total_cores() const;

  /// Of all the ranks on the host of rank 0.
  int cores_of_first_host() const;

  /// `rank 3 on node12`.
  std::string name(int rank) const;

  /// The distinct ones, sorted, with `; ` between.
  std::string cpus() const;
  std::string hosts() const;
  bool is_on_one_host() const { return hosts() == hellos_.front().host; }

  /// Throws Failure if some rank plays differently from rank 0.
  void check_signatures() const;

  /// Throws BadInput for a timed agent that wants more cores than some rank has.
  void check_clock_is_fair(const Spec& agent) const;

  /// Of threads that have no core to run on.
  Warnings warnings() const;

 private:
  /// A rank's part of its host. What two ranks may both use counts half for each.
  struct Share {
    double cpus = 0;
    double cores = 0;  ///< Physical ones, and never more than `cpus`.
    bool is_by_quota = false;
  };

  std::string distinct(std::string Hello::* field) const;

  std::vector<Hello> hellos_;
  int threads_;
  int widest_timed_;
  std::vector<Share> shares_;
};

/// Throws BadInput if a timed agent wants more than the `cores` that `holder` has.
void check_clock_is_fair(const Spec& agent, int cores, std::string_view holder);

}  // namespace plyscale
