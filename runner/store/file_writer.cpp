#include "runner/store/file_writer.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <string>

#include "engine/error.hpp"
#include "runner/store/table_io.hpp"

namespace plyscale {
namespace {

void writing(const fs::path& path, auto&& action) {
  try {
    action();
  } catch (const hdf5::Error& error) {
    throw Failure("cannot write {}: {}", path.string(), error.what());
  }
}

}  // namespace

class FileWriter::Datasets {
 public:
  Datasets(const fs::path& path, const Tables& tables, std::uint64_t matches)
      : file_(hdf5::create_file(path)), widened_{.seats = tables.seats()} {
    hdf5::write_attribute(file_, "format_version", format_version);
    Tables::fields(
        [&](const char* group, auto table) { write_table(file_, group, tables.*table, 0); });

    const std::uint64_t rows = std::clamp<std::uint64_t>(matches, 1, chunk_rows);
    const hdf5::Width by_seat{widened_.seats};
    create<std::int32_t>("matches/game", hdf5::list, rows);
    create<std::uint64_t>("matches/index", hdf5::list, rows);
    create<std::int32_t>("matches/run", hdf5::list, rows);
    create<std::int32_t>("matches/agent", by_seat, rows);
    Rows::match_columns([&]<class Value>(const char* name, std::vector<Value> Rows::*) {
      create<Value>(std::string("matches/") + name, hdf5::list, rows);
    });
    Rows::seat_columns([&]<class Value>(const char* name, std::vector<Value> Rows::*) {
      create<Value>(std::string("matches/") + name, by_seat, rows);
    });
    create<std::uint64_t>("moves/offset", hdf5::list, std::min(rows + 1, chunk_rows));
    create<char>("moves/data", hdf5::list, std::clamp<std::uint64_t>(64 * rows, 4096, 1 << 17));
    columns_.at("moves/offset").append(std::vector<std::uint64_t>{0});
  }

  void append(const Stretch& stretch) {
    std::vector<std::int32_t> agents = stretch.key.agents;
    agents.resize(widened_.seats, -1);
    append_keys(stretch, agents);
    append_results(stretch.rows);
    append_moves(stretch.rows);
    enter(stretch, std::move(agents));
  }

  void close() {
    write_table(file_, "stretches", stretches_, widened_.seats);
    for (auto& [name, column] : columns_) column.close();
    file_.close();
  }

 private:
  template <class Value>
  void create(const std::string& name, hdf5::Width width, std::uint64_t rows) {
    columns_.try_emplace(name, file_, name, hdf5::type_of<Value>(), width, rows);
  }

  void append_keys(const Stretch& stretch, const std::vector<std::int32_t>& agents) {
    const std::size_t count = stretch.rows.size();
    std::vector<std::uint64_t> indexes(count);
    std::iota(indexes.begin(), indexes.end(), stretch.first);
    std::vector<std::int32_t> seated(count * agents.size());
    for (auto next = seated.begin(); next != seated.end();) {
      for (const std::int32_t agent : agents) *next++ = agent;
    }
    columns_.at("matches/game").append(std::vector(count, stretch.key.game));
    columns_.at("matches/index").append(indexes);
    columns_.at("matches/run").append(std::vector(count, stretch.run));
    columns_.at("matches/agent").append(seated);
  }

  void append_results(const Rows& given) {
    widened_.clear();
    if (given.seats != widened_.seats) widened_.append(given, 0, given.size());
    const Rows& rows = given.seats == widened_.seats ? given : widened_;
    const auto append_column = [&](const char* name, auto column) {
      columns_.at(std::string("matches/") + name).append(rows.*column);
    };
    Rows::match_columns(append_column);
    Rows::seat_columns(append_column);
  }

  void append_moves(const Rows& rows) {
    std::vector<std::uint64_t> offsets = rows.move_ends;
    for (std::uint64_t& offset : offsets) offset += move_bytes_;
    columns_.at("moves/offset").append(offsets);
    columns_.at("moves/data").append(rows.moves);
    move_bytes_ += rows.moves.size();
  }

  /// Lengthens the last row of /stretches if `stretch` goes on from it, or else adds one.
  void enter(const Stretch& stretch, std::vector<std::int32_t> agents) {
    const auto goes_on_from = [&](const StretchRow& last) {
      return last.game == stretch.key.game && last.agent == agents && last.run == stretch.run &&
             last.index + last.count == stretch.first;
    };
    if (stretches_.empty() || !goes_on_from(stretches_.back())) {
      stretches_.push_back({stretch.key.game, std::move(agents), stretch.run, stretch.first});
    }
    stretches_.back().count += stretch.rows.size();
    for (const float seconds : stretch.rows.seconds) stretches_.back().seconds += seconds;
  }

  hdf5::Handle file_;
  std::map<std::string, ColumnWriter> columns_;
  std::vector<StretchRow> stretches_;
  Rows widened_;
  std::uint64_t move_bytes_ = 0;
};

FileWriter::FileWriter(const fs::path& path, const Tables& tables, std::uint64_t matches)
    : path_(path) {
  writing(path_, [&] { datasets_ = std::make_unique<Datasets>(path, tables, matches); });
}

FileWriter::~FileWriter() = default;

void FileWriter::append(const Stretch& stretch) {
  writing(path_, [&] { datasets_->append(stretch); });
}

void FileWriter::close() {
  writing(path_, [&] { datasets_->close(); });
}

}  // namespace plyscale
