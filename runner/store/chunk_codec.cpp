#include "runner/store/chunk_codec.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <vector>

#include <isa-l/igzip_lib.h>

namespace plyscale {
namespace {

// A shuffled chunk is planes: all the values' first bytes, then all their second bytes, and so on.

template <std::size_t ValueBytes>
void shuffle(const std::byte* __restrict values, std::size_t count, std::byte* __restrict planes) {
  // Through a tile whose planes plainly do not overlap, so that the compiler makes vector code.
  constexpr std::size_t width = 256;
  std::array<std::array<std::byte, width>, ValueBytes> tile{};
  for (std::size_t first = 0; first < count; first += width) {
    const std::size_t size = std::min(width, count - first);
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t b = 0; b < ValueBytes; ++b)
        tile[b][i] = values[(first + i) * ValueBytes + b];
    }
    for (std::size_t b = 0; b < ValueBytes; ++b)
      std::memcpy(planes + b * count + first, tile[b].data(), size);
  }
}

template <std::size_t ValueBytes>
void unshuffle(const std::byte* __restrict planes, std::size_t plane_bytes, std::size_t count,
               std::byte* __restrict values) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t b = 0; b < ValueBytes; ++b)
      values[i * ValueBytes + b] = planes[b * plane_bytes + i];
  }
}

struct Shuffler {
  decltype(&shuffle<1>) apply;
  decltype(&unshuffle<1>) undo;
};

Shuffler shuffler_for(std::size_t value_bytes) {
  if (value_bytes == 1) return {shuffle<1>, unshuffle<1>};
  if (value_bytes == 2) return {shuffle<2>, unshuffle<2>};
  if (value_bytes == 4) return {shuffle<4>, unshuffle<4>};
  if (value_bytes == 8) return {shuffle<8>, unshuffle<8>};
  throw std::logic_error("cannot shuffle values of that size");
}

struct Workspace {
  isal_zstream deflater;
  inflate_state inflater;
  std::vector<std::byte> level;
  std::vector<std::byte> planes;
  std::vector<std::byte> packed;
};

Workspace& workspace() {
  thread_local const auto own = std::make_unique<Workspace>();
  return *own;
}

std::span<std::byte> first_of(std::vector<std::byte>& buffer, std::size_t bytes) {
  if (buffer.size() < bytes) buffer.resize(bytes);
  return {buffer.data(), bytes};
}

/// ISA-L only reads its input, though it does not say so.
void connect(auto& stream, std::span<const std::byte> in, std::span<std::byte> out) {
  stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(in.data()));
  stream.avail_in = static_cast<std::uint32_t>(in.size());
  stream.next_out = reinterpret_cast<std::uint8_t*>(out.data());
  stream.avail_out = static_cast<std::uint32_t>(out.size());
}

}  // namespace

std::span<const std::byte> pack_chunk(std::span<const std::byte> chunk, std::size_t value_bytes) {
  auto& [deflater, inflater, level, planes, packed] = workspace();
  if (value_bytes > 1) {
    const auto shuffled = first_of(planes, chunk.size());
    shuffler_for(value_bytes).apply(chunk.data(), chunk.size() / value_bytes, shuffled.data());
    chunk = shuffled;
  }
  isal_deflate_stateless_init(&deflater);
  deflater.level = 1;
  deflater.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  deflater.level_buf =
      reinterpret_cast<std::uint8_t*>(first_of(level, deflater.level_buf_size).data());
  deflater.gzip_flag = IGZIP_ZLIB;
  // What does not shrink is stored, at five bytes a block.
  connect(deflater, chunk, first_of(packed, chunk.size() + chunk.size() / 64 + 1024));
  if (isal_deflate_stateless(&deflater) != COMP_OK)
    throw std::logic_error("cannot deflate a chunk");
  return {packed.data(), deflater.total_out};
}

bool unpack_chunk(std::span<const std::byte> packed, std::size_t value_bytes,
                  std::size_t chunk_bytes, std::size_t offset, std::span<std::byte> part) {
  inflate_state& inflater = workspace().inflater;
  const auto planes = first_of(workspace().planes, chunk_bytes);
  isal_inflate_init(&inflater);
  inflater.crc_flag = ISAL_ZLIB;
  connect(inflater, packed, planes);
  if (isal_inflate_stateless(&inflater) != ISAL_DECOMP_OK || inflater.avail_out != 0) return false;
  shuffler_for(value_bytes)
      .undo(&planes[offset / value_bytes], chunk_bytes / value_bytes, part.size() / value_bytes,
            part.data());
  return true;
}

}  // namespace plyscale
