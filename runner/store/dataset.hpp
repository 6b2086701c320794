#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tbb/task_group.h>

#include "runner/store/chunk_codec.hpp"
#include "runner/store/hdf5.hpp"

namespace plyscale::hdf5 {

/// A dataset to read. Refuses one that would make the library open another file or load a plug-in.
class Dataset {
 public:
  /// With `unpacking`, a read may leave work to that group, and is complete once that has ended.
  Dataset(hid_t file, std::string name, Width width = list, tbb::task_group* unpacking = nullptr);

  std::uint64_t rows() const { return rows_; }

  /// 0 unless its chunks are as ColumnWriter makes them.
  std::uint64_t chunk_rows() const { return chunk_rows_; }

  /// Of those chunks, the one that starts at `row`.
  StoredChunk stored_chunk(std::uint64_t row) const;

  /// Replaces the contents of a vector or a string.
  template <class Values>
  void read(std::uint64_t first, std::uint64_t count, Values& values) const {
    check_range(first, count);
    values.resize(count * width_.values());
    read(first, count, type_of<typename Values::value_type>(), values.data());
  }

  void read(std::uint64_t first, std::uint64_t count, hid_t type, void* values) const;
  std::vector<std::string> read_strings() const;

  /// Where it lies in the file, if it holds strings of variable length, and in one piece.
  std::optional<std::uint64_t> offset_of_strings() const;

 private:
  void check_range(std::uint64_t first, std::uint64_t count) const;
  bool read_own_chunks(std::uint64_t first, std::uint64_t count, hid_t type,
                       std::byte* values) const;

  std::string name_;
  Width width_;
  tbb::task_group* unpacking_;
  Handle dataset_;
  std::uint64_t rows_ = 0;
  std::uint64_t chunk_rows_ = 0;
};

}  // namespace plyscale::hdf5
