#include "runner/store/fold.hpp"

#include <algorithm>

#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "runner/store/file_writer.hpp"
#include "runner/store/learned_io.hpp"
#include "runner/store/segments.hpp"

namespace plyscale {
namespace {

/// Rows move by any number of places when others come in before them, and then no longer fill the
/// same chunks. So only those before the first newcomer can be copied.
UnchangedFront unchanged_front(const Results& results) {
  UnchangedFront front;
  for (const Results::Entry* entry : results.entries(TaskKind::match)) {
    for (const auto& [index, extent] : entry->second.extents) {
      const FileReader& file = results.files()[extent.file];
      // A segment may have left its moves raw.
      if (front.file == nullptr && file.has_chunks_for(results.tables().seats()) &&
          results_file_of(file.path()) == file.path()) {
        front.file = &file;
      }
      if (&file != front.file || extent.row != front.matches) return front;
      front.matches += extent.indexes.size();
    }
  }
  return front;
}

void write_learned(const Results& results, LearnedWriter& learned, const Pulse& pulse) {
  for (const std::string& hash : results.model_hashes()) {
    learned.write(hash, *results.read_model(hash));
    pulse();
  }
  for (const LearnedIndex::Training& training : results.trainings()) {
    learned.write({training.row, results.read_state(training)});
    pulse();
  }
}

void write_matches(const Results& results, UnchangedFront front, const FoldOptions& options,
                   const BlockSink& append, const Pulse& pulse) {
  std::uint64_t rows = 0;
  ResultsReader reader(results, results.entries(), [&](const SeatingKey& key, IndexRange indexes) {
    return rows >= front.matches || options.needs_moves(key, indexes);
  });
  if (options.threads > 1) reader.unpack_in_parallel();
  if (front.matches > 0 && !options.visit && !front.file->has_decisions())
    reader.choose_columns([](std::string_view column) { return column == "seconds"; });
  while (const MatchBlock* block = reader.next()) {
    tbb::task_group visiting;
    if (options.visit) visiting.run([&] { options.visit(*block); });
    append(*block);
    visiting.wait();
    rows += block->rows.size();
    if (rows == front.matches) reader.choose_columns({});
    pulse();
  }
}

}  // namespace

void fold(const Results& results, const fs::path& path, const FoldOptions& options,
          const Pulse& pulse) {
  UnchangedFront front = unchanged_front(results);
  if (front.matches < chunk_rows) front = {};
  const auto supply = [&](const BlockSink& append, LearnedWriter& learned) {
    write_learned(results, learned, pulse);
    write_matches(results, front, options, append, pulse);
    options.on_visited();
  };
  tbb::task_arena(std::min({options.threads, most_fold_threads, tbb::info::default_concurrency()}))
      .execute([&] {
        write_results(path, results.tables(), results.matches(), MovePacking::compressed, supply,
                      pulse, front);
      });
}

}  // namespace plyscale
