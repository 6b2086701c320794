#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace plyscale {

/// The indexes from `begin` up to, but without, `end`.
struct IndexRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  std::uint64_t size() const { return end - begin; }
  bool operator==(const IndexRange&) const = default;
};

/// A set of indexes, whose memory goes by its gaps and not by its size.
class IndexSet {
 public:
  void insert(IndexRange range);

  /// The parts of `range` that are not in the set, in order.
  std::vector<IndexRange> gaps(IndexRange range) const;

 private:
  std::map<std::uint64_t, std::uint64_t> begin_by_end_;  ///< No two ranges touch.
};

}  // namespace plyscale
