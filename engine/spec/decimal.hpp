#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace plyscale {

/// An exact number with up to nine decimal places and a magnitude up to 10^19. Arithmetic that
/// would leave that range, or round, throws BadInput.
class Decimal {
 public:
  constexpr Decimal(std::int64_t whole = 0) : units_(Units{whole} * one) {}

  /// Reads `12`, `-0.5`, `1e6` or `1_000`; nothing if the text is not such a number.
  static std::optional<Decimal> parse(std::string_view text);

  bool is_whole() const { return units_ % one == 0; }
  std::int64_t whole() const { return static_cast<std::int64_t>(units_ / one); }
  double real() const { return static_cast<double>(units_) / one; }

  /// The one way to write it: no exponent, no plus sign, no needless zero.
  std::string text() const;

  friend Decimal operator+(Decimal a, Decimal b) { return of_units(a.units_ + b.units_); }
  friend Decimal operator-(Decimal a, Decimal b) { return of_units(a.units_ - b.units_); }
  friend Decimal operator*(Decimal a, Decimal b);
  friend Decimal operator/(Decimal a, Decimal b);
  auto operator<=>(const Decimal&) const = default;

 private:
  using Units = __int128_t;
  static constexpr int places = 9;
  static constexpr std::int64_t one = 1'000'000'000;

  static Decimal of_units(Units units);
  static Decimal of_ratio(Units numerator, Units denominator);

  Units units_;
};

}  // namespace plyscale
