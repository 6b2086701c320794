#include "runner/store/decisions_io.hpp"

#include <algorithm>
#include <string>

#include "runner/store/dataset.hpp"
#include "runner/store/format.hpp"

namespace plyscale {
namespace {

std::string decisions_column(std::string_view name) {
  return std::string("decisions/").append(name);
}

}  // namespace

void DecisionWriter::create_columns() {
  const auto create = [&]<class Value>(const char* name, std::vector<Value> Decisions::*) {
    columns_.emplace_back(file_, decisions_column(name), hdf5::type_of<Value>(), hdf5::list,
                          chunk_rows);
  };
  create("offset", &Decisions::ends);
  Decisions::columns(create);
  for (std::uint64_t done = 0; done <= matches_; done += chunk_rows)
    columns_.front().append(std::vector<std::uint64_t>(std::min(chunk_rows, matches_ + 1 - done)));
}

void DecisionWriter::append(const Decisions& decisions, std::size_t matches) {
  if (columns_.empty() && decisions.size() > 0) create_columns();
  matches_ += matches;
  if (columns_.empty()) return;
  std::vector<std::uint64_t> offsets(matches);
  for (std::size_t match = 0; match < matches; ++match)
    offsets[match] = decisions_ + decisions.begin_of(match + 1);
  auto column = columns_.begin();
  column->append(offsets);
  Decisions::columns([&](const char*, auto field) { (++column)->append(decisions.*field); });
  decisions_ += decisions.size();
}

void DecisionWriter::close() {
  for (ColumnWriter& column : columns_) column.close();
}

std::uint64_t read_decisions(hid_t file, std::uint64_t first, std::uint64_t count,
                             std::uint64_t most_bytes, Decisions& decisions) {
  constexpr std::uint64_t bytes_each = 40;
  std::vector<std::uint64_t>& ends = decisions.ends;
  hdf5::Dataset(file, decisions_column("offset")).read(first, count + 1, ends);
  if (!std::ranges::is_sorted(ends)) throw hdf5::Error("decisions/offset is out of order");
  const std::uint64_t begin = ends.front();
  ends.erase(ends.begin());
  for (std::uint64_t& end : ends) end -= begin;
  ends.erase(std::upper_bound(ends.begin() + 1, ends.end(), most_bytes / bytes_each), ends.end());
  Decisions::columns([&](const char* name, auto column) {
    hdf5::Dataset(file, decisions_column(name)).read(begin, ends.back(), decisions.*column);
  });
  return ends.size();
}

}  // namespace plyscale
