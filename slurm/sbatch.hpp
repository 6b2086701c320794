#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace plyscale::slurm {

/// One call of sbatch, without a shell. What it says on standard error reaches the user.
class Sbatch {
 public:
  /// Returns once the job is queued. Throws std::runtime_error if it is not.
  Sbatch(const std::filesystem::path& script, std::vector<std::string> options);
  Sbatch(const Sbatch&) = delete;
  Sbatch& operator=(const Sbatch&) = delete;
  ~Sbatch() { wait(); }

  const std::string& job_id() const { return job_id_; }

  /// sbatch's exit code; with the option `--wait`, the job's.
  int wait();

 private:
  int process_ = 0;
  int exit_code_ = 0;
  std::string job_id_;
};

}  // namespace plyscale::slurm
