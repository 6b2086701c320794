#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runner/store/hdf5.hpp"

namespace plyscale {

/// Writes a compressed dataset from first row to last, a chunk at a time.
class ColumnWriter {
 public:
  ColumnWriter(hid_t file, const std::string& name, hid_t type, hdf5::Width width,
               std::uint64_t chunk_rows);

  /// `values` is a vector or a string of the dataset's type, and fills whole rows.
  void append(const auto& values) { append_bytes(std::as_bytes(std::span(values))); }

  /// From now on chunks are stored as they are, and marked as having skipped the filters.
  void skip_filters() { filtered_ = false; }

  void close();

 private:
  void append_bytes(std::span<const std::byte> bytes);
  void write_chunk();

  hdf5::Handle dataset_;
  hdf5::Width width_;
  std::size_t value_bytes_;
  std::size_t chunk_bytes_;
  std::uint64_t rows_ = 0;
  bool filtered_ = true;
  std::vector<std::byte> chunk_;
};

}  // namespace plyscale
