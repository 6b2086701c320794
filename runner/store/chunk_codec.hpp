// HDF5's shuffle and deflate filters, done here through ISA-L. With zlib they would cost several
// times what a cheap match does. The chunks are the same to any reader.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace plyscale {

/// A chunk as it lies in a file.
struct StoredChunk {
  static constexpr std::uint32_t both_filters = 0b11;

  std::vector<std::byte> bytes;
  std::uint32_t skipped_filters = 0;  ///< A bit for each.
};

/// Values have 1, 4 or 8 bytes. The result lasts until this thread's next call.
std::span<const std::byte> pack_chunk(std::span<const std::byte> chunk, std::size_t value_bytes);

/// Fills `part` with the bytes from `offset` on, of a chunk that has `chunk_bytes` in all.
/// False if `packed` is damaged.
bool unpack_chunk(std::span<const std::byte> packed, std::size_t value_bytes,
                  std::size_t chunk_bytes, std::size_t offset, std::span<std::byte> part);

}  // namespace plyscale
