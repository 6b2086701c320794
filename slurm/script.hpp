#pragma once

#include <filesystem>
#include <string>

#include "slurm/directive.hpp"
#include "slurm/site.hpp"

namespace plyscale::slurm {

/// All paths are absolute.
struct Submission {
  std::string name;
  Site site;
  std::filesystem::path program;
  std::filesystem::path folder;  ///< For the scripts, the logs and the copy of the job.
  std::filesystem::path job;
  std::filesystem::path results;
  bool mix_hardware = false;
  std::filesystem::path job_folder;  ///< Of the original, where the user's own commands run.
  std::string merge_mem;             ///< In place of the site's `mem`, unless it is empty.
  int merge_cores = 0;               ///< Above 0 if the merge is long enough to be worth several.
  bool is_merge_wasteful = false;    ///< Several nodes would wait for it for much of their time.

  /// Whether the play leaves its segments to a job of their own.
  bool merges_apart() const { return site.array > 0 || is_merge_wasteful; }
};

struct Script {
  Directives directives;
  std::string body;
  bool is_merge = false;

  std::string text() const;
};

// Both throw BadSetting for text that a script cannot hold.

/// Plays the job, or a shard of it in each task of an array, and requeues itself until it is done.
Script play_script(const Submission& submission);

/// Before an array: each of its tasks trains its share of the models, and plays nothing.
Script training_script(const Submission& submission);

/// After the play, if it `merges_apart`: merges the segments into the results file.
Script merge_script(const Submission& submission);

/// How long before a time limit the run is told to stop. `limit` is 0 if it is not known.
long lead_seconds(long limit);

}  // namespace plyscale::slurm
