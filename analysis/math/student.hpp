// Student's t, and the beta distribution behind it. The only user of Boost.Math, which is slow to
// compile.
#pragma once

namespace plyscale::analysis {

/// The t that is exceeded with probability `tail`.
double student_quantile(double tail, double degrees_of_freedom);

/// The probability of exceeding `t`.
double student_tail(double t, double degrees_of_freedom);

/// The x below which a beta variable falls with probability `tail`.
double beta_quantile(double tail, double a, double b);

}  // namespace plyscale::analysis
