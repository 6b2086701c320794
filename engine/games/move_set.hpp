#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace plyscale {

/// Some of the moves 0 to 8, listed in ascending order. The whole list is one register.
class MoveSet {
 public:
  /// Bit `n` of `legal` stands for move `n`.
  explicit constexpr MoveSet(unsigned legal) : list_(lists[legal]) {}

  constexpr int size() const { return static_cast<int>(list_ >> size_shift); }
  constexpr std::uint8_t operator[](int place) const { return list_ >> 4 * place & 0xF; }

 private:
  static constexpr int size_shift = 60;

  /// Four bits a move, and the size on top.
  static constexpr auto lists = [] {
    std::array<std::uint64_t, 1 << 9> table{};
    for (unsigned legal = 1; legal < table.size(); ++legal) {
      const std::uint64_t rest = table[legal & (legal - 1)] << 4;
      table[legal] = std::uint64_t(std::popcount(legal)) << size_shift | rest |
                     std::uint64_t(std::countr_zero(legal));
    }
    return table;
  }();

  std::uint64_t list_;
};

}  // namespace plyscale
