#include <algorithm>
#include <cmath>

#include "analysis/scaling/scaling.hpp"

namespace plyscale::analysis {
namespace {

/// The 95% point of chi-square with one degree of freedom.
constexpr double significant = 3.841458820694124;

struct CurveFit {
  double chi_square = 0;
  double headroom = 0;
  double headroom_variance = 0;
};

/// Generalised least squares on the members' gains over the first, which leaves no intercept to
/// fit and does not depend on the anchor.
class Gains {
 public:
  Gains(const Family& family, const RatingModel& model) {
    const Member& first = family.members.front();
    const std::span<const Member> rest = std::span(family.members).subspan(1);
    const double origin = position_on(family.scale, first.x);
    const double range = position_on(family.scale, rest.back().x) - origin;
    Matrix covariance(rest.size(), rest.size());
    for (std::size_t i = 0; i < rest.size(); ++i) {
      progress_.push_back((position_on(family.scale, rest[i].x) - origin) / range);
      gains_.push_back(*rest[i].elo.value - *first.elo.value);
      for (std::size_t j = 0; j < rest.size(); ++j) {
        const int a = rest[i].agent, b = rest[j].agent, base = first.agent;
        covariance(i, j) = model.covariance(a, b) - model.covariance(a, base) -
                           model.covariance(base, b) + model.covariance(base, base);
      }
    }
    precision_ = inverse(covariance);
  }

  CurveFit line() const { return fit(progress_, 0); }

  /// Fits height * (1 - exp(-rate * progress)), where progress runs from 0 to 1.
  CurveFit saturating(double rate) const {
    std::vector<double> curve = progress_;
    for (double& x : curve) x = -std::expm1(-rate * x);
    return fit(curve, std::exp(-rate));
  }

 private:
  double product(const std::vector<double>& x, const std::vector<double>& y) const {
    double sum = 0;
    for (std::size_t j = 0; j < y.size(); ++j) {
      for (std::size_t i = 0; i < x.size(); ++i) sum += x[i] * precision_(i, j) * y[j];
    }
    return sum;
  }

  /// Scales `curve`, which has `remainder` left to rise, to the gains.
  CurveFit fit(const std::vector<double>& curve, double remainder) const {
    const double weight = product(curve, curve);
    const double height = product(curve, gains_) / weight;
    return {std::max(product(gains_, gains_) - height * height * weight, 0.0), height * remainder,
            remainder * remainder / weight};
  }

  std::vector<double> progress_, gains_;
  Matrix precision_;
};

/// The headrooms of all curves whose chi-square is within `allowance` of the best.
Estimate headroom_of(const std::vector<CurveFit>& fits, const CurveFit& best, double allowance) {
  double low = best.headroom, high = best.headroom;
  for (const CurveFit& fit : fits) {
    const double slack = best.chi_square + allowance - fit.chi_square;
    if (slack < 0) continue;
    const double margin = std::sqrt(slack * fit.headroom_variance);
    low = std::min(low, fit.headroom - margin);
    high = std::max(high, fit.headroom + margin);
  }
  return {if_finite(best.headroom), if_finite(low), if_finite(high)};
}

}  // namespace

std::optional<Shape> shape_of(const Family& family, const RatingModel& model) {
  const auto is_bounded = [](const Step& step) { return step.gain.bounded(); };
  const auto members = static_cast<double>(family.members.size());
  double openings = HUGE_VAL;
  for (const Member& member : family.members)
    openings = std::min(openings, model.openings_of(member.agent));
  if (members < 4 || openings <= members || !std::ranges::all_of(family.steps, is_bounded)) {
    return std::nullopt;
  }
  const Gains gains(family, model);
  // From all but straight to a single step, in strides of 1%.
  std::vector<CurveFit> fits;
  for (int i = -700; i <= 400; ++i) fits.push_back(gains.saturating(std::exp(i / 100.0)));
  const CurveFit best = std::ranges::min(fits, {}, &CurveFit::chi_square);
  const double linear = gains.line().chi_square;
  if (!std::isfinite(linear + best.chi_square)) return std::nullopt;

  // Two things raise the bar: scatter that neither shape explains, such as an odd-even effect, and
  // a covariance from few openings, whose inverse is too large by Hotelling's factor.
  const double scatter = std::max(best.chi_square / (members - 3), 1.0);
  const double allowance = significant * scatter * (openings - 1) / (openings - members);
  Shape shape{linear, std::min(best.chi_square, linear)};
  shape.saturates = best.headroom > 0 && linear - best.chi_square > allowance;
  if (shape.saturates) shape.headroom = headroom_of(fits, best, allowance);
  return shape;
}

}  // namespace plyscale::analysis
