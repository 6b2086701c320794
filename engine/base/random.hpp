// Seeds and random numbers, the same on every machine. A change here changes every match.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace plyscale {

inline constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;

/// A bijection that spreads every bit over the word: the output function of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

/// The seed of branch `branch` under `seed`. Also folds a value into a hash.
constexpr std::uint64_t derive(std::uint64_t seed, std::uint64_t branch) {
  return scramble(seed + scramble(branch + golden_gamma));
}

inline std::uint64_t hash_text(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t hash = text.size();
  std::uint64_t word = 0;
  for (; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    hash = derive(hash, word);
  }
  word = 0;
  for (const char byte : text) word = word << 8 | static_cast<unsigned char>(byte);
  return derive(hash, word);
}

/// SplitMix64 (Steele, Lea and Flood 2014).
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() { return scramble(state_ += golden_gamma); }

  /// Uniform in [0, bound), to within bound / 2^32.
  constexpr int below(int bound) {
    return static_cast<int>((next() >> 32) * static_cast<std::uint64_t>(bound) >> 32);
  }

 private:
  std::uint64_t state_;
};

/// The random numbers of a playout: Marsaglia's multiply-with-carry, whose one 32-bit product is
/// cheap in every vector instruction set.
class Dice {
 public:
  /// `multiplier * 2^32 - 1` is a safe prime, so the period is about 2^63.
  static constexpr std::uint64_t multiplier = 4'294'883'355;

  /// The state must lie strictly between 0 and that prime.
  explicit constexpr Dice(std::uint64_t seed) : state_(scramble(seed) >> 1 | 1) {}

  constexpr std::uint64_t state() const { return state_; }

  /// Those that have that `state()`.
  static constexpr Dice at(std::uint64_t state) {
    Dice dice(0);
    dice.state_ = state;
    return dice;
  }

  /// Uniform in [0, bound), to within bound / 2^32.
  constexpr int below(int bound) {
    state_ = low_half() * multiplier + (state_ >> 32);
    return static_cast<int>(low_half() * static_cast<std::uint32_t>(bound) >> 32);
  }

 private:
  constexpr std::uint64_t low_half() const { return static_cast<std::uint32_t>(state_); }

  std::uint64_t state_;
};

}  // namespace plyscale
