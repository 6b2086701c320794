// Student's t distribution. The only user of Boost.Math, which is slow to compile.
#pragma once

namespace plyscale::analysis {

/// The t that is exceeded with probability `tail`.
double student_quantile(double tail, double degrees_of_freedom);

/// The probability of exceeding `t`.
double student_tail(double t, double degrees_of_freedom);

}  // namespace plyscale::analysis
