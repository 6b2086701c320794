#include "runner/store/column_writer.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <tbb/task_group.h>

#include "runner/store/chunk_codec.hpp"

namespace plyscale {

using hdf5::check;
using hdf5::Handle;
using Shape = std::array<hsize_t, 2>;

struct ColumnWriter::Chunk {
  explicit Chunk(std::vector<std::byte> bytes) : values(std::move(bytes)) {}
  Chunk(const Chunk&) = delete;
  Chunk& operator=(const Chunk&) = delete;
  ~Chunk() {
    try {
      packing.wait();
    } catch (...) {  // NOLINT(bugprone-empty-catch): only a write that has failed gets here.
    }
  }

  std::vector<std::byte> values;
  std::vector<std::byte> packed;  ///< Empty for one that is left raw.
  tbb::task_group packing;
};

ColumnWriter::ColumnWriter(hid_t file, const std::string& name, hid_t type, hdf5::Width width,
                           std::uint64_t chunk_rows)
    : width_(width),
      value_bytes_(H5Tget_size(type)),
      chunk_rows_(chunk_rows),
      chunk_bytes_(chunk_rows * width.values() * value_bytes_) {
  const auto columns = static_cast<hsize_t>(width.columns);
  const Handle space(H5Screate_simple(width.rank(), Shape{0, columns}.data(),
                                      Shape{H5S_UNLIMITED, columns}.data()));
  const Handle layout(H5Pcreate(H5P_DATASET_CREATE));
  check(H5Pset_chunk(layout, width.rank(), Shape{chunk_rows, columns}.data()));
  check(H5Pset_shuffle(layout));
  check(H5Pset_deflate(layout, 1));
  dataset_ = hdf5::create_dataset(file, name, type, space, layout);
}

void ColumnWriter::copy_front(const hdf5::Dataset& source, std::uint64_t rows, const Pulse& pulse) {
  for (; source.chunk_rows() == chunk_rows_ && written_rows_ + chunk_rows_ <= rows; pulse()) {
    const StoredChunk chunk = source.stored_chunk(written_rows_);
    resize(written_rows_ + chunk_rows_);
    write(chunk.bytes, chunk.skipped_filters);
  }
  const Handle type(H5Dget_type(dataset_));
  std::vector<std::byte> bytes;
  for (std::uint64_t row = written_rows_; row < rows; row += chunk_rows_) {
    const std::uint64_t count = std::min(chunk_rows_, rows - row);
    bytes.resize(count * width_.values() * value_bytes_);
    source.read(row, count, type, bytes.data());
    append_bytes(bytes);
  }
}

void ColumnWriter::close() {
  while (!queue_.empty()) write_oldest();
  if (!open_.empty()) {
    resize(written_rows_ + open_.size() / (width_.values() * value_bytes_));
    open_.resize(chunk_bytes_);  // The last chunk is stored whole, too.
    write(pack_chunk(open_, value_bytes_), 0);
  }
  dataset_.close();
}

void ColumnWriter::append_bytes(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const auto part = bytes.first(std::min(bytes.size(), chunk_bytes_ - open_.size()));
    open_.insert(open_.end(), part.begin(), part.end());
    bytes = bytes.subspan(part.size());
    if (open_.size() == chunk_bytes_) queue_open_chunk();
  }
}

void ColumnWriter::queue_open_chunk() {
  constexpr std::size_t most_queued_bytes = 768 << 10;
  // Most columns are constant for long stretches.
  if (!queue_.empty() &&
      std::memcmp(queue_.back()->values.data(), open_.data(), chunk_bytes_) == 0) {
    queue_.push_back(queue_.back());
  } else {
    Chunk& chunk =
        *queue_.emplace_back(std::make_shared<Chunk>(std::exchange(open_, std::move(spare_))));
    if (chunks_to_leave_raw_ > 0) {
      --chunks_to_leave_raw_;
    } else {
      chunk.packing.run([&chunk, value_bytes = value_bytes_] {
        const auto packed = pack_chunk(chunk.values, value_bytes);
        chunk.packed.assign(packed.begin(), packed.end());
      });
    }
  }
  open_.clear();
  if (queue_.size() > 1 && queue_.size() * chunk_bytes_ > most_queued_bytes) write_oldest();
}

void ColumnWriter::write_oldest() {
  Chunk& chunk = *queue_.front();
  chunk.packing.wait();
  resize(written_rows_ + chunk_rows_);
  if (chunk.packed.empty()) {
    write(chunk.values, StoredChunk::both_filters);
  } else {
    write(chunk.packed, 0);
    // Hashes do not shrink, so after one such chunk the next are not tried.
    constexpr std::uint64_t untried_chunks = 64;
    if (chunk.packed.size() >= chunk_bytes_) chunks_to_leave_raw_ = untried_chunks;
  }
  if (queue_.front().use_count() == 1) spare_ = std::move(chunk.values);
  queue_.pop_front();
}

void ColumnWriter::write(std::span<const std::byte> bytes, std::uint32_t skipped_filters) {
  const Shape start{written_rows_, 0};
  check(H5Dwrite_chunk(dataset_, H5P_DEFAULT, skipped_filters, start.data(), bytes.size(),
                       bytes.data()));
  written_rows_ += chunk_rows_;
}

void ColumnWriter::resize(std::uint64_t rows) {
  check(H5Dset_extent(dataset_, Shape{rows, static_cast<hsize_t>(width_.columns)}.data()));
}

}  // namespace plyscale
