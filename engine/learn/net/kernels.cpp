#include "engine/learn/net/kernels.hpp"

#include <array>
#include <bit>

#include "engine/learn/net/shape.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/learn/net/kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plyscale::learning::net::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int16_t, row_alignment>;

/// A product of two numbers loses 15 bits, so a unit's output must have this many more than a sum.
constexpr int output_shift = 3;
static_assert(dense_unit << output_shift == 1 << 15);

void update_all(std::int16_t* sums, int width, Rows added, Rows removed) {
  const Tag d;
  for (int column = 0; column < width; column += static_cast<int>(hn::Lanes(d))) {
    auto sum = hn::Load(d, sums + column);
    for (const std::int16_t* row : added) sum = hn::Add(sum, hn::Load(d, row + column));
    for (const std::int16_t* row : removed) sum = hn::Sub(sum, hn::Load(d, row + column));
    hn::Store(sum, d, sums + column);
  }
}

HWY_INLINE hn::Vec<Tag> plus_product(hn::Vec<Tag> sum, hn::Vec<Tag> factor,
                                     const std::int16_t* weights) {
  return hn::Add(sum, hn::MulFixedPoint15(factor, hn::Load(Tag(), weights)));
}

/// A unit whose output is above 0.
struct ActiveUnit {
  const std::int16_t* row;
  std::int16_t output;
};

/// Gives their number.
std::size_t find_active(const DenseLayer& layer, const std::int16_t* sums, ActiveUnit* found) {
  const Tag d;
  const auto top = hn::Set(d, static_cast<std::int16_t>(ceiling * sum_unit));
  alignas(2 * row_alignment) std::array<std::int16_t, row_alignment> outputs;
  std::size_t count = 0;
  for (int first = 0; first < layer.rows; first += static_cast<int>(hn::Lanes(d))) {
    const auto cut = hn::Min(hn::Load(d, sums + first), top);
    hn::Store(hn::ShiftLeft<output_shift>(cut), d, outputs.data());
    std::uint64_t bits = 0;
    hn::StoreMaskBits(d, hn::Gt(cut, hn::Zero(d)), reinterpret_cast<std::uint8_t*>(&bits));
    for (; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      found[count++] = {layer.weights + (first + lane) * layer.stride, outputs[lane]};
    }
  }
  return count;
}

/// `Vectors` of the layer's sums, from `column` on.
template <int Vectors>
HWY_INLINE void sum_columns(const DenseLayer& layer, std::span<const ActiveUnit> units, int column,
                            std::int16_t* sums) {
  const Tag d;
  const auto place = [&](int nth) { return column + nth % Vectors * hn::Lanes(d); };
  // Some targets allow no array of vectors.
  auto first = hn::Load(d, layer.biases + place(0)), second = hn::Load(d, layer.biases + place(1));
  auto third = hn::Load(d, layer.biases + place(2)), fourth = hn::Load(d, layer.biases + place(3));
  for (const auto [row, output] : units) {
    const auto factor = hn::Set(d, output);
    first = plus_product(first, factor, row + place(0));
    second = plus_product(second, factor, row + place(1));
    third = plus_product(third, factor, row + place(2));
    fourth = plus_product(fourth, factor, row + place(3));
  }
  hn::Store(first, d, sums + place(0));
  if (Vectors > 1) hn::Store(second, d, sums + place(1));
  if (Vectors > 2) hn::Store(third, d, sums + place(2));
  if (Vectors > 3) hn::Store(fourth, d, sums + place(3));
}

void apply_all(const DenseLayer& layer, const std::int16_t* before, int columns,
               std::int16_t* sums) {
  const auto lanes = static_cast<int>(hn::Lanes(Tag()));
  std::array<ActiveUnit, most_width> found;
  const std::span units(found.data(), find_active(layer, before, found.data()));
  int column = 0;
  for (; column + 3 * lanes < columns; column += 4 * lanes)
    sum_columns<4>(layer, units, column, sums);
  for (; column + lanes < columns; column += 2 * lanes) sum_columns<2>(layer, units, column, sums);
  if (column < columns) sum_columns<1>(layer, units, column, sums);
}

}  // namespace
}  // namespace plyscale::learning::net::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plyscale::learning::net {

HWY_EXPORT(update_all);
HWY_EXPORT(apply_all);

void update_sums(std::int16_t* sums, int width, Rows added, Rows removed) {
  HWY_DYNAMIC_DISPATCH(update_all)(sums, width, added, removed);
}

void apply_layer(const DenseLayer& layer, const std::int16_t* before, int columns,
                 std::int16_t* sums) {
  HWY_DYNAMIC_DISPATCH(apply_all)(layer, before, columns, sums);
}

}  // namespace plyscale::learning::net
#endif
