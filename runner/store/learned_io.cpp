#include "runner/store/learned_io.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "runner/store/table_io.hpp"

namespace plyscale {
namespace {

constexpr std::size_t values_per_chunk = 1 << 18;

/// The one row of /models/HASH.
struct ModelRow {
  std::string game;
  std::string learner;
  std::int32_t revision = 0;
  std::uint64_t layout = 0;

  static void fields(auto&& visit) {
    visit("game", &ModelRow::game);
    visit("learner", &ModelRow::learner);
    visit("revision", &ModelRow::revision);
    visit("layout", &ModelRow::layout);
  }
};

/// A row of /models/HASH/arrays, which keeps their order.
struct ArrayRow {
  std::string name;
  std::int32_t columns = 0;

  static void fields(auto&& visit) {
    visit("name", &ArrayRow::name);
    visit("columns", &ArrayRow::columns);
  }
};

template <class Values>
void write_values(hid_t file, const std::string& name, const Values& values, hdf5::Width width) {
  const std::size_t rows = std::min(values.size(), values_per_chunk) / width.values();
  ColumnWriter column(file, name, hdf5::type_of<typename Values::value_type>(), width,
                      std::max<std::size_t>(rows, 1));
  column.append(values);
  column.close();
}

}  // namespace

void LearnedWriter::write(const std::string& hash, const learning::Model& model) const {
  const std::string group = "models/" + hash;
  write_table<ModelRow>(file_, group, {{model.game, model.learner, model.revision, model.layout}},
                        0);
  std::vector<ArrayRow> arrays;
  arrays.reserve(model.arrays.size());
  for (const learning::Array& array : model.arrays) {
    arrays.push_back({array.name, array.columns});
    write_values(file_, group + "/weights/" + array.name, array.values, {array.columns});
  }
  write_table(file_, group + "/arrays", arrays, 0);
}

void LearnedWriter::write(const SavedTraining& training) {
  // Two trainings may be in one state, as after a first game that taught nothing.
  if (std::ranges::count(trainings_, training.row.state, &TrainingRow::state) == 0)
    write_values(file_, "states/" + training.row.state, training.state, hdf5::list);
  trainings_.push_back(training.row);
}

void LearnedWriter::close() const {
  if (!trainings_.empty()) write_table(file_, "trainings", trainings_, 0);
}

std::vector<std::string> read_model_hashes(hid_t file) {
  std::vector<std::string> hashes;
  if (!hdf5::has_group(file, "models")) return hashes;
  const hdf5::Handle group(H5Gopen2(file, "models", hdf5::access_within_file(H5P_GROUP_ACCESS)));
  H5G_info_t about;
  hdf5::check(H5Gget_info(group, &about));
  for (hsize_t nth = 0; nth < about.nlinks; ++nth) {
    std::array<char, 32> name{};
    hdf5::check(H5Lget_name_by_idx(group, ".", H5_INDEX_NAME, H5_ITER_INC, nth, name.data(),
                                   name.size(), H5P_DEFAULT));
    hashes.emplace_back(name.data());
  }
  return hashes;
}

learning::Model read_model(hid_t file, const CheckedFile& bytes, const std::string& hash) {
  const std::string group = "models/" + hash;
  const auto require = [&](bool holds, std::string_view otherwise) {
    if (!holds) throw hdf5::Error(fmt::format("{}: {}", group, otherwise));
  };
  std::vector<ModelRow> about;
  std::vector<ArrayRow> arrays;
  read_checked_table(file, bytes, group, about);
  read_checked_table(file, bytes, group + "/arrays", arrays);
  require(about.size() == 1, "it has the wrong length");
  learning::Model model{about[0].game, about[0].learner, about[0].revision, about[0].layout};
  std::size_t room = learning::Model::most_values;
  for (const auto& [name, columns] : arrays) {
    require(columns > 0, "an array has no columns");
    const hdf5::Dataset dataset(file, fmt::format("{}/weights/{}", group, name), {columns});
    require(dataset.rows() <= room / columns, "it is larger than any model");
    room -= dataset.rows() * columns;
    dataset.read(0, dataset.rows(),
                 model.arrays.emplace_back(learning::Array{name, columns}).values);
  }
  require(model.hash() == hash, "its content does not have that hash");
  return model;
}

std::string read_state(hid_t file, const TrainingRow& training) {
  constexpr std::uint64_t bytes_at_once = 1 << 26;
  const hdf5::Dataset dataset(file, "states/" + training.state);
  std::string state, part;
  for (std::uint64_t first = 0; first < dataset.rows() && first < INT32_MAX; first += part.size()) {
    dataset.read(first, std::min(dataset.rows() - first, bytes_at_once), part);
    state += part;
  }
  if (hash_of_state(state) == training.state) return state;
  throw hdf5::Error(fmt::format("states/{}: its content does not have that hash", training.state));
}

}  // namespace plyscale
