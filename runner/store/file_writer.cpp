#include "runner/store/file_writer.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <string>
#include <tuple>

#include <fcntl.h>
#include <unistd.h>

#include "engine/base/error.hpp"
#include "runner/store/checksums.hpp"
#include "runner/store/decisions_io.hpp"
#include "runner/store/file_driver.hpp"
#include "runner/store/format.hpp"
#include "runner/store/learned_io.hpp"
#include "runner/store/table_io.hpp"

namespace plyscale {
namespace {

std::vector<std::int32_t> padded(std::vector<std::int32_t> agents, int seats) {
  agents.resize(seats, -1);
  return agents;
}

/// The datasets of one kind of task.
class TaskWriter {
 public:
  TaskWriter(hid_t file, const TaskLayout& layout, int seats, std::uint64_t expected_rows)
      : file_(file), layout_(layout), widened_{.seats = layout.has_seats ? seats : 1} {
    const hdf5::Width by_seat = layout.has_seats ? hdf5::Width{seats} : hdf5::list;
    const std::uint64_t rows = std::clamp<std::uint64_t>(expected_rows, 1, chunk_rows);
    create<std::int32_t>(layout.column("game"), hdf5::list, rows);
    create<std::uint64_t>(layout.column("index"), hdf5::list, rows);
    create<std::int32_t>(layout.column("run"), hdf5::list, rows);
    create<std::int32_t>(layout.column("agent"), by_seat, rows);
    Rows::match_columns([&]<class Value>(const char* name, std::vector<Value> Rows::*) {
      create<Value>(layout.column(name), hdf5::list, rows);
    });
    Rows::seat_columns([&]<class Value>(const char* name, std::vector<Value> Rows::*) {
      create<Value>(layout.column(name), by_seat, rows);
    });
    create<std::uint64_t>(layout.moves("offset"), hdf5::list, std::min(rows + 1, chunk_rows));
    create<char>(layout.moves("data"), hdf5::list,
                 std::clamp<std::uint64_t>(64 * rows, 4096, 1 << 16));
  }

  /// Call one of these two first.
  void begin_empty() { columns_.at(layout_.moves("offset")).append(std::vector<std::uint64_t>{0}); }

  void begin_with(hid_t source, std::uint64_t rows, const Pulse& pulse) {
    const auto copy = [&](const std::string& name, hdf5::Width width, std::uint64_t count) {
      columns_.at(name).copy_front(hdf5::Dataset(source, name, width), count, pulse);
    };
    copy(layout_.column("index"), hdf5::list, rows);
    Rows::match_columns(
        [&](const char* name, auto) { copy(layout_.column(name), hdf5::list, rows); });
    Rows::seat_columns(
        [&](const char* name, auto) { copy(layout_.column(name), {widened_.seats}, rows); });
    std::vector<std::uint64_t> end;
    hdf5::Dataset(source, layout_.moves("offset")).read(rows, 1, end);
    move_bytes_ = end.front();
    copy(layout_.moves("offset"), hdf5::list, rows + 1);
    copy(layout_.moves("data"), hdf5::list, move_bytes_);
    copied_rows_ = rows;
  }

  void append(const MatchBlock& block) {
    append_rows_of_tables(block);
    if (copied_rows_ > 0) {
      copied_rows_ -= block.rows.size();
      return;
    }
    std::vector<std::uint64_t> indexes(block.rows.size());
    std::iota(indexes.begin(), indexes.end(), block.first);
    column("index").append(indexes);
    append_results(block.rows);
    append_moves(block.rows);
  }

  void leave_moves_raw() { columns_.at(layout_.moves("data")).skip_filters(); }

  void close() {
    for (auto& [name, column] : columns_) column.close();
  }

 private:
  template <class Value>
  void create(const std::string& name, hdf5::Width width, std::uint64_t rows) {
    columns_.try_emplace(name, file_, name, hdf5::type_of<Value>(), width, rows);
  }

  ColumnWriter& column(std::string_view name) { return columns_.at(layout_.column(name)); }

  /// These numbers may differ from those of the file that the block came from.
  void append_rows_of_tables(const MatchBlock& block) {
    const std::size_t count = block.rows.size();
    const std::vector<std::int32_t> agents = padded(block.key.agents, widened_.seats);
    std::vector<std::int32_t> seated(count * agents.size());
    for (auto next = seated.begin(); next != seated.end();) {
      for (const std::int32_t agent : agents) *next++ = agent;
    }
    column("game").append(std::vector(count, block.key.game));
    column("run").append(std::vector(count, block.run));
    column("agent").append(seated);
  }

  void append_results(const Rows& given) {
    widened_.clear();
    if (given.seats != widened_.seats) widened_.append(given, 0, given.size());
    const Rows& rows = given.seats == widened_.seats ? given : widened_;
    const auto append_column = [&](const char* name, auto field) {
      column(name).append(rows.*field);
    };
    Rows::match_columns(append_column);
    Rows::seat_columns(append_column);
  }

  void append_moves(const Rows& rows) {
    std::vector<std::uint64_t> offsets = rows.move_ends;
    for (std::uint64_t& offset : offsets) offset += move_bytes_;
    columns_.at(layout_.moves("offset")).append(offsets);
    columns_.at(layout_.moves("data")).append(rows.moves);
    move_bytes_ += rows.moves.size();
  }

  hid_t file_;
  const TaskLayout& layout_;
  std::map<std::string, ColumnWriter> columns_;
  Rows widened_;
  std::uint64_t move_bytes_ = 0;
  std::uint64_t copied_rows_ = 0;  ///< Whose blocks are yet to come.
};

class FileWriter {
 public:
  FileWriter(hid_t file, const Tables& tables, std::uint64_t rows, UnchangedFront front,
             const Pulse& pulse)
      : tables_(tables), seats_(tables.seats()), rows_(rows), file_(file) {
    TaskWriter& matches = add_writer(TaskKind::match);
    if (front.matches == 0) {
      matches.begin_empty();
    } else {
      front.file->open([&](hid_t source) { matches.begin_with(source, front.matches, pulse); });
    }
    hdf5::write_attribute(file_, "format_version", format_version);
    Tables::fields([&](const char* group, auto table) {
      if (!is_optional_table(group) || !(tables.*table).empty())
        write_table(file_, group, tables.*table, 0);
    });
  }

  void append(const MatchBlock& block) {
    const TaskKind kind = tables_.games[block.key.game].kind();
    writer_for(kind).append(block);
    enter(block);
    if (kind != TaskKind::match) return;
    enter_incidents(block);
    decisions_.append(block.rows.decisions, block.rows.size());
  }

  void leave_moves_raw() { writer_for(TaskKind::match).leave_moves_raw(); }

  void close() {
    write_table(file_, "stretches", stretches_, seats_);
    if (!incidents_.empty()) write_table(file_, "incidents", incidents_, 0);
    for (auto& [kind, writer] : writers_) writer.close();
    decisions_.close();
  }

 private:
  TaskWriter& add_writer(TaskKind kind) {
    return writers_.try_emplace(kind, file_, layout_of(kind), seats_, rows_).first->second;
  }

  TaskWriter& writer_for(TaskKind kind) {
    if (!writers_.contains(kind)) add_writer(kind).begin_empty();
    return writers_.at(kind);
  }

  /// Lengthens the last row of /stretches if `block` goes on from it, or else adds one.
  void enter(const MatchBlock& block) {
    std::vector<std::int32_t> agents = padded(block.key.agents, seats_);
    const auto goes_on_from = [&](const StretchRow& last) {
      return last.game == block.key.game && last.agent == agents && last.run == block.run &&
             last.index + last.count == block.first;
    };
    if (stretches_.empty() || !goes_on_from(stretches_.back())) {
      stretches_.push_back({block.key.game, std::move(agents), block.run, block.first});
    }
    const std::vector<float>& seconds = block.rows.seconds;
    stretches_.back().count += block.rows.size();
    stretches_.back().seconds += std::reduce(seconds.begin(), seconds.end(), 0.0);
  }

  void enter_incidents(const MatchBlock& block) {
    for (const IncidentRow& incident : block.rows.incidents) {
      int& kept = kept_[{block.key.game, block.key.agents[incident.seat], incident.kind}];
      if (kept == most_incidents) continue;
      ++kept;
      incidents_.emplace_back(incident).row += matches_written_;
    }
    matches_written_ += block.rows.size();
  }

  const Tables& tables_;
  int seats_;
  std::uint64_t rows_;
  hid_t file_;
  std::map<TaskKind, TaskWriter> writers_;
  DecisionWriter decisions_{file_};
  std::vector<StretchRow> stretches_;
  std::uint64_t matches_written_ = 0;
  std::vector<IncidentRow> incidents_;
  std::map<std::tuple<std::int32_t, std::int32_t, End>, int> kept_;  ///< By game, agent and kind.
};

hdf5::Medium medium_to_write(const Descriptor& file, const fs::path& path) {
  return {.read =
              [&](std::uint64_t offset, std::span<std::byte> bytes) {
                std::ranges::fill(bytes, std::byte{0});
                if (file.read_at(offset, bytes) < 0) fail_on("read", path);
              },
          .write =
              [&](std::uint64_t offset, std::span<const std::byte> bytes) {
                if (!file.write_at(offset, bytes)) fail_on("write", path);
              }};
}

}  // namespace

void write_results(const fs::path& path, const Tables& tables, std::uint64_t matches,
                   MovePacking packing,
                   const std::function<void(const BlockSink&, LearnedWriter&)>& supply,
                   const Pulse& pulse, UnchangedFront front) {
  const Descriptor file(path, O_RDWR | O_CREAT | O_TRUNC);
  if (!file) fail_on("write", path);
  hdf5::Medium medium = medium_to_write(file, path);
  try {
    hdf5::with_file(medium, [&](hid_t created) {
      FileWriter writer(created, tables, matches, front, pulse);
      if (packing == MovePacking::raw) writer.leave_moves_raw();
      LearnedWriter learned(created);
      supply([&](const MatchBlock& block) { writer.append(block); }, learned);
      learned.close();
      writer.close();
    });
  } catch (const hdf5::Error& error) {
    throw Failure("cannot write {}: {}", path.string(), error.what());
  }
  append_checksums(file, path, medium.end_of_data, pulse);
  // NFS tells of a full disk only now, and only once.
  if (::fsync(file.number()) != 0) fail_on("write", path);
}

}  // namespace plyscale
