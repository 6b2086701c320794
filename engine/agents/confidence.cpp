#include "engine/agents/confidence.hpp"

#include <bit>
#include <numbers>

namespace plyscale {

double portable_log(std::uint32_t n) {
  // With n = m * 2^e and m in [1, 2): ln m = 2 atanh(z), where z = (m - 1) / (m + 1) < 1/3.
  const int exponent = 31 - std::countl_zero(n);
  const double power = 1U << exponent;
  const double z = (n - power) / (n + power);
  const double square = z * z;
  double series = 0;
  for (const double term : {1 / 13.0, 1 / 11.0, 1 / 9.0, 1 / 7.0, 1 / 5.0, 1 / 3.0, 1.0}) {
    series = series * square + term;
  }
  return exponent * std::numbers::ln2 + 2 * z * series;
}

const Confidence& Confidence::table() {
  static const Confidence table;
  return table;
}

Confidence::Confidence() {
  for (std::uint32_t n = 1; n < size; ++n) {
    sqrt_log_[n] = compute_sqrt_log(n);
    inverse_sqrt_[n] = compute_inverse_sqrt(n);
  }
}

}  // namespace plyscale
