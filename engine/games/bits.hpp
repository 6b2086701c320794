// The few bitboard operations whose spelling depends on the width.
#pragma once

#include <bit>
#include <bitset>
#include <cstdint>

#include "engine/random.hpp"

namespace plyscale {

using Bits64 = std::uint64_t;
using Bits128 = __uint128_t;
using Bits384 = std::bitset<384>;

template <class Bits>
inline constexpr int width_in_bits = 8 * sizeof(Bits);

template <class Bits>
constexpr Bits bit(int place) {
  return Bits{1} << place;
}

template <class Bits>
constexpr bool any(const Bits& bits) {
  return bits != Bits{};
}

template <class Bits>
constexpr bool has(const Bits& bits, int place) {
  return (bits >> place & 1) != 0;
}
inline bool has(const Bits384& bits, int place) { return bits[place]; }

constexpr Bits64 low_word(Bits128 bits) { return static_cast<Bits64>(bits); }
constexpr Bits64 high_word(Bits128 bits) { return static_cast<Bits64>(bits >> 64); }

constexpr int count(Bits64 bits) { return std::popcount(bits); }
constexpr int count(Bits128 bits) { return count(low_word(bits)) + count(high_word(bits)); }
inline int count(const Bits384& bits) { return static_cast<int>(bits.count()); }

/// Calls `visit` with the place of each set bit, lowest first.
template <class Visit>
void for_each_bit(Bits64 bits, Visit&& visit, int offset = 0) {
  for (; bits != 0; bits &= bits - 1) visit(offset + std::countr_zero(bits));
}

template <class Visit>
void for_each_bit(Bits128 bits, Visit&& visit) {
  for_each_bit(low_word(bits), visit);
  for_each_bit(high_word(bits), visit, 64);
}

template <class Visit>
void for_each_bit(Bits384 bits, Visit&& visit) {
  for (int offset = 0; bits.any(); offset += 64, bits >>= 64) {
    for_each_bit(Bits64{(bits & Bits384(~Bits64{})).to_ullong()}, visit, offset);
  }
}

/// Folds `bits` into `hash`.
constexpr std::uint64_t hash_bits(std::uint64_t hash, Bits64 bits) { return derive(hash, bits); }

constexpr std::uint64_t hash_bits(std::uint64_t hash, Bits128 bits) {
  return derive(derive(hash, low_word(bits)), high_word(bits));
}

inline std::uint64_t hash_bits(std::uint64_t hash, Bits384 bits) {
  for (int word = 0; word < 6; ++word, bits >>= 64) {
    hash = derive(hash, (bits & Bits384(~Bits64{})).to_ullong());
  }
  return hash;
}

}  // namespace plyscale
