#include "runner/remote/program_environment.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <unistd.h>

#include "runner/system/host.hpp"

namespace plyscale {
namespace {

/// With these, a program that uses MPI or a framework for distributed learning would take itself
/// for one of the run's ranks.
bool describes_a_rank(std::string_view entry) {
  constexpr std::array prefixes{"OMPI_",         "OPAL_USER_",   "ORTE_",         "PRTE_",
                                "PMI_",          "PMIX_",        "SLURM_STEP",    "SLURM_SRUN_",
                                "SLURM_LAUNCH_", "SLURM_PMI",    "SLURM_MPI_",    "SLURM_TASK",
                                "SLURM_NTASKS",  "SLURM_NPROCS", "SLURM_PROCID",  "SLURM_LOCALID",
                                "SLURM_NODEID",  "SLURM_GTIDS",  "SLURM_CPU_BIND"};
  const auto starts = [&](std::string_view prefix) { return entry.starts_with(prefix); };
  return std::ranges::any_of(prefixes, starts) && !starts("OMPI_ALLOW_RUN_AS_ROOT");
}

}  // namespace

std::vector<std::string> program_environment(const fs::path& folder, int threads) {
  std::vector<std::string> entries{"PWD=" + folder.string()};
  // Numerical libraries would otherwise take every core of the host.
  if (environment("OMP_NUM_THREADS").empty())
    entries.push_back("OMP_NUM_THREADS=" + std::to_string(threads));
  for (char** next = environ; *next != nullptr; ++next) {
    const std::string_view entry = *next;
    if (!describes_a_rank(entry) && !entry.starts_with("PWD=")) entries.emplace_back(entry);
  }
  return entries;
}

}  // namespace plyscale
