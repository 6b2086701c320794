#include "analysis/math/student.hpp"

#include <boost/math/distributions/students_t.hpp>

namespace plyscale::analysis {
namespace {

// By default Boost works in long double, at several times the cost.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Student = boost::math::students_t_distribution<double, InDoubles>;

}  // namespace

double student_quantile(double tail, double degrees_of_freedom) {
  return quantile(complement(Student(degrees_of_freedom), tail));
}

double student_tail(double t, double degrees_of_freedom) {
  return cdf(complement(Student(degrees_of_freedom), t));
}

double beta_quantile(double tail, double a, double b) {
  return boost::math::ibeta_inv(a, b, tail, InDoubles());
}

}  // namespace plyscale::analysis
