#include "runner/store/column_writer.hpp"

#include <algorithm>
#include <array>

#include "runner/store/chunk_codec.hpp"

namespace plyscale {

using hdf5::check;
using hdf5::Handle;
using Shape = std::array<hsize_t, 2>;

ColumnWriter::ColumnWriter(hid_t file, const std::string& name, hid_t type, hdf5::Width width,
                           std::uint64_t chunk_rows)
    : width_(width),
      value_bytes_(H5Tget_size(type)),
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

void ColumnWriter::close() {
  if (!chunk_.empty()) write_chunk();
  dataset_.close();
}

void ColumnWriter::append_bytes(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const auto part = bytes.first(std::min(bytes.size(), chunk_bytes_ - chunk_.size()));
    chunk_.insert(chunk_.end(), part.begin(), part.end());
    bytes = bytes.subspan(part.size());
    if (chunk_.size() == chunk_bytes_) write_chunk();
  }
}

void ColumnWriter::write_chunk() {
  const Shape start{rows_, 0};
  rows_ += chunk_.size() / (width_.values() * value_bytes_);
  check(H5Dset_extent(dataset_, Shape{rows_, static_cast<hsize_t>(width_.columns)}.data()));
  chunk_.resize(chunk_bytes_);  // The last chunk is stored whole, too.
  const auto packed = filtered_ ? pack_chunk(chunk_, value_bytes_) : chunk_;
  const std::uint32_t skipped_filters = filtered_ ? 0 : 0b11;
  check(H5Dwrite_chunk(dataset_, H5P_DEFAULT, skipped_filters, start.data(), packed.size(),
                       packed.data()));
  chunk_.clear();
}

}  // namespace plyscale
