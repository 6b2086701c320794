#include "runner/store/file_reader.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>

#include "engine/base/encoding.hpp"
#include "engine/base/error.hpp"
#include "runner/store/decisions_io.hpp"
#include "runner/store/file_driver.hpp"
#include "runner/store/format.hpp"
#include "runner/store/learned_io.hpp"
#include "runner/store/table_io.hpp"

namespace plyscale {
namespace {

using hdf5::Dataset;

/// Returns where the HDF5 data ends.
std::uint64_t reading(const CheckedFile& bytes, const std::function<void(hid_t)>& action) {
  hdf5::Medium medium{bytes.size(), std::bind_front(&CheckedFile::read, &bytes)};
  try {
    hdf5::with_file(medium, action);
  } catch (const hdf5::Error& error) {
    if (!bytes.has_checksums()) {
      throw Damaged(bytes.path(), error.what(),
                    ", or another program has put it in a form that plyscale cannot read");
    }
    throw BadInput("cannot read {}, although its checksums hold: {}", bytes.path().string(),
                   error.what());
  }
  bytes.rest();
  return medium.end_of_data;
}

void require(bool holds, const char* otherwise) {
  if (!holds) throw hdf5::Error(otherwise);
}

bool is_row(std::int32_t number, const auto& table) {
  return number >= 0 && number < std::ssize(table);
}

void check_tables(const Tables& tables) {
  for (const GameRow& game : tables.games) {
    require(game.seats >= 1 && game.seats <= most_seats, "games/seats is out of range");
    require(game.anchor == -1 || is_row(game.anchor, tables.agents),
            "games/anchor is out of range");
  }
  for (const PlanRow& pairing : tables.plan) {
    require(is_row(pairing.game, tables.games) && is_row(pairing.run, tables.runs) &&
                is_row(pairing.agents[0], tables.agents) &&
                is_row(pairing.agents[1], tables.agents),
            "plan names a row that is not there");
  }
  for (const EntryRow& entry : tables.entries) {
    require(is_row(entry.game, tables.games) && is_row(entry.run, tables.runs) &&
                is_row(entry.agent, tables.agents),
            "entries names a row that is not there");
  }
  for (const InputRow& input : tables.inputs)
    require(is_row(input.run, tables.runs), "inputs names a run that is not there");
}

/// Returns the number of rows of each kind.
std::map<TaskKind, std::uint64_t> check_stretches(const FileReader::Contents& contents) {
  const Tables& tables = contents.tables;
  std::map<TaskKind, std::uint64_t> counts{{TaskKind::match, 0}};
  for (const StretchRow& row : contents.stretches) {
    require(is_row(row.game, tables.games) && is_row(row.run, tables.runs) &&
                std::all_of(row.agent.begin(), row.agent.begin() + tables.games[row.game].seats,
                            [&](int agent) { return is_row(agent, tables.agents); }),
            "stretches names a row that is not there");
    const TaskKind kind = tables.games[row.game].kind();
    require((row.index | row.count) >> 48 == 0 && kind >= counts.rbegin()->first,
            "stretches is out of range");
    counts[kind] += row.count;
  }
  return counts;
}

void check_incidents(const std::vector<IncidentRow>& incidents,
                     const FileReader::Contents& contents) {
  require(std::ranges::is_sorted(incidents, {}, &IncidentRow::row), "incidents is out of order");
  auto next = incidents.begin();
  std::uint64_t end = 0;
  for (const StretchRow& stretch : contents.stretches) {
    end += stretch.count;
    for (; next != incidents.end() && next->row < end; ++next) {
      require(next->seat >= 0 && next->seat < contents.tables.games[stretch.game].seats &&
                  next->kind <= End::crash,
              "incidents is out of range");
    }
  }
  require(next == incidents.end(), "incidents names a row that is not there");
}

void check_checkpoints(const FileReader::Contents& contents) {
  for (const CheckpointRow& row : contents.tables.checkpoints) {
    require(is_row(row.run, contents.tables.runs) &&
                (row.model.empty() || std::ranges::binary_search(contents.models, row.model)),
            "checkpoints names a run or a model that is not there");
  }
}

/// Returns the number of matches whose moves it read.
std::uint64_t read_moves(hid_t file, const TaskLayout& layout, std::uint64_t first,
                         std::uint64_t count, std::uint64_t most_bytes, Rows& rows,
                         tbb::task_group* unpacking) {
  std::vector<std::uint64_t>& ends = rows.move_ends;
  Dataset(file, layout.moves("offset")).read(first, count + 1, ends);
  require(std::ranges::is_sorted(ends), "moves/offset is out of order");
  const std::uint64_t begin = ends.front();
  ends.erase(ends.begin());
  for (std::uint64_t& end : ends) end -= begin;
  ends.erase(std::upper_bound(ends.begin() + 1, ends.end(), most_bytes), ends.end());
  Dataset(file, layout.moves("data"), hdf5::list, unpacking).read(begin, ends.back(), rows.moves);
  return ends.size();
}

}  // namespace

FileReader::FileReader(StableFile file) : bytes_(std::move(file)) {
  const auto refuse = [&](std::string_view cause) {
    return BadInput("{} is not a results file ({}); it was left as it is", path().string(), cause);
  };
  std::string start(hdf5_signature.size(), '\0');
  bytes_.read(0, std::as_writable_bytes(std::span(start)));
  check_not_compressed(start, path());
  if (start != hdf5_signature) throw refuse("it is not HDF5");
  const std::uint64_t end_of_data =
      reading(bytes_, [&](hid_t root) { version_ = hdf5::read_attribute(root, "format_version"); });
  if (version_ <= 0) throw refuse("it has no format_version");
  if (version_ > format_version) {
    throw BadInput(
        "{} has format version {}, newer than the {} that this program reads; it was "
        "left as it is. Use a newer plyscale",
        path().string(), version_, format_version);
  }
  // An editor leaves nothing after the data. So far the library has read only the superblock and
  // the root group, which have checksums of its own.
  if (was_edited() && end_of_data < bytes_.size())
    throw Damaged(path(), "it is truncated, or the checksums at its end are broken");
}

FileReader::Contents FileReader::read_contents() {
  Contents contents;
  reading(bytes_, [&](hid_t file) {
    Tables::fields([&](const char* group, auto table) {
      if (!is_optional_table(group) || hdf5::has_group(file, group))
        read_checked_table(file, bytes_, group, contents.tables.*table);
    });
    check_tables(contents.tables);
    seats_ = contents.tables.seats();
    read_table(file, "stretches", contents.stretches, seats_);
    counts_ = check_stretches(contents);
    require(Dataset(file, "matches/index").rows() == counts_[TaskKind::match],
            "matches and stretches differ in length");
    if (hdf5::has_group(file, "incidents"))
      read_checked_table(file, bytes_, "incidents", incidents_);
    check_incidents(incidents_, contents);
    has_decisions_ = hdf5::has_group(file, "decisions");
    contents.models = read_model_hashes(file);
    if (hdf5::has_group(file, "trainings"))
      read_checked_table(file, bytes_, "trainings", contents.trainings);
    check_checkpoints(contents);
  });
  return contents;
}

void FileReader::open(const std::function<void(hid_t)>& action) const { reading(bytes_, action); }

learning::Model FileReader::read_model(const std::string& hash) const {
  learning::Model model;
  reading(bytes_, [&](hid_t file) { model = plyscale::read_model(file, bytes_, hash); });
  return model;
}

std::string FileReader::read_state(const TrainingRow& training) const {
  std::string state;
  reading(bytes_, [&](hid_t file) { state = plyscale::read_state(file, training); });
  return state;
}

/// Where the rows from `row` on lie. They are numbered through all kinds of task.
struct FileReader::Place {
  const TaskLayout& layout;
  hdf5::Width by_seat;
  std::uint64_t first;
  std::uint64_t left;
};

FileReader::Place FileReader::place_of(std::uint64_t row) const {
  auto kind = counts_.begin();
  for (; row >= kind->second && std::next(kind) != counts_.end(); ++kind) row -= kind->second;
  const TaskLayout& layout = layout_of(kind->first);
  return {layout, layout.has_seats ? hdf5::Width{seats_} : hdf5::list, row, kind->second - row};
}

void FileReader::read(std::uint64_t first, std::uint64_t count, std::uint64_t move_bytes,
                      const ReadOptions& options, Rows& rows) const {
  const DatasetFilter& is_wanted = options.is_wanted;
  reading(bytes_, [&](hid_t file) {
    std::optional<tbb::task_group> group;
    tbb::task_group* const unpacking = options.is_parallel ? &group.emplace() : nullptr;
    const Place place = place_of(first);
    count = std::min(count, place.left);
    rows.decisions = {};
    if (has_decisions_ && !is_wanted && &place.layout == &layout_of(TaskKind::match))
      count = read_decisions(file, place.first, count, move_bytes, rows.decisions);
    if (options.moves == Moves::read)
      count = read_moves(file, place.layout, place.first, count, move_bytes, rows, unpacking);
    rows.seats = place.by_seat.values();
    const auto reader = [&](hdf5::Width width) {
      return [&, width](const char* name, auto column) {
        if (version_ == 1 && name == std::string_view("cpu_seconds")) return;
        if (is_wanted && !is_wanted(place.layout.name_of(name)))
          return (rows.*column).assign(count * width.values(), {});
        Dataset(file, place.layout.column(name), width, unpacking)
            .read(place.first, count, rows.*column);
      };
    };
    Rows::match_columns(reader(hdf5::list));
    Rows::seat_columns(reader(place.by_seat));
    if (group) group->wait();
    if (version_ == 1) rows.cpu_seconds.assign(rows.seconds.size(), std::nanf(""));
    rows.incidents = incidents_in(incidents_, first, count, 0);
    require(static_cast<std::size_t>(std::ranges::max(rows.end)) < end_names.size(),
            "matches/end is out of range");
  });
}

std::optional<std::uint64_t> FileReader::find_stray_key() {
  std::optional<std::uint64_t> stray;
  unless_vanished([&] {
    bytes_.check_all();
    stray = find_stray_key(read_contents().stretches);
  });
  return stray;
}

std::optional<std::uint64_t> FileReader::find_stray_key(
    const std::vector<StretchRow>& stretches) const {
  std::optional<std::uint64_t> stray;
  reading(bytes_, [&](hid_t file) {
    std::vector<std::int32_t> games, runs, agents;
    std::vector<std::uint64_t> indexes;
    std::uint64_t row = 0;
    for (const StretchRow& stretch : stretches) {
      for (std::uint64_t nth = 0; nth < stretch.count; ++nth, ++row) {
        const auto [layout, by_seat, first, left] = place_of(row);
        const std::uint64_t at = first % chunk_rows;
        if (at == 0) {
          const std::uint64_t count = std::min(chunk_rows, left);
          Dataset(file, layout.column("game")).read(first, count, games);
          Dataset(file, layout.column("run")).read(first, count, runs);
          Dataset(file, layout.column("index")).read(first, count, indexes);
          Dataset(file, layout.column("agent"), by_seat).read(first, count, agents);
        }
        const int seats = by_seat.values();
        if (games[at] != stretch.game || runs[at] != stretch.run ||
            indexes[at] != stretch.index + nth ||
            !std::equal(stretch.agent.begin(), stretch.agent.begin() + seats,
                        &agents[at * seats])) {
          stray = row;
          return;
        }
      }
    }
  });
  return stray;
}

}  // namespace plyscale
