// Functions from the four operations alone, since the last bit of libm's varies with the CPU. Their
// relative error is below 1e-5.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>

namespace plyscale::learning {

/// Of `x` cut to ±40.
inline float portable_exp(float x) {
  constexpr int most_twos = 64;
  const float twos = std::clamp(x, -40.0F, 40.0F) * std::numbers::log2e_v<float>;
  const int whole = static_cast<int>(twos + (most_twos + 0.5F)) - most_twos;
  const float rest = (twos - static_cast<float>(whole)) * std::numbers::ln2_v<float>;
  float series = 1 / 120.0F;
  for (const float term : {1 / 24.0F, 1 / 6.0F, 1 / 2.0F, 1.0F, 1.0F})
    series = series * rest + term;
  return series * std::bit_cast<float>((whole + 127) << 23);
}

/// Of a normal number above 0.
inline float portable_ln(float x) {
  // With x = m * 2^e and m from sqrt(1/2) to sqrt(2): ln m = 2 atanh((m - 1) / (m + 1)).
  const auto bits = std::bit_cast<std::int32_t>(x);
  const int exponent = (bits - std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2)) >> 23;
  const auto m = std::bit_cast<float>(bits - exponent * (1 << 23));
  const float z = (m - 1) / (m + 1);
  float series = 1 / 7.0F;
  for (const float term : {1 / 5.0F, 1 / 3.0F, 1.0F}) series = series * z * z + term;
  return static_cast<float>(exponent) * std::numbers::ln2_v<float> + 2 * z * series;
}

inline float logistic(float logit) { return 1 / (1 + portable_exp(-logit)); }

/// Turns logits into probabilities.
inline void softmax(std::span<float> values) {
  const float largest = std::ranges::max(values);
  for (float& value : values) value = portable_exp(value - largest);
  float total = 0;
  for (const float value : values) total += value;
  for (float& value : values) value /= total;
}

/// The nearest whole number that fits.
inline std::int16_t quantised(float value) {
  value = std::min(std::max(value, -32'767.0F), 32'767.0F);
  return static_cast<std::int16_t>(value + std::copysign(0.5F, value));
}

}  // namespace plyscale::learning
