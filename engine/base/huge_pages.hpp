#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <sys/mman.h>

namespace plyscale::memory {

/// `count` zeros, on huge pages where the system has them. Those spare a large table that is read
/// at random most of its TLB misses.
template <class Value>
std::vector<Value> zeros_on_huge_pages(std::size_t count) {
  std::vector<Value> values;
  values.reserve(count);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = 2 << 20;
  const std::size_t bytes = count * sizeof(Value);
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(values.data()) % page;
  if (bytes > skipped + page)
    ::madvise(reinterpret_cast<char*>(values.data()) + skipped, bytes - skipped, MADV_HUGEPAGE);
#endif
  values.resize(count);
  return values;
}

}  // namespace plyscale::memory
