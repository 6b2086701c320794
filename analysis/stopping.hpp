// The stopping rules. The scheduler and the report share them, so both reach the same verdict.
#pragma once

#include <array>
#include <cstdint>

#include "analysis/tables.hpp"

namespace plyscale::analysis {

/// The number of opening pairs in which agent a scored 0, 1/4, 1/2, 3/4 and 1.
using Pentanomial = std::array<std::uint64_t, 5>;

enum class Verdict { undecided, precise, accepts_elo0, accepts_elo1 };

/// The first checkpoint strictly above `pairs`, whatever the pairing's target. Checkpoints start at
/// 256 pairs for `precision` and 32 for `sprt`, and grow by a quarter. Without a rule, or past the
/// last one that can be counted, it is the largest `std::uint64_t`.
std::uint64_t next_checkpoint(const Pairing& pairing, std::uint64_t pairs);

/// What the pairing's rule makes of `prefix`: the pairs of all indexes below a checkpoint.
Verdict verdict(const Pairing& pairing, const Pentanomial& prefix);

/// Whether `verdict` is decided.
bool stops(const Pairing& pairing, const Pentanomial& prefix);

/// The generalised log-likelihood ratio of `elo1` to `elo0`, in logistic Elo.
double log_likelihood_ratio(const Sprt& test, const Pentanomial& counts);

/// Wald's limits: at or below `low` the test accepts `elo0`, at or above `high` it accepts `elo1`.
struct SprtLimits {
  double low = 0;
  double high = 0;
};
SprtLimits sprt_limits(const Sprt& test);

}  // namespace plyscale::analysis
