#include "runner/job/inputs.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/base/random.hpp"

namespace plyscale {
namespace {

fs::path inputs_of(fs::path job) { return job.concat(".inputs"); }

fs::path copy_of(const std::string& written, const fs::path& job) {
  return inputs_of(job) / fmt::format("{:016x}", hash_text(written));
}

/// Beside a copy, it holds the path of the original's folder.
fs::path origin_note(const fs::path& job) { return inputs_of(job) / "folder"; }

}  // namespace

Inputs::Inputs(fs::path job) : job_(std::move(job)), job_text_(read_text(job_, largest_job)) {}

fs::path Inputs::folder() const {
  if (fs::exists(origin_note(job_))) return read_text(origin_note(job_), largest_job);
  return fs::weakly_canonical(fs::absolute(job_).parent_path());
}

fs::path Inputs::locate(const std::string& written) const {
  if (fs::path copy = copy_of(written, job_); fs::exists(copy)) return copy;
  std::string path = written;
  std::ranges::replace(path, '\\', '/');  // As a job from Windows has it.
  return job_.parent_path() / path;
}

const std::string& Inputs::read(const std::string& written, std::size_t most_bytes) {
  if (!texts_.contains(written)) texts_.emplace(written, read_text(locate(written), most_bytes));
  return texts_.at(written);
}

fs::path Inputs::copy_into(const fs::path& folder) const {
  fs::path copy = folder / job_.filename();
  write_text(copy, job_text_);
  make_folder(inputs_of(copy));
  write_text(origin_note(copy), this->folder().string());
  for (const auto& [written, text] : texts_) write_text(copy_of(written, copy), text);
  for (const std::string& written : used_) fs::copy_file(locate(written), copy_of(written, copy));
  return copy;
}

}  // namespace plyscale
