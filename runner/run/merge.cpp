#include "runner/run/merge.hpp"

#include <algorithm>
#include <set>

#include "engine/base/error.hpp"
#include "runner/run/pooling.hpp"
#include "runner/store/results_reader.hpp"
#include "runner/store/segments.hpp"
#include "runner/store/store.hpp"
#include "runner/system/cpus.hpp"
#include "runner/system/signals.hpp"

namespace plyscale {
namespace {

void stop_if_signalled() {
  if (stop_signalled()) throw Stopped();
}

/// Compares the second copies of a seating's matches with the first.
void check_repeats_agree(const Results& results, const Results::Entry& entry,
                         ResultsReader& reader) {
  const auto& [key, stored] = entry;
  for (Extent repeat : stored.repeats) {
    while (repeat.indexes.size() > 0) {
      stop_if_signalled();
      const std::uint64_t begin = repeat.indexes.begin;
      const Extent& holder = std::prev(stored.extents.upper_bound(begin))->second;
      Extent first = holder.cut({begin, std::min(holder.indexes.end, repeat.indexes.end)});
      Rows kept{.seats = 1};
      reader.take(first, kept);
      Extent second = repeat.cut({begin, begin + kept.size()});
      Rows dropped{.seats = 1};
      while (second.indexes.size() > 0) reader.take(second, dropped);

      const auto differs = std::ranges::mismatch(kept.trace, dropped.trace).in1;
      if (differs != kept.trace.end()) {
        throw BadInput(
            "{} and {} hold different games for {}, index {}; choose with --keep first or "
            "--keep last",
            results.files()[first.file].path().string(),
            results.files()[second.file].path().string(), results.tables().describe(key),
            begin + (differs - kept.trace.begin()));
      }
      repeat = repeat.cut({second.indexes.end, repeat.indexes.end});
    }
  }
}

std::vector<fs::path> in_order_of_precedence(const MergeOptions& options) {
  std::vector<fs::path> files = options.files;
  const auto place = [](const fs::path& file) { return fs::weakly_canonical(fs::absolute(file)); };
  if (holds_results(options.output) &&
      std::ranges::count(files, place(options.output), place) == 0) {
    files.insert(files.begin(), options.output);
  }
  std::set<fs::path> seen;
  std::erase_if(files, [&](const fs::path& file) { return !seen.insert(place(file)).second; });
  if (options.keep == "last") std::ranges::reverse(files);
  return files;
}

}  // namespace

std::uint64_t merge_results(const MergeOptions& options, const Notices& notices) {
  for (const fs::path& file : options.files) check_holds_results(file);
  const Store store(options.output, std::nullopt, stop_if_signalled, notices);
  Results results;
  for (const fs::path& file : in_order_of_precedence(options)) {
    results.add_with_segments(
        file, stop_if_signalled,
        options.keep == "last" ? FileOrder::newest_first : FileOrder::oldest_first);
  }
  warn_of_damage(results, notices);
  store.set_aside_damaged(results);

  if (options.keep.empty()) {
    if (!results.model_conflicts().empty()) {
      throw BadInput(
          "{}, so their matches are not of one agent; choose with --keep first or --keep last",
          results.model_conflicts().front());
    }
    ResultsReader reader(results, {}, Moves::skip);
    for (const Results::Entry* entry : results.entries())
      check_repeats_agree(results, *entry, reader);
  }
  if (!options.mix_hardware) {
    for (const PlanRow& pairing : results.tables().plan) check_one_cpu_model(results, pairing, "");
  }
  if (results.files().size() > 1) notices.warn(warnings_of_pooling(results, results.tables().plan));
  store.rewrite(results, {.threads = usable_cpu_count()}, stop_if_signalled);
  return results.matches();
}

}  // namespace plyscale
