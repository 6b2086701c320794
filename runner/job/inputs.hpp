#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "runner/store/tables.hpp"
#include "runner/system/files.hpp"

namespace plyscale {

/// A job's file and the files that it names, each read once.
class Inputs {
 public:
  static constexpr std::size_t largest_job = 1 << 20;
  static constexpr std::size_t largest_input = 8 << 20;
  static constexpr std::size_t largest_book = 256 << 20;
  static constexpr std::size_t largest_stored = 16 << 20;

  explicit Inputs(fs::path job);

  /// Of a job that is a command line, whose paths are from the working folder.
  Inputs() : job_("command") {}

  const fs::path& job() const { return job_; }
  const std::string& job_text() const { return job_text_; }

  /// Where the job's programs run: the absolute path of its folder, or of its original's.
  fs::path folder() const;

  /// Where a path that the job wrote leads: relative to the job file, or into a copy's own folder.
  fs::path locate(const std::string& written) const;
  const std::string& read(const std::string& written, std::size_t most_bytes = largest_input);

  /// Notes that the job plays a model from that file.
  void use_model(const std::string& written, const std::string& hash) {
    models_[written].insert(hash);
  }

  /// What the results keep of the files, which is nothing of one above `largest_stored`.
  std::vector<InputRow> rows() const;

  /// A job from Windows has backslashes.
  static fs::path as_path(std::string written);

  /// Where `job` looks for a file before it follows the path that it wrote.
  static fs::path copy_of(const std::string& written, const fs::path& job);

  /// Writes a copy of the job into `folder`, and returns its path. Later changes to the job, or to
  /// a file that it has read, do not reach the copy.
  fs::path copy_into(const fs::path& folder) const;

 private:
  fs::path job_;
  std::string job_text_;
  std::map<std::string, std::string> texts_;
  std::map<std::string, std::set<std::string>> models_;  ///< Their hashes, by file.
};

}  // namespace plyscale
