#pragma once

#include <cstdlib>
#include <string>

#include "runner/job/job.hpp"
#include "tests/engine/support.hpp"

namespace plyscale {

/// A folder that lasts as long as the object.
class Scratch {
 public:
  Scratch() {
    std::string pattern = fs::temp_directory_path() / "plyscale-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) fail_on("create", pattern);
    folder_ = pattern;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  fs::path operator/(const char* name) const { return folder_ / name; }

  Job job(std::string_view text) const {
    write_text(folder_ / "job.toml", text);
    return read_job(folder_ / "job.toml", catalog());
  }

 private:
  fs::path folder_;
};

}  // namespace plyscale
