#include "runner/cluster/segment_writer.hpp"

#include <utility>

#include "engine/base/error.hpp"

namespace plyscale {

SegmentWriter::SegmentWriter(const Tables& tables, Start start, int rank, const Notices& notices)
    : tables_(tables), start_(std::move(start)), rank_(rank), notices_(notices) {}

void SegmentWriter::take_from(Update& update) {
  if (start_) open();
  if (!committer_) return;
  for (const MatchBlock& block : update.for_writer)
    update.kept.push_back({block.key, block.rows.size()});
  committer_->add(std::exchange(update.for_writer, {}));
}

void SegmentWriter::hurry() {
  is_hurried_ = true;
  if (committer_) committer_->hurry();
}

Flushed SegmentWriter::flush() {
  Flushed flushed;
  start_.reset();
  if (!committer_) return flushed;
  try {
    committer_->finish();
  } catch (const std::exception& error) {
    flushed.failure = error.what();
  }
  for (const fs::path& segment : store_->expected()) flushed.segments.push_back(segment.filename());
  committer_.reset();
  store_.reset();
  return flushed;
}

void SegmentWriter::open() {
  const Start start = *std::exchange(start_, std::nullopt);
  try {
    store_.emplace(start.store, rank_);
  } catch (const std::runtime_error& error) {
    notices_.note(
        fmt::format("rank {} leaves its matches for rank 0 to store: {}", rank_, error.what()));
    return;
  }
  Tables tables = tables_;
  tables.runs = {start.run};
  committer_.emplace(*store_, std::move(tables));
  if (is_hurried_) committer_->hurry();
}

}  // namespace plyscale
