#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runner/job/job.hpp"
#include "runner/run/cost_sampler.hpp"
#include "runner/run/run_driver.hpp"
#include "runner/run/training_cost.hpp"

namespace plyscale {

struct PairingEstimate {
  int pairing = 0;
  std::uint64_t matches = 0;
  Cost guess;
  MatchCost cost;
  bool sampled = false;
  bool is_outside = false;  ///< It has an outside agent, which a dry run must not start or contact.

  double core_hours() const { return cost.core_seconds * static_cast<double>(matches) / 3600; }
};

struct BookEstimate {
  int setting = 0;
  std::string game_title;
  BookUse use;
  std::uint64_t positions = 0;  ///< Lines that differ may still transpose into one position.
};

struct Resources {
  double core_hours = 0;
  double rank_bytes = 0;
  double core_bytes = 0;
  double rank_zero_bytes = 0;  ///< On top of `rank_bytes`.
  double disk_bytes = 0;
  double peak_disk_bytes = 0;  ///< Of the file, its segments and its next version together.
};

/// What a run would play, and what that would take.
struct RunEstimate {
  static constexpr std::size_t most_books = 20;

  Job job;
  fs::path file;
  std::uint64_t stored = 0;
  std::uint64_t missing = 0;
  bool may_stop_early = false;
  std::vector<PairingEstimate> pairings;  ///< Those with missing matches, the costliest first.
  std::vector<BookEstimate> books;        ///< Of the first `most_books` settings with a book.
  std::size_t other_books = 0;
  std::vector<CourseEstimate> trainings;  ///< The costliest first.
  Resources resources;
};

/// Plays a sample on one core, for a few seconds. Writes nothing, and starts no outside agent.
RunEstimate estimate_run(const RunOptions& options, const Catalog& shared_catalog,
                         const Notices& notices);

}  // namespace plyscale
