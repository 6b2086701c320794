#include "runner/job/inputs.hpp"

#include <algorithm>
#include <utility>

#include <fmt/ranges.h>

#include "engine/base/random.hpp"

namespace plyscale {
namespace {

fs::path copies_folder(fs::path job) { return job.concat(".inputs"); }

/// Beside a copy, it holds the path of the original's folder. The Python package writes one too.
fs::path origin_note(const fs::path& job) { return copies_folder(job) / "folder"; }

}  // namespace

Inputs::Inputs(fs::path job) : job_(std::move(job)), job_text_(read_text(job_, largest_job)) {}

fs::path Inputs::folder() const {
  if (fs::exists(origin_note(job_))) return read_text(origin_note(job_), largest_job);
  return fs::weakly_canonical(fs::absolute(job_).parent_path());
}

fs::path Inputs::locate(const std::string& written) const {
  if (fs::path copy = copy_of(written, job_); fs::exists(copy)) return copy;
  return (fs::exists(origin_note(job_)) ? folder() : job_.parent_path()) / as_path(written);
}

fs::path Inputs::as_path(std::string written) {
  std::ranges::replace(written, '\\', '/');
  return written;
}

fs::path Inputs::copy_of(const std::string& written, const fs::path& job) {
  return copies_folder(job) / fmt::format("{:016x}", hash_text(written));
}

std::vector<InputRow> Inputs::rows() const {
  std::vector<InputRow> rows;
  for (const auto& [written, text] : texts_) {
    if (text.size() <= largest_stored) rows.push_back({written, text});
  }
  for (const auto& [written, hashes] : models_)
    rows.push_back({.path = written, .models = fmt::to_string(fmt::join(hashes, " "))});
  return rows;
}

const std::string& Inputs::read(const std::string& written, std::size_t most_bytes) {
  if (!texts_.contains(written)) texts_.emplace(written, read_text(locate(written), most_bytes));
  return texts_.at(written);
}

fs::path Inputs::copy_into(const fs::path& folder) const {
  fs::path copy = folder / job_.filename();
  write_text(copy, job_text_);
  make_folder(copies_folder(copy));
  write_text(origin_note(copy), this->folder().string());
  for (const auto& [written, text] : texts_) write_text(copy_of(written, copy), text);
  for (const auto& [written, hashes] : models_)
    fs::copy_file(locate(written), copy_of(written, copy));
  return copy;
}

}  // namespace plyscale
