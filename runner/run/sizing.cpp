#include "runner/run/sizing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

#include "runner/run/dry_run.hpp"
#include "runner/store/fold.hpp"
#include "runner/store/shard.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

constexpr std::int64_t many_nodes = 4;

/// Slurm kills a job that passes its request, and a site's MPI may have large buffers.
std::string memory_request(double bytes) {
  constexpr double margin = 1.25;
  constexpr double spare_mebibytes = 512;
  return fmt::format("{:.0f}M", std::ceil(margin * bytes / (1 << 20) + spare_mebibytes));
}

std::int64_t nodes_in_all(const slurm::Site& site) {
  const auto given = slurm::value_of(slurm::directives_of(site.options), "nodes");
  const std::int64_t nodes = given ? std::atoi(given->c_str()) : site.nodes;
  return nodes * std::max(site.array, 1);
}

double cores_in_all(const slurm::Site& site) {
  constexpr int cores_of_a_small_node = 16;
  return static_cast<double>(nodes_in_all(site) *
                             (site.cores > 0 ? site.cores : cores_of_a_small_node));
}

void warn_if_mostly_idle(const slurm::Site& site, double core_seconds, const Notices& notices) {
  constexpr double seconds_worth_a_node = 30;
  const std::int64_t nodes = nodes_in_all(site);
  if (nodes < many_nodes || core_seconds >= seconds_worth_a_node * cores_in_all(site)) return;
  notices.warn(fmt::format(
      "what is left to play takes about {} on one core, which is only seconds of work for {} "
      "nodes; ask for fewer, which will also start sooner",
      show_duration(core_seconds), grouped(nodes)));
}

/// Each shard stores ranges of every seating, and whoever reads the results lists them all.
double bytes_of_ranges(const Tables& tables, int shards) {
  constexpr double range_bytes = 200;
  double ranges = 0;
  for (const PlanRow& row : tables.plan) {
    const int seatings = seating_count(tables.games[row.game].seats, row.agents);
    const std::uint64_t indexes = row.target / seatings;
    const std::uint64_t of_first_shard = Shard{0, shards}.share(0, indexes).size();
    ranges += seatings * static_cast<double>(std::min(indexes, of_first_shard * shards));
  }
  return range_bytes * ranges;
}

/// 0 for a merge of under ten seconds or so, which is not worth waiting in the queue for.
int cores_for_merge(const slurm::Site& site, const Tables& tables, std::uint64_t stored) {
  constexpr double many_matches = 5e7;
  constexpr int cores_of_any_node = 2;
  double planned = 0;
  for (const PlanRow& row : tables.plan) planned += static_cast<double>(row.target);
  if (std::max(planned, static_cast<double>(stored)) < many_matches) return 0;
  return site.cores > 0 ? std::min(site.cores, most_fold_threads) : cores_of_any_node;
}

/// Whether the other nodes would wait for more than a hundredth of the time that they play.
bool merges_slowly_for_its_play(const slurm::Site& site, const LoadedPlan& plan) {
  constexpr double seconds_to_merge_a_match = 3e-7;
  const std::vector<PlanRow>& rows = plan.tables().plan;
  double play = 0;
  double merge = 0;
  for (std::size_t nth = 0; const Cost& guess : plan.guess_costs(rows)) {
    const auto matches = static_cast<double>(rows[nth++].target);
    play += guess.seconds * matches;
    merge += seconds_to_merge_a_match * matches;
  }
  return nodes_in_all(site) > 1 && 100 * merge > play / cores_in_all(site);
}

bool has_users_memory(const slurm::Site& site) {
  constexpr std::array variables{"SBATCH_MEM_PER_NODE", "SBATCH_MEM_PER_CPU", "SBATCH_MEM_PER_GPU"};
  return !site.mem.empty() ||
         std::ranges::any_of(slurm::directives_of(site.options), &slurm::Directive::sets_memory) ||
         std::ranges::any_of(variables,
                             [](const char* name) { return std::getenv(name) != nullptr; });
}

void choose_memory(slurm::Submission& submission, const LoadedPlan& plan, const Resources& needs,
                   const Notices& notices) {
  slurm::Site& site = submission.site;
  const double without_play = needs.rank_bytes + needs.rank_zero_bytes +
                              bytes_of_ranges(plan.tables(), std::max(site.array, 1));
  submission.merge_mem = memory_request(without_play);
  if (site.cores == 0) return;
  // A match with more threads than the rank has cores is still played, with all of its memory.
  int cores = site.cores;
  for (const PlanRow& row : plan.tables().plan) cores = std::max(cores, plan.width(row));
  site.mem = memory_request(without_play + cores * needs.core_bytes);
  notices.note(
      fmt::format("asking for {} of memory a node, by the estimate; --mem overrides it", site.mem));
}

}  // namespace

void size_request(slurm::Submission& submission, const fs::path& job, const LoadedPlan& plan,
                  std::uint64_t stored_matches, const Notices& notices) {
  slurm::Site& site = submission.site;
  submission.merge_cores = cores_for_merge(site, plan.tables(), stored_matches);
  submission.is_merge_wasteful =
      submission.merge_cores > 0 && merges_slowly_for_its_play(site, plan);
  const bool lacks_memory = !has_users_memory(site);
  if (lacks_memory) submission.merge_mem = slurm::Site::site_default;
  // A whole node does not come with all of its memory, unless that is asked for in this way.
  if (lacks_memory && site.cores == 0) site.mem = "0";

  const auto is_outside = [&](const PlanRow& row) { return plan.has_outside_agent(row); };
  // A dry run starts no outside agent, and cannot read a job from a pipe again.
  if (std::ranges::any_of(plan.tables().plan, is_outside) || !fs::is_regular_file(job)) {
    if (lacks_memory && site.cores > 0)
      notices.note(
          "this job's memory cannot be estimated; pass --mem if the default is too little");
    return;
  }
  const bool estimates_memory = lacks_memory && (site.cores > 0 || submission.merges_apart());
  if (!estimates_memory && nodes_in_all(site) < many_nodes) return;
  const Resources needs =
      estimate_run({.job = job, .output = submission.results}, plan.catalog(), Notices{}).resources;
  if (estimates_memory) choose_memory(submission, plan, needs, notices);
  warn_if_mostly_idle(site, 3600 * needs.core_hours, notices);
}

}  // namespace plyscale
