#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "runner/store/dataset.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

/// Writes a compressed dataset from first row to last, a chunk at a time. Other threads of the
/// caller's TBB arena compress the chunks meanwhile.
class ColumnWriter {
 public:
  ColumnWriter(hid_t file, const std::string& name, hid_t type, hdf5::Width width,
               std::uint64_t chunk_rows);

  /// `values` is a vector or a string of the dataset's type, and fills whole rows.
  void append(const auto& values) { append_bytes(std::as_bytes(std::span(values))); }

  /// Begins with the first rows of a dataset of the same type and width. Its whole chunks are
  /// copied without being unpacked.
  void copy_front(const hdf5::Dataset& source, std::uint64_t rows, const Pulse& pulse);

  /// From now on chunks are stored as they are, and marked as having skipped the filters.
  void skip_filters() { chunks_to_leave_raw_ = ~std::uint64_t{0}; }

  void close();

 private:
  struct Chunk;

  void append_bytes(std::span<const std::byte> bytes);
  void queue_open_chunk();
  void write_oldest();
  void write(std::span<const std::byte> bytes, std::uint32_t skipped_filters);
  void resize(std::uint64_t rows);

  hdf5::Handle dataset_;
  hdf5::Width width_;
  std::size_t value_bytes_;
  std::uint64_t chunk_rows_;
  std::size_t chunk_bytes_;
  std::uint64_t written_rows_ = 0;
  std::uint64_t chunks_to_leave_raw_ = 0;
  std::vector<std::byte> open_;
  std::deque<std::shared_ptr<Chunk>> queue_;  ///< Equal chunks in a row are one and the same.
  std::vector<std::byte> spare_;              ///< The memory of a chunk that has been written.
};

}  // namespace plyscale
