#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runner/store/index_set.hpp"

namespace plyscale {

/// One of `count` disjoint parts of a job. Which part a match is in depends on its pairing and its
/// index alone, so extending the job moves no match to another shard.
struct Shard {
  static constexpr int most = 1000;

  int number = 0;
  int count = 1;

  /// Reads `K/N`.
  static Shard parse(std::string_view text);
  std::string text() const;

  /// Whether it has the pairing with this hash, where that is not to be divided.
  bool owns(std::uint64_t pairing) const;

  /// Its part of the pairing's indexes below `end`.
  std::vector<IndexRange> share(std::uint64_t pairing, std::uint64_t end) const;
};

}  // namespace plyscale
