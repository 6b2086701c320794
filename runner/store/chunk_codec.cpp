#include "runner/store/chunk_codec.hpp"

#include <memory>
#include <new>

#include <libdeflate.h>

namespace plyscale {
namespace {

/// All the values' first bytes, then all their second bytes, and so on.
template <std::size_t ValueBytes>
void shuffle(const std::byte* __restrict values, std::size_t count, std::byte* __restrict planes) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t b = 0; b < ValueBytes; ++b) planes[b * count + i] = values[i * ValueBytes + b];
  }
}

libdeflate_compressor* compressor() {
  thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>
      own(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!own) throw std::bad_alloc();
  return own.get();
}

}  // namespace

std::vector<std::byte> pack_chunk(std::span<const std::byte> chunk, std::size_t value_bytes) {
  std::vector<std::byte> planes;
  if (value_bytes > 1) {
    planes.resize(chunk.size());
    (value_bytes == 4 ? shuffle<4> : shuffle<8>)(chunk.data(), chunk.size() / value_bytes,
                                                 planes.data());
    chunk = planes;
  }
  std::vector<std::byte> packed(libdeflate_zlib_compress_bound(compressor(), chunk.size()));
  packed.resize(libdeflate_zlib_compress(compressor(), chunk.data(), chunk.size(), packed.data(),
                                         packed.size()));
  return packed;
}

}  // namespace plyscale
