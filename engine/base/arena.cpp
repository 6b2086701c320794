#include "engine/base/arena.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#include <sys/mman.h>

namespace plyscale::memory {
namespace {

constexpr std::size_t page = 4 << 10;
constexpr std::size_t huge_page = 2 << 20;

/// 16 KiB, 32 KiB, 64 KiB, and 128 KiB until they add up to 1 MiB. Then a huge page each.
std::size_t size_of_block(std::size_t nth) {
  constexpr std::size_t small_blocks = 10;
  return nth < small_blocks ? 4 * page << std::min<std::size_t>(nth, 3) : huge_page;
}

}  // namespace

void Arena::open_block(std::size_t least_bytes) {
  while (next_block_ < blocks_.size() && blocks_[next_block_].size < least_bytes) ++next_block_;
  if (next_block_ == blocks_.size()) {
    const std::size_t wanted = std::max(size_of_block(next_block_), least_bytes);
    const std::size_t unit = wanted >= huge_page ? huge_page : page;
    const std::size_t size = (wanted + unit - 1) / unit * unit;
    auto* const bytes = static_cast<std::byte*>(std::aligned_alloc(unit, size));
    if (bytes == nullptr) throw std::bad_alloc();
    blocks_.push_back({{bytes, std::free}, size});
    // Either may be refused, and the pages then come one by one.
    if (unit == huge_page) ::madvise(bytes, size, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
    ::madvise(bytes, size, MADV_POPULATE_WRITE);
#endif
  }
  const Block& block = blocks_[next_block_++];
  next_ = block.bytes.get();
  end_ = next_ + block.size;
}

}  // namespace plyscale::memory
