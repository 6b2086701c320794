// A table of rows with `fields`, as a group with a dataset per field.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "runner/store/column_writer.hpp"
#include "runner/store/dataset.hpp"
#include "runner/store/format.hpp"
#include "runner/store/string_heap.hpp"

namespace plyscale {

/// The values of a field: itself, or the elements of an array or a vector.
template <class Field>
auto values_of(Field& field) {
  if constexpr (std::is_scalar_v<Field>) {
    return std::span(&field, 1);
  } else {
    return std::span(field);
  }
}

template <class Field>
using ValueOf = typename decltype(values_of(std::declval<Field&>()))::value_type;

/// `seats` is the length of every field that is a vector.
template <class Field>
hdf5::Width width_of_field(int seats) {
  if constexpr (std::is_scalar_v<Field> || std::is_same_v<Field, std::string>) {
    return hdf5::list;
  } else {
    return {Field().empty() ? seats : static_cast<int>(Field().size())};
  }
}

/// Whether this is a column that older files lack, and the file is one of them.
inline bool is_absent(hid_t file, const std::string& column) {
  return (column == "games/adjudicate" || column == "plan/record") &&
         !hdf5::has_group(file, column.c_str());
}

template <class Row>
void write_table(hid_t file, const std::string& group, const std::vector<Row>& rows, int seats) {
  Row::fields([&]<class Field>(const char* field_name, Field Row::* field) {
    const std::string name = group + '/' + field_name;
    if constexpr (std::is_same_v<Field, std::string>) {
      std::vector<std::string> strings;
      strings.reserve(rows.size());
      for (const Row& row : rows) strings.push_back(row.*field);
      hdf5::write_strings(file, name, strings);
    } else {
      ColumnWriter column(file, name, hdf5::type_of<ValueOf<Field>>(), width_of_field<Field>(seats),
                          std::clamp<std::uint64_t>(rows.size(), 1, chunk_rows));
      for (const Row& row : rows) column.append(values_of(row.*field));
      column.close();
    }
  });
}

template <class Row>
void read_table(hid_t file, const std::string& group, std::vector<Row>& rows, int seats) {
  std::optional<std::uint64_t> length;
  Row::fields([&]<class Field>(const char* field_name, Field Row::* field) {
    if (is_absent(file, group + '/' + field_name)) return;
    const hdf5::Width width = width_of_field<Field>(seats);
    const hdf5::Dataset dataset(file, group + '/' + field_name, width);
    if (dataset.rows() != length.value_or(dataset.rows())) {
      throw hdf5::Error(group + ": its datasets differ in length");
    }
    length = dataset.rows();
    if constexpr (std::is_same_v<Field, std::string>) {
      auto strings = dataset.read_strings();
      rows.resize(strings.size());
      for (std::size_t i = 0; i < rows.size(); ++i) rows[i].*field = std::move(strings[i]);
    } else {
      std::vector<ValueOf<Field>> values;
      dataset.read(0, dataset.rows(), values);
      rows.resize(dataset.rows());
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if constexpr (requires(Field list) { list.resize(0); }) (rows[i].*field).resize(seats);
        std::copy_n(&values[i * width.values()], width.values(), values_of(rows[i].*field).begin());
      }
    }
  });
}

/// The same, but safe in a file without checksums too. `bytes` are those of `file`.
template <class Row>
void read_checked_table(hid_t file, const CheckedFile& bytes, const std::string& group,
                        std::vector<Row>& rows) {
  Row::fields([&]<class Field>(const char* name, Field Row::*) {
    const std::string column = group + '/' + name;
    if (std::is_same_v<Field, std::string> && !bytes.has_checksums() && !is_absent(file, column))
      hdf5::check_strings(file, column, bytes);
  });
  read_table(file, group, rows, 0);
}

}  // namespace plyscale
