#include "analysis/tally/distinct.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace plyscale::analysis {
namespace {

/// SplitMix64's output function, so that sampling does not rest on the quality of the traces.
std::uint64_t scrambled(std::uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return std::max(x ^ (x >> 31), std::uint64_t{1});
}

}  // namespace

void DistinctCounter::add(std::span<const std::uint64_t> traces) {
  const std::size_t room = std::min(kept_ + traces.size(), limit_);
  if (2 * room > slots_.size()) rebuild(room);
  for (const std::uint64_t trace : traces) {
    insert(scrambled(trace));
    if (kept_ > limit_) thin();
  }
}

void DistinctCounter::lower_limit(std::size_t limit) {
  limit_ = std::min(limit, limit_);
  thin();
  rebuild(kept_);
}

DistinctCount DistinctCounter::count() const {
  return {std::uint64_t{kept_} << zeros_, zeros_ == 0};
}

void DistinctCounter::insert(std::uint64_t hash) {
  if (hash > ~std::uint64_t{0} >> zeros_) return;
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  while (slots_[slot] != 0 && slots_[slot] != hash) slot = (slot + 1) & mask;
  kept_ += slots_[slot] == 0 ? 1 : 0;
  slots_[slot] = hash;
}

void DistinctCounter::rebuild(std::size_t room) {
  const auto old = std::exchange(slots_, std::vector<std::uint64_t>(std::bit_ceil(2 * room)));
  kept_ = 0;
  for (const std::uint64_t hash : old) {
    if (hash != 0) insert(hash);
  }
}

void DistinctCounter::thin() {
  while (kept_ > limit_) {
    ++zeros_;
    rebuild(slots_.size() / 2);
  }
}

}  // namespace plyscale::analysis
