// A bit for each of 256 playouts, and arithmetic on such bits. Highway includes this once for each
// target. The compiler cuts a block to the target's vectors, so all targets give the same results.
#if defined(PLYSCALE_BLOCK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLYSCALE_BLOCK_INL
#undef PLYSCALE_BLOCK_INL
#else
#define PLYSCALE_BLOCK_INL
#endif

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include <hwy/highway.h>

#include "engine/base/random.hpp"
#include "engine/gdl/ground/straight_line_code.hpp"

HWY_BEFORE_NAMESPACE();
namespace plyscale::gdl::ground::HWY_NAMESPACE {

using Block [[gnu::vector_size(32)]] = std::uint64_t;
inline constexpr int block_words = 4;

HWY_INLINE bool any(Block block) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  const auto bits = reinterpret_cast<__m256i>(block);
  return _mm256_testz_si256(bits, bits) == 0;
#else
  return (block[0] | block[1] | block[2] | block[3]) != 0;
#endif
}

HWY_INLINE void set_lane(Block& block, std::size_t lane) {
  block[lane / 64] |= std::uint64_t{1} << lane % 64;
}

template <class Visit>
HWY_INLINE void for_each_lane(Block lanes, const Visit& visit) {
  for (int word = 0; word < block_words; ++word) {
    for (std::uint64_t left = lanes[word]; left != 0; left &= left - 1)
      visit(64 * word + std::countr_zero(left));
  }
}

HWY_INLINE Block read(const Block* slots, Wire wire) {
  return slots[node_of(wire)] ^ -std::uint64_t{is_negated(wire)};
}

/// Doty-Humphrey's SFC64 in each word. Every bit of it is good, and it needs no product.
class RandomBlocks {
 public:
  explicit RandomBlocks(std::uint64_t seed) {
    Random random(seed);
    for (Block* part : {&a_, &b_, &c_}) {
      for (int word = 0; word < block_words; ++word) (*part)[word] = random.next();
    }
  }

  HWY_INLINE Block next() {
    const Block result = a_ + b_ + counter_;
    counter_ += 1;
    a_ = b_ ^ b_ >> 11;
    b_ = c_ + (c_ << 3);
    c_ = (c_ << 24 | c_ >> 40) + result;
    return result;
  }

 private:
  Block a_{}, b_{}, c_{}, counter_{};
};

/// A number in each lane, as a block for each binary digit, the lowest first.
template <int digits>
using Numbers = std::array<Block, digits>;

/// Exactly uniform from 0 to `top` in the `wanted` lanes: a draw that is too large is repeated.
template <int digits>
HWY_INLINE Numbers<digits> draw_up_to(const Numbers<digits>& top, Block wanted,
                                      RandomBlocks& noise) {
  Numbers<digits> in_use;
  Block higher{};
  int width = 0;
  for (int digit = digits - 1; digit >= 0; --digit) {
    higher |= top[digit] & wanted;
    in_use[digit] = higher;
    width += any(higher) ? 1 : 0;
  }
  Numbers<digits> drawn{};
  while (any(wanted)) {
    Block too_large{};
    for (int digit = 0; digit < width; ++digit) {
      const Block bit = noise.next() & in_use[digit];
      drawn[digit] ^= (drawn[digit] ^ bit) & wanted;
      too_large = (bit & ~top[digit]) | (too_large & ~(bit ^ top[digit]));
    }
    wanted &= too_large;
  }
  return drawn;
}

/// Of the `options` that are on in a lane, leaves one on, at random. Each of the `live` lanes has
/// one at least, and there are at most 2^digits. `guide(last, drawn)` is told the place of each
/// lane's last option, and gives the places to take instead of those that were drawn.
template <int digits, class Guide>
void keep_one(std::span<Block* const> options, Block live, RandomBlocks& noise,
              const Guide& guide) {
  Numbers<digits> last;
  for (Block& digit : last) digit = ~Block{};
  for (const Block* option : options) {
    Block carry = *option;
    for (Block& digit : last) {
      digit ^= carry;
      carry &= ~digit;
    }
  }
  // Counting down, a lane passes zero at its choice, and has too few options left to do so again.
  Numbers<digits> left = guide(last, draw_up_to<digits>(last, live, noise));
  for (Block* option : options) {
    Block borrow = *option;
    for (Block& digit : left) {
      digit ^= borrow;
      borrow &= digit;
    }
    *option = borrow;
  }
}

template <int operands, int negated = 0>
HWY_INLINE const Id* execute(const StraightLineCode::Run& run, const Id* code, Block* slots) {
  if constexpr (negated < operands) {
    if (run.negated != negated) return execute<operands, negated + 1>(run, code, slots);
  }
  for (Id left = run.instructions; left != 0; --left, code += operands + 1) {
    Block barred{};
    for (int nth = 0; nth < negated; ++nth) barred |= slots[code[nth]];
    Block result = ~barred;
    for (int nth = negated; nth < operands; ++nth) result &= slots[code[nth]];
    slots[code[operands]] = result;
  }
  return code;
}

inline void execute(const StraightLineCode::Part& part, Block* slots) {
  static_assert(StraightLineCode::most_operands == 4);
  const Id* code = part.code.data();
  for (const StraightLineCode::Run& run : part.runs) {
    if (run.operands == 2) code = execute<2>(run, code, slots);
    if (run.operands == 3) code = execute<3>(run, code, slots);
    if (run.operands == 4) code = execute<4>(run, code, slots);
  }
}

}  // namespace plyscale::gdl::ground::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
