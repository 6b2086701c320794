// The terms that a game declares for `eval=features`, which is their weighted sum.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <span>
#include <string_view>

namespace plyscale::evaluations {

/// Larger estimates are cut to this, so that none passes for a finished game.
inline constexpr int largest_estimate = 500'000;

struct Term {
  std::string_view name;  ///< In lower case, since it is a key in a spec.
  double weight;          ///< The default, which must never change.
  std::string_view help;
};

/// `G::terms` is an array of Terms. `term_values` gives each one's value for seat 0, and the value
/// for seat 1 is its negative.
template <class G>
concept HasTerms = requires(const G game, const typename G::State state) {
  { G::terms[0] } -> std::convertible_to<Term>;
  { game.term_values(state) } -> std::same_as<std::array<int, G::terms.size()>>;
};

/// Such a game defaults to `eval=features`, unless it had another default before it had terms, and
/// says so with `static constexpr bool keeps_older_eval = true`.
template <class G>
concept DefaultsToTerms = HasTerms<G> && !requires { requires G::keeps_older_eval; };

/// Rounded half away from zero, so that it favours neither seat. Every CPU gives the same, since
/// the order is fixed and no multiply-add is fused.
template <class Number, std::size_t Count>
int weighted_sum(const std::array<Number, Count>& values, std::span<const double> weights,
                 double sum = 0) {
  for (std::size_t i = 0; i < Count; ++i) sum += weights[i] * values[i];
  sum = std::clamp<double>(sum, -largest_estimate, largest_estimate);
  return static_cast<int>(sum + std::copysign(0.5, sum));
}

}  // namespace plyscale::evaluations
