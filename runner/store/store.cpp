#include "runner/store/store.hpp"

#include <algorithm>
#include <utility>

#include <tbb/task_arena.h>

#include "engine/base/error.hpp"
#include "runner/store/file_writer.hpp"
#include "runner/store/learned_io.hpp"
#include "runner/store/segments.hpp"

namespace plyscale {
namespace {

/// A writer rank's name is that of its run, after `rank-N-of-`.
std::string_view run_of(std::string_view writer) {
  return writer.starts_with("rank-") ? writer.substr(writer.find("-of-") + 4) : writer;
}

}  // namespace

Store::Store(fs::path file, std::optional<Shard> shard, const Pulse& pulse, Notices notices)
    : file_(std::move(file)),
      writer_(shard ? fmt::format("shard-{}-of-{}", shard->number, shard->count) : sole_writer),
      writers_(shard ? shard->count : 1),
      notices_(std::move(notices)) {
  if (!file_.has_filename()) throw BadInput("\"{}\" does not name a file", file_.string());
  if (fs::exists(file_)) unless_vanished([&] { FileReader(StableFile(file_)).read_contents(); });

  // Each takes its own lock before it looks at its rivals', so two can never both go on.
  const fs::path folder = parts_folder(file_);
  lock_.emplace(folder / (writer_ + ".lock"), pulse);
  std::vector<fs::path> rivals = files_in(folder, ".lock");
  std::erase_if(rivals, [&](const fs::path& lock) {
    const std::string rival = lock.stem();
    return rival == writer_ || (is_shared() && run_of(rival) != writer_ &&
                                rival.ends_with(fmt::format("-of-{}", writers_)));
  });
  Lock::check_free(rivals, pulse);
  for (const fs::path& lock : rivals) {
    if (!is_shared() || run_of(lock.stem().string()) == writer_) fs::remove(lock);
  }
  for (const fs::path& draft : files_in(folder, ".tmp")) {
    if (owns(draft)) fs::remove(draft);
  }
}

Store::Store(const Address& run, int rank)
    : file_(run.file), writer_(fmt::format("rank-{}-of-{}", rank, run.writer)), writers_(1) {
  const fs::path folder = parts_folder(file_);
  if (!Lock::seems_held(folder / (run.writer + ".lock")))
    throw Failure("{} is not the same folder here", folder.string());
  lock_.emplace(folder / (writer_ + ".lock"), no_pulse);
}

bool Store::is_in_use(const fs::path& file) {
  return std::ranges::any_of(files_in(parts_folder(file), ".lock"), Lock::seems_held);
}

Results Store::load(const Pulse& pulse) const {
  Results results;
  results.add_with_segments(file_, pulse);
  set_aside_damaged(results);
  for (const FileReader& part : results.files()) {
    if (part.path() == file_ || owns(part.path())) expected_.insert(part.path());
  }
  return results;
}

void Store::set_aside_damaged(const Results& results) const {
  for (const fs::path& segment : results.damaged()) {
    if (owns(segment) && fs::equivalent(segment.parent_path(), parts_folder(file_)))
      set_aside(segment);
  }
}

fs::path Store::commit(const Tables& tables, std::vector<MatchBlock> blocks,
                       const Learned& learned) const {
  lock_->check_held();
  std::ranges::sort(blocks, [&](const MatchBlock& a, const MatchBlock& b) {
    return a.key == b.key ? a.first < b.first : tables.sorts_before(a.key, b.key);
  });
  std::uint64_t matches = 0;
  for (const MatchBlock& block : blocks) matches += block.rows.size();
  Draft draft(draft_name(file_, writer_));
  // So many in one commit are cheap ones, whose moves would cost as much to compress as to play.
  // The final merge will compress them anyway.
  const MovePacking packing =
      matches >= 4 * chunk_rows ? MovePacking::raw : MovePacking::compressed;
  const auto supply = [&](const BlockSink& append, LearnedWriter& writer) {
    std::ranges::for_each(blocks, append);
    for (const auto& [hash, model] : learned.models) writer.write(hash, *model);
    for (const SavedTraining& training : learned.trainings) writer.write(training);
  };
  std::optional<Tables> fuller;
  if (!learned.checkpoints.empty()) fuller.emplace(tables).checkpoints = learned.checkpoints;
  // On one thread, since the others are playing.
  tbb::task_arena(1).execute([&] {
    write_results(draft.path(), fuller ? *fuller : tables, matches, packing, supply, no_pulse);
  });
  return *expected_.insert(publish_segment(draft, no_pulse)).first;
}

bool Store::compact(const Pulse& pulse) const {
  std::vector<fs::path> own = segments_of(file_);
  std::erase_if(own, [&](const fs::path& segment) { return !may_join(segment); });
  std::vector<std::uintmax_t> bytes;
  bytes.reserve(own.size());
  for (const fs::path& segment : own) bytes.push_back(fs::file_size(segment));

  std::vector<fs::path> joined;
  Results results;
  for (const std::size_t i : segments_to_join(bytes, writers_)) {
    StableFile segment(own[i]);
    if (!is_intact(segment, pulse)) {
      set_aside(own[i]);
      return true;
    }
    results.add(FileReader(std::move(segment)));
    joined.push_back(own[i]);
  }
  if (joined.empty()) return false;
  // It takes the place of its newest part, so that later segments still have the last word.
  Draft draft(parts_folder(file_) / joined.back().stem().replace_extension(".tmp"));
  fold(results, draft.path(), {}, pulse);
  const fs::path whole = publish_segment(draft, pulse);
  expected_.insert(whole);
  for (const fs::path& segment : joined) {
    if (segment != whole) remove_segment(segment);
  }
  return true;
}

void Store::rewrite(const Results& results, const FoldOptions& options, const Pulse& pulse) const {
  warn_of_doubts(results, notices_, true);
  Draft draft(draft_name(file_, writer_));
  try {
    fold(results, draft.path(), options, pulse);
  } catch (const Damaged& damage) {
    throw Failure("{}. Every segment is kept", damage.what());
  }
  lock_->check_held();
  draft.publish(beside(file_, ""));
  std::set<fs::path> names;
  for (const FileReader& part : results.files()) names.insert(part.path().filename());
  for (const fs::path& segment : segments_of(file_)) {
    if (names.contains(segment.filename())) remove_segment(segment);
  }
}

void Store::expect(const fs::path& name) const { expected_.insert(parts_folder(file_) / name); }

std::vector<fs::path> Store::lost() const {
  std::vector<fs::path> lost(expected_.begin(), expected_.end());
  std::erase_if(lost, [](const fs::path& part) { return fs::exists(part); });
  return lost;
}

void Store::remove_segment(const fs::path& segment) const {
  fs::remove(segment);
  expected_.erase(segment);
}

void Store::set_aside(const fs::path& segment) const {
  const fs::path folder = beside(file_, ".damaged");
  make_folder(folder);
  fs::rename(segment, folder / segment.filename());
  notices_.warn(fmt::format("{} is damaged; it was moved to {}, and its matches count as unplayed",
                            segment.string(), folder.string()));
}

/// A writer rank's segments are joined only by the process that wrote them, since another would
/// take their removal for a loss.
bool Store::may_join(const fs::path& segment) const {
  const std::string writer = writer_of(segment);
  return owns(segment) &&
         (run_of(writer) == writer || (writer == writer_ && expected_.contains(segment)));
}

bool Store::owns(const fs::path& part) const {
  const std::string writer = writer_of(part);
  return !is_shared() || writer == writer_ || run_of(writer) == writer_;
}

}  // namespace plyscale
