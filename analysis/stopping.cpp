#include "analysis/stopping.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/math/sample.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t first_sprt_checkpoint = 32;
/// Earlier, a drawish pairing would stop whenever its few decisive pairs were late in coming.
constexpr std::uint64_t first_precision_checkpoint = 256;

/// Compares to six decimals, since the last bit of `exp` and `log` varies by CPU.
bool at_most(double x, double limit) { return std::round((x - limit) * 1e6) <= 0; }

/// The log-likelihood of the likeliest distribution of pair scores that has this Elo difference,
/// less a constant. Its probabilities are count / (total * (1 + theta * (score - mean))).
double profile_log_likelihood(const Pentanomial& counts, double elo) {
  // As in fishtest; it lets that distribution hold a result that has not occurred.
  constexpr double empty_cell = 0.001;
  const double mean = std::clamp(score_of_elo(elo), 1e-9, 1 - 1e-9);
  const auto sum = [&](auto term) {
    double total = 0;
    for (int quarters = 0; quarters <= 4; ++quarters) {
      const double count = std::max(static_cast<double>(counts[quarters]), empty_cell);
      total += count * term(quarters / 4.0 - mean);
    }
    return total;
  };

  // Between these poles the constraint on the mean falls from infinity to minus infinity.
  constexpr double short_of_pole = 1 - 1e-15;
  double low = -short_of_pole / (1 - mean);
  double high = short_of_pole / mean;
  for (int halving = 0; halving < 100; ++halving) {
    const double theta = (low + high) / 2;
    (sum([theta](double x) { return x / (1 + theta * x); }) > 0 ? low : high) = theta;
  }
  return -sum([low](double x) { return std::log1p(low * x); });
}

bool is_precise(const Precision& precision, const Pentanomial& counts) {
  const Sample sample = sample_of(counts);
  if (sample.count < first_precision_checkpoint) return false;
  const Estimate elo = transformed(mean_score(sample), elo_of_score);
  return elo.bounded() &&
         at_most(std::max(*elo.high - *elo.value, *elo.value - *elo.low), precision.elo);
}

}  // namespace

std::uint64_t next_checkpoint(const Pairing& pairing, std::uint64_t pairs) {
  if (!pairing.precision && !pairing.sprt) return never;
  std::uint64_t checkpoint = pairing.sprt ? first_sprt_checkpoint : first_precision_checkpoint;
  while (checkpoint <= pairs) {
    if (checkpoint / 4 > never - checkpoint) return never;
    checkpoint += checkpoint / 4;
  }
  return checkpoint;
}

Verdict verdict(const Pairing& pairing, const Pentanomial& prefix) {
  if (pairing.sprt) {
    const double ratio = log_likelihood_ratio(*pairing.sprt, prefix);
    const SprtLimits limits = sprt_limits(*pairing.sprt);
    if (at_most(ratio, limits.low)) return Verdict::accepts_elo0;
    if (at_most(limits.high, ratio)) return Verdict::accepts_elo1;
  }
  if (pairing.precision && is_precise(*pairing.precision, prefix)) return Verdict::precise;
  return Verdict::undecided;
}

bool stops(const Pairing& pairing, const Pentanomial& prefix) {
  return verdict(pairing, prefix) != Verdict::undecided;
}

double log_likelihood_ratio(const Sprt& test, const Pentanomial& counts) {
  return profile_log_likelihood(counts, test.elo1) - profile_log_likelihood(counts, test.elo0);
}

SprtLimits sprt_limits(const Sprt& test) {
  return {std::log(test.beta / (1 - test.alpha)), std::log((1 - test.beta) / test.alpha)};
}

}  // namespace plyscale::analysis
