// A bitboard for a 19x19 board, with the operations of bits.hpp.
#pragma once

#include <array>
#include <cstdint>

#include "engine/games/bits.hpp"

namespace plyscale {

struct Bits384 {
  static constexpr int word_count = 6;

  /// The board whose word `i`, counted from the lowest, is `word(i)`.
  template <class Word>
  [[gnu::always_inline]] static constexpr Bits384 from(Word word) {
    return {{word(0), word(1), word(2), word(3), word(4), word(5)}};
  }

  constexpr Bits384 operator~() const {
    return from([&](int i) { return ~words[i]; });
  }
  constexpr Bits384 operator&(const Bits384& bits) const {
    return from([&](int i) { return words[i] & bits.words[i]; });
  }
  constexpr Bits384 operator|(const Bits384& bits) const {
    return from([&](int i) { return words[i] | bits.words[i]; });
  }
  constexpr Bits384 operator^(const Bits384& bits) const {
    return from([&](int i) { return words[i] ^ bits.words[i]; });
  }

  std::array<Bits64, word_count> words;
};

template <>
constexpr Bits384 bit<Bits384>(int place) {
  const auto in_word = bit<Bits64>(place & 63);
  return Bits384::from([&](int i) { return in_word * static_cast<Bits64>(i == place >> 6); });
}

constexpr bool any(const Bits384& bits) {
  Bits64 all = 0;
  for (const Bits64 word : bits.words) all |= word;
  return all != 0;
}

constexpr bool has(const Bits384& bits, int place) {
  return has(bits.words[place >> 6], place & 63);
}

constexpr Bits384 shift_up(const Bits384& bits, int places) {
  return Bits384::from([&](int i) {
    return bits.words[i] << places | (i > 0 ? bits.words[i - 1] >> (64 - places) : 0);
  });
}

constexpr Bits384 shift_down(const Bits384& bits, int places) {
  return Bits384::from([&](int i) {
    const bool is_top = i + 1 == Bits384::word_count;
    return bits.words[i] >> places | (is_top ? 0 : bits.words[i + 1] << (64 - places));
  });
}

constexpr int count(const Bits384& bits) {
  int total = 0;
  for (const Bits64 word : bits.words) total += count(word);
  return total;
}

constexpr int nth_bit(const Bits384& bits, int nth) {
  int i = 0;
  for (; nth >= count(bits.words[i]); ++i) nth -= count(bits.words[i]);
  return 64 * i + nth_bit(bits.words[i], nth);
}

template <class Visit>
void for_each_bit(const Bits384& bits, Visit&& visit) {
  for (int i = 0; i < Bits384::word_count; ++i) for_each_bit(bits.words[i], visit, 64 * i);
}

constexpr std::uint64_t hash_bits(std::uint64_t hash, const Bits384& bits) {
  for (const Bits64 word : bits.words) hash = derive(hash, word);
  return hash;
}

}  // namespace plyscale
