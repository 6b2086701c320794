#include "analysis/ratings/bradley_terry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

namespace plyscale::analysis {
namespace {

using Vector = std::vector<double>;

struct Entry {
  std::size_t term;
  double sign;
};

/// A seating's row of the design matrix. In self-play the agent's two entries cancel.
std::array<Entry, 3> design_row(const Tournament& tournament, const SeatingScore& seating) {
  return {{{seating.first, 1}, {seating.second, -1}, {tournament.seat_term(), 1}}};
}

double logit_of(const SeatingScore& seating, const Vector& logits) {
  return logits[seating.first] - logits[seating.second] + logits.back();
}

/// A seating under given logits. Firth's penalty amounts to `leverage` more matches, half of them
/// won; leverages sum to the number of free terms, and vanish where the result is foregone.
struct Prediction {
  double win = 0;
  double loss = 0;  ///< 1 - win, which subtraction would round to 0.
  double leverage = 0;
};

/// The sum over seatings of weight(i) * row * row'.
template <class Weight>
Matrix sum_of_outer_products(const Tournament& tournament, Weight weight) {
  Matrix sum(tournament.terms(), tournament.terms());
  for (std::size_t i = 0; i < tournament.seatings.size(); ++i) {
    const auto row = design_row(tournament, tournament.seatings[i]);
    const double w = weight(i);
    for (const Entry& a : row) {
      for (const Entry& b : row) sum(a.term, b.term) += w * a.sign * b.sign;
    }
  }
  return sum;
}

/// The Fisher information, with each anchor cut loose from the other terms.
Matrix information(const Tournament& tournament, const std::vector<Prediction>& predictions) {
  Matrix sum = sum_of_outer_products(tournament, [&](std::size_t i) {
    const auto [win, loss, leverage] = predictions[i];
    return (tournament.seatings[i].openings + leverage) * win * loss;
  });
  for (const std::size_t anchor : tournament.anchors) {
    for (std::size_t term = 0; term < sum.rows(); ++term) sum(anchor, term) = sum(term, anchor) = 0;
    sum(anchor, anchor) = 1;
  }
  return sum;
}

Matrix inverse_information(const Tournament& tournament,
                           const std::vector<Prediction>& predictions) {
  Matrix result = inverse(information(tournament, predictions));
  for (const std::size_t anchor : tournament.anchors) result(anchor, anchor) = 0;
  return result;
}

std::vector<Prediction> predict(const Tournament& tournament, const Vector& logits) {
  std::vector<Prediction> predictions;
  for (const SeatingScore& seating : tournament.seatings) {
    const double logit = logit_of(seating, logits);
    predictions.push_back({1 / (1 + std::exp(-logit)), 1 / (1 + std::exp(logit))});
  }
  const Matrix covariance = inverse_information(tournament, predictions);
  for (std::size_t i = 0; i < predictions.size(); ++i) {
    const auto row = design_row(tournament, tournament.seatings[i]);
    double variance = 0;
    for (const Entry& a : row) {
      for (const Entry& b : row) variance += a.sign * b.sign * covariance(a.term, b.term);
    }
    Prediction& p = predictions[i];
    p.leverage = tournament.seatings[i].openings * p.win * p.loss * variance;
  }
  return predictions;
}

/// Newton's step for the real and the penalty's matches together.
Vector newton_step(const Tournament& tournament, const std::vector<Prediction>& predictions) {
  Vector gradient(tournament.terms());
  for (std::size_t i = 0; i < predictions.size(); ++i) {
    const SeatingScore& seating = tournament.seatings[i];
    const auto [win, loss, leverage] = predictions[i];
    const double surprise = seating.openings * (seating.score * loss - (1 - seating.score) * win) +
                            leverage * (loss - win) / 2;
    for (const Entry& entry : design_row(tournament, seating)) {
      gradient[entry.term] += entry.sign * surprise;
    }
  }
  for (const std::size_t anchor : tournament.anchors) gradient[anchor] = 0;
  return solve(information(tournament, predictions), gradient);
}

/// How far a step moves the seatings' logits. A foregone result that only becomes surer is left
/// out: a chain of shutouts has to stretch a long way, and can do so safely.
double stride(const Tournament& tournament, const Vector& logits, const Vector& step) {
  double longest = 0;
  for (const SeatingScore& seating : tournament.seatings) {
    const double move = logit_of(seating, step);
    const bool swept = seating.score == (move > 0 ? 1 : 0);
    if (!swept || std::abs(logit_of(seating, logits)) < 1)
      longest = std::max(longest, std::abs(move));
  }
  return longest;
}

constexpr float unlimited = std::numeric_limits<float>::infinity();

/// While the seat term moves by `seat`, entry (i, j) is the most that agent j's rating can gain on
/// agent i's without any result becoming less likely. Absent if the seat term cannot move so.
///
/// A seating's logit may not fall if its first seat scored at all, nor rise if its second did.
/// These are difference constraints, which the Floyd-Warshall algorithm solves.
std::optional<std::vector<float>> greatest_gains(const Tournament& tournament, float seat) {
  const std::size_t n = tournament.agents;
  std::vector<float> gain(n * n, unlimited);
  const auto limit = [&](std::size_t i, std::size_t j, float most) {
    gain[i * n + j] = std::min(gain[i * n + j], most);
  };
  for (std::size_t i = 0; i < n; ++i) limit(i, i, 0);
  for (const SeatingScore& seating : tournament.seatings) {
    if (seating.score > 0) limit(seating.first, seating.second, seat);
    if (seating.score < 1) limit(seating.second, seating.first, -seat);
  }
  for (std::size_t via = 0; via < n; ++via) {
    for (std::size_t i = 0; i < n; ++i) {
      const float first_leg = gain[i * n + via];
      if (first_leg == unlimited) continue;
      for (std::size_t j = 0; j < n; ++j) limit(i, j, first_leg + gain[via * n + j]);
      if (gain[i * n + i] < 0) return std::nullopt;
    }
  }
  return gain;
}

}  // namespace

BradleyTerryFit fit_bradley_terry(const Tournament& tournament) {
  constexpr int most_iterations = 200;
  constexpr double longest_stride = 4;
  constexpr double tolerance = 1e-6;

  BradleyTerryFit fit{.logits = Vector(tournament.terms())};
  for (int iteration = 0; iteration < most_iterations && !fit.converged; ++iteration) {
    const Vector step = newton_step(tournament, predict(tournament, fit.logits));
    if (!std::ranges::all_of(step, [](double x) { return std::isfinite(x); })) break;
    const double damping =
        longest_stride / std::max(stride(tournament, fit.logits, step), longest_stride);
    for (std::size_t term = 0; term < step.size(); ++term) fit.logits[term] += damping * step[term];
    fit.converged = std::ranges::all_of(step, [](double x) { return std::abs(x) < tolerance; });
  }
  return fit;
}

Matrix clustered_covariance(const Tournament& tournament, const Vector& logits,
                            const Matrix& residuals) {
  const std::vector<Prediction> predictions = predict(tournament, logits);
  // The penalty's matches add the most that they can, half a full surprise each, which gives a
  // shutout or all draws a width. A seating that has no residuals gets the largest
  // variance that its prediction allows.
  Matrix meat = sum_of_outer_products(tournament, [&](std::size_t i) {
    const auto [win, loss, leverage] = predictions[i];
    return leverage / 2 + (tournament.seatings[i].has_residuals ? 0 : win * loss);
  });
  const Matrix observed = cross_product(residuals, residuals);
  for (std::size_t column = 0; column < meat.columns(); ++column) {
    for (std::size_t row = 0; row < meat.rows(); ++row) meat(row, column) += observed(row, column);
  }
  const Matrix bread = inverse_information(tournament, predictions);
  return cross_product(bread, cross_product(meat, bread));
}

Separation::Separation(const Tournament& tournament)
    : agents_(tournament.agents), open_(agents_ * agents_) {
  for (const float seat : {-1.F, 0.F, 1.F}) {
    const auto gains = greatest_gains(tournament, seat);
    if (!gains) continue;
    seat_above_ = seat_above_ || seat > 0;
    seat_below_ = seat_below_ || seat < 0;
    for (std::size_t i = 0; i < open_.size(); ++i) open_[i] = open_[i] || (*gains)[i] > 0;
  }
}

}  // namespace plyscale::analysis
