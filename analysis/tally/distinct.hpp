#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace plyscale::analysis {

struct DistinctCount {
  std::uint64_t games = 0;
  bool exact = true;
};

/// Counts distinct traces in bounded memory, by adaptive sampling: it is exact up to a limit, and
/// then keeps only the traces whose hash starts with ever more zeros.
class DistinctCounter {
 public:
  static constexpr std::size_t default_limit = std::size_t{1} << 17;

  void add(std::span<const std::uint64_t> traces);

  /// Keeps at most `limit` traces from now on.
  void lower_limit(std::size_t limit);

  DistinctCount count() const;
  std::size_t bytes() const { return slots_.capacity() * sizeof(std::uint64_t); }

 private:
  void insert(std::uint64_t hash);
  void rebuild(std::size_t room);
  void thin();

  std::vector<std::uint64_t> slots_;  ///< Open addressing, at most half full; 0 is a free slot.
  std::size_t kept_ = 0;
  std::size_t limit_ = default_limit;
  int zeros_ = 0;
};

}  // namespace plyscale::analysis
