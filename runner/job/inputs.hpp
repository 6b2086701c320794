#pragma once

#include <map>
#include <set>
#include <string>

#include "runner/system/files.hpp"

namespace plyscale {

/// A job's file and the files that it names, each read once.
class Inputs {
 public:
  static constexpr std::size_t largest_job = 1 << 20;
  static constexpr std::size_t largest_input = 8 << 20;
  static constexpr std::size_t largest_book = 256 << 20;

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

  /// Locates a file that is not text, and has it copied with the job.
  fs::path use(const std::string& written) { return locate(*used_.insert(written).first); }

  /// Writes a copy of the job into `folder`, and returns its path. Later changes to the job, or to
  /// a file that it has read, do not reach the copy.
  fs::path copy_into(const fs::path& folder) const;

 private:
  fs::path job_;
  std::string job_text_;
  std::map<std::string, std::string> texts_;
  std::set<std::string> used_;
};

}  // namespace plyscale
