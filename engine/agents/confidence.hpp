// The two factors of UCB1's exploration term, sqrt(ln N) * 1/sqrt(n), the same on every CPU.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace plyscale {

/// The natural logarithm of `n` > 0 from the four operations alone; libm's last bit varies by CPU.
double portable_log(std::uint32_t n);

class Confidence {
 public:
  static const Confidence& table();

  float sqrt_log(std::uint32_t n) const { return n < size ? sqrt_log_[n] : compute_sqrt_log(n); }
  float inverse_sqrt(std::uint32_t n) const {
    return n < size ? inverse_sqrt_[n] : compute_inverse_sqrt(n);
  }

 private:
  static constexpr std::uint32_t size = 1 << 14;

  Confidence();

  static float compute_sqrt_log(std::uint32_t n) {
    return static_cast<float>(std::sqrt(portable_log(n)));
  }
  static float compute_inverse_sqrt(std::uint32_t n) {
    return 1 / std::sqrt(static_cast<float>(n));
  }

  std::array<float, size> sqrt_log_{};
  std::array<float, size> inverse_sqrt_{};
};

}  // namespace plyscale
