#pragma once

#include <vector>

#include "analysis/math/matrix.hpp"

namespace plyscale::analysis {

/// The Nash equilibrium of greatest entropy in the zero-sum game where picking agent i against
/// agent j pays `payoff(i, j)`, which is antisymmetric and at most 1/2. Copies of an agent share
/// its weight, so they change no one's score against the mixture.
std::vector<double> nash_mixture(const Matrix& payoff);

}  // namespace plyscale::analysis
