#include "runner/store/dataset.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

namespace plyscale::hdf5 {
namespace {

constexpr hsize_t largest_own_chunk = 1 << 23;

Handle open_dataset(hid_t file, const std::string& name) {
  Handle dataset(H5Dopen2(file, name.c_str(), access_within_file(H5P_DATASET_ACCESS)));
  const Handle layout(H5Dget_create_plist(dataset));
  if (H5Pget_layout(layout) == H5D_VIRTUAL || H5Pget_external_count(layout) != 0) {
    throw Error("its data is in another file");
  }
  return dataset;
}

std::uint64_t own_chunk_rows(hid_t dataset, Width width) {
  const Handle layout(H5Dget_create_plist(dataset));
  const auto filter = [&](unsigned place) {
    return H5Pget_filter2(layout, place, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
  };
  std::array<hsize_t, 2> shape{};
  const bool is_own = H5Pget_nfilters(layout) == 2 && filter(0) == H5Z_FILTER_SHUFFLE &&
                      filter(1) == H5Z_FILTER_DEFLATE &&
                      H5Pget_chunk(layout, 2, shape.data()) > 0 &&
                      shape[1] == static_cast<hsize_t>(width.columns) &&
                      shape[0] * width.values() <= largest_own_chunk;
  return is_own ? shape[0] : 0;
}

Error broken_chunk(const std::string& name, std::uint64_t row) {
  return Error{fmt::format("{}: the chunk at row {} is lost or broken", name, row)};
}

}  // namespace

Dataset::Dataset(hid_t file, std::string name, Width width, tbb::task_group* unpacking)
    : name_(std::move(name)), width_(width), unpacking_(unpacking) {
  try {
    dataset_ = open_dataset(file, name_);
    const Handle space(H5Dget_space(dataset_));
    std::array<hsize_t, H5S_MAX_RANK> shape{};
    if (H5Sget_simple_extent_dims(space, shape.data(), nullptr) != width.rank() ||
        shape[1] != static_cast<hsize_t>(width.columns)) {
      throw Error("it has the wrong shape");
    }
    rows_ = shape[0];
    chunk_rows_ = own_chunk_rows(dataset_, width);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", name_, error.what()));
  }
}

StoredChunk Dataset::stored_chunk(std::uint64_t row) const {
  constexpr std::size_t largest_value = 8;
  const std::array<hsize_t, 2> start{row, 0};
  hsize_t size = 0;
  if (H5Dget_chunk_storage_size(dataset_, start.data(), &size) < 0 || size == 0 ||
      size > 2 * largest_value * chunk_rows_ * width_.values() + 1024) {
    throw broken_chunk(name_, row);
  }
  StoredChunk chunk{std::vector<std::byte>(size)};
#if H5_VERSION_GE(2, 0, 0)
  std::size_t room = size;
  const herr_t status = H5Dread_chunk2(dataset_, H5P_DEFAULT, start.data(), &chunk.skipped_filters,
                                       chunk.bytes.data(), &room);
#else
  const herr_t status = H5Dread_chunk(dataset_, H5P_DEFAULT, start.data(), &chunk.skipped_filters,
                                      chunk.bytes.data());
#endif
  if (status < 0) throw broken_chunk(name_, row);
  return chunk;
}

void Dataset::check_range(std::uint64_t first, std::uint64_t count) const {
  constexpr std::uint64_t most_at_once = 1 << 28;
  if (first > rows_ || count > rows_ - first || count > most_at_once) {
    throw Error(fmt::format("{}: it has the wrong length", name_));
  }
}

void Dataset::read(std::uint64_t first, std::uint64_t count, hid_t type, void* values) const {
  if (count == 0 || read_own_chunks(first, count, type, static_cast<std::byte*>(values))) return;
  if (unpacking_ != nullptr) unpacking_->wait();
  const std::array<hsize_t, 2> start{first, 0};
  const std::array<hsize_t, 2> shape{count, static_cast<hsize_t>(width_.columns)};
  const Handle in_file(H5Dget_space(dataset_));
  check(H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start.data(), nullptr, shape.data(), nullptr));
  const Handle in_memory(H5Screate_simple(width_.rank(), shape.data(), nullptr));
  if (H5Dread(dataset_, type, in_memory, in_file, H5P_DEFAULT, values) < 0) {
    throw Error(fmt::format("{}: {}", name_, last_cause()));
  }
}

/// The quick way, and the strict one: where the index of chunks is damaged, the library would give
/// zeros for a chunk that it cannot find, or take compressed bytes for values.
bool Dataset::read_own_chunks(std::uint64_t first, std::uint64_t count, hid_t type,
                              std::byte* values) const {
  if (chunk_rows_ == 0 || !needs_no_conversion(Handle(H5Dget_type(dataset_)), type)) return false;
  const std::size_t value_bytes = H5Tget_size(type);
  const std::size_t row_bytes = value_bytes * width_.values();
  const std::size_t chunk_bytes = chunk_rows_ * row_bytes;
  for (std::uint64_t row = first, rows = 0; row < first + count; row += rows) {
    const std::uint64_t skipped = row % chunk_rows_;
    rows = std::min(chunk_rows_ - skipped, first + count - row);
    const std::span part(values + (row - first) * row_bytes, rows * row_bytes);
    StoredChunk chunk = stored_chunk(row - skipped);
    if (chunk.skipped_filters != 0) {
      if (chunk.bytes.size() != chunk_bytes) throw broken_chunk(name_, row - skipped);
      // Another writer may skip one filter.
      if (chunk.skipped_filters != StoredChunk::both_filters) return false;
      std::copy_n(&chunk.bytes[skipped * row_bytes], part.size(), part.begin());
      continue;
    }
    auto unpack = [=, name = name_, packed = std::move(chunk.bytes)] {
      if (!unpack_chunk(packed, value_bytes, chunk_bytes, skipped * row_bytes, part))
        throw broken_chunk(name, row - skipped);
    };
    if (unpacking_ == nullptr) {
      unpack();
    } else {
      unpacking_->run(std::move(unpack));
    }
  }
  return true;
}

std::optional<std::uint64_t> Dataset::offset_of_strings() const {
  check_range(0, rows_);
  const haddr_t offset = H5Dget_offset(dataset_);
  if (offset == HADDR_UNDEF || H5Tis_variable_str(Handle(H5Dget_type(dataset_))) <= 0)
    return std::nullopt;
  return offset;
}

std::vector<std::string> Dataset::read_strings() const {
  check_range(0, rows_);
  std::vector<char*> pointers(rows_);
  read(0, rows_, string_type(), static_cast<void*>(pointers.data()));
  std::vector<std::string> strings;
  for (char* const text : pointers) {
    strings.emplace_back(text == nullptr ? "" : text);
    H5free_memory(text);
  }
  return strings;
}

}  // namespace plyscale::hdf5
