#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace plyscale {

/// What HDF5's shuffle and deflate filters make of a chunk, but through libdeflate, which is
/// several times faster than zlib. Any reader's own filters undo it.
std::vector<std::byte> pack_chunk(std::span<const std::byte> chunk, std::size_t value_bytes);

}  // namespace plyscale
