#include "runner/store/store.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/error.hpp"
#include "runner/store/file_writer.hpp"
#include "runner/store/results_reader.hpp"
#include "runner/store/segments.hpp"
#include "runner/system/console.hpp"

namespace plyscale {
namespace {

/// Segments are joined eight at a time within tiers of size, each eight times the last, so a match
/// is rewritten a few times at most. Large ones are left alone until the fold.
constexpr std::size_t segments_per_join = 8;
constexpr std::uintmax_t smallest_tier_bytes = 128 << 10;
constexpr std::uintmax_t largest_joined_bytes = 8 << 20;

int tier_of(std::uintmax_t bytes) {
  int tier = 0;
  for (; bytes >= smallest_tier_bytes; bytes /= segments_per_join) ++tier;
  return tier;
}

void write_all(const Results& results, const Draft& draft, const std::function<void(const Stretch&)>& visit) {
  FileWriter writer(draft.path(), results.tables(), results.matches());
  ResultsReader reader(results, results.entries(), Moves::read);
  while (const Stretch* stretch = reader.next()) {
    writer.append(*stretch);
    visit(*stretch);
  }
  writer.close();
}

void remove_all_of(const std::vector<fs::path>& paths) {
  for (const fs::path& path : paths) fs::remove(path);
}

}  // namespace

Store::Store(fs::path file, std::optional<int> shard, const Pulse& pulse)
    : file_(std::move(file)), writer_(shard ? fmt::format("shard-{}", *shard) : sole_writer) {
  if (!file_.has_filename()) throw BadInput("\"{}\" does not name a file", file_.string());
  if (fs::exists(file_)) FileReader(file_).read_contents();

  // Each takes its own lock before it looks at its rivals', so two can never both go on.
  const fs::path folder = parts_folder(file_);
  lock_.emplace(folder / (writer_ + ".lock"), pulse);
  for (const fs::path& lock : files_in(folder, ".lock")) {
    if (lock.stem() == writer_ || (is_shared() && lock.stem() != sole_writer)) continue;
    Lock::check_free(lock, pulse);
    if (!is_shared()) fs::remove(lock);
  }
  for (const fs::path& draft : files_in(folder, ".tmp")) {
    if (owns(draft)) fs::remove(draft);
  }
}

bool Store::is_in_use(const fs::path& file) {
  return std::ranges::any_of(files_in(parts_folder(file), ".lock"), Lock::seems_held);
}

Results Store::load(const Pulse& pulse) const {
  Results results;
  results.add_with_segments(file_, pulse);
  for (const fs::path& segment : results.damaged()) {
    if (!owns(segment)) continue;
    const fs::path folder = beside(file_, ".damaged");
    make_folder(folder);
    fs::rename(segment, folder / segment.filename());
    warn(fmt::format("{} is damaged; it was moved to {}, and its matches count as unplayed",
                     segment.string(), folder.string()));
  }
  return results;
}

void Store::commit(const Tables& tables, std::vector<Stretch> stretches) const {
  std::ranges::sort(stretches, [&](const Stretch& a, const Stretch& b) {
    return a.key == b.key ? a.first < b.first : tables.sorts_before(a.key, b.key);
  });
  std::uint64_t matches = 0;
  for (const Stretch& stretch : stretches) matches += stretch.rows.size();
  Draft draft(draft_name(file_, writer_));
  FileWriter writer(draft.path(), tables, matches);
  for (const Stretch& stretch : stretches) writer.append(stretch);
  writer.close();
  publish_segment(draft);
}

bool Store::compact(const Pulse& pulse) const {
  std::map<int, std::vector<fs::path>> tiers;
  for (const fs::path& segment : segments_of(file_)) {
    if (!owns(segment)) continue;
    const std::uintmax_t bytes = fs::file_size(segment);
    if (bytes >= largest_joined_bytes) continue;
    std::vector<fs::path>& tier = tiers[tier_of(bytes)];
    tier.push_back(segment);
    if (tier.size() < segments_per_join) continue;
    // A damaged one stays out of it, for the next `load` to find.
    std::erase_if(tier, [&](const fs::path& path) { return !is_intact(path, pulse); });
    if (tier.size() < segments_per_join) continue;

    Results results;
    for (const fs::path& path : tier) results.add(FileReader(path));
    // It takes the place of its newest part, so that later segments still have the last word.
    Draft draft(parts_folder(file_) / (segment.stem().stem().string() + ".tmp"));
    write_all(results, draft, [&](const Stretch&) { pulse(); });
    std::erase(tier, publish_segment(draft));
    remove_all_of(tier);
    return true;
  }
  return false;
}

void Store::fold(const Results& results, const std::function<void(const Stretch&)>& visit) const {
  const std::vector<fs::path> segments = segments_of(file_);
  Draft draft(draft_name(file_, writer_));
  write_all(results, draft, visit);
  draft.publish(beside(file_, ""));
  remove_all_of(segments);
}

bool Store::owns(const fs::path& part) const { return !is_shared() || writer_of(part) == writer_; }

}  // namespace plyscale
