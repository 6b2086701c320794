#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/job/job.hpp"
#include "runner/system/notices.hpp"
#include "slurm/script.hpp"

namespace plyscale {

struct SubmitOptions {
  fs::path job;
  fs::path output;
  std::map<std::string, std::vector<std::string>> site;  ///< By the keys of [slurm].
  bool mix_hardware = false;
};

/// A job that has been checked, with its batch scripts.
class PreparedSubmission {
 public:
  /// May play a sample, as a dry run does. Throws BadInput for what the run would refuse. `notices`
  /// must outlive it.
  PreparedSubmission(const SubmitOptions& options, const Catalog& catalog, const Notices& notices);

  const fs::path& results() const { return submission_.results; }
  std::string scripts() const {
    return (training_ ? training_->text() + "\n" : "") + play_.text() +
           (merge_ ? "\n" + merge_->text() : "");
  }

  /// Copies the job into a new folder under FILE.slurm, and queues it. With `wait` it returns only
  /// when the job has ended. Throws Failure if Slurm refuses the job, or it fails.
  void queue(bool wait, const std::function<void(const std::string& id)>& on_queued) const;

 private:
  const Notices& notices_;
  Job job_;
  slurm::Submission submission_;
  std::optional<slurm::Script> training_;  ///< For an array that lacks models.
  slurm::Script play_;
  std::optional<slurm::Script> merge_;  ///< For an array.
};

}  // namespace plyscale
