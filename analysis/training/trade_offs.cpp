#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/scaling/sweeps.hpp"
#include "analysis/spec.hpp"
#include "analysis/training/over_seeds.hpp"
#include "analysis/training/training.hpp"

namespace plyscale::analysis {
namespace {

using Curves = std::vector<const LearningCurve*>;  ///< By rising budget.

/// The least-squares plane of Elo over the logarithms of both costs. Each slope is a fixed contrast
/// of the ratings, so its interval holds whether or not a plane fits.
class CostPlane {
 public:
  CostPlane(const Curves& curves, const RandomEffectsModel& model) : model_(model) {
    double mean_training = 0, mean_search = 0;
    const auto count = static_cast<double>(curves.size() * curves.front()->points.size());
    for (const LearningCurve* curve : curves) {
      for (const LearningCurve::Point& point : curve->points) {
        cells_.push_back(
            {&point, std::log10(point.core_seconds), std::log10(point.seconds_per_move)});
        mean_training += cells_.back().training / count;
        mean_search += cells_.back().search / count;
      }
    }
    for (GridCell& cell : cells_) {
      cell.training -= mean_training;
      cell.search -= mean_search;
      training_squares_ += cell.training * cell.training;
      search_squares_ += cell.search * cell.search;
      products_ += cell.training * cell.search;
    }
  }

  bool is_determined() const { return determinant() > 1e-9; }

  /// So much of the slope in training, plus so much of that in search.
  Estimate slopes(double of_training, double of_search) const {
    std::vector<Contrast> by_seed(cells_.front().point->agents.size());
    for (const auto& [point, training, search] : cells_) {
      const double weight = (of_training * (search_squares_ * training - products_ * search) +
                             of_search * (training_squares_ * search - products_ * training)) /
                            determinant();
      for (std::size_t seed = 0; seed < by_seed.size(); ++seed)
        by_seed[seed][point->agents[seed]] += weight;
    }
    return mean_over_seeds(by_seed, model_);
  }

  /// The ratio of the slopes, with the interval of Fieller (1954): every ratio that the data do not
  /// rule out. The slope in search must be clearly above 0.
  Estimate ratio() const {
    constexpr double widest = 12;
    const double ratio = *slopes(1, 0).value / *slopes(0, 1).value;
    const auto limit = [&](double beyond) -> std::optional<double> {
      if (!slopes(1, -beyond).excludes(0)) return std::nullopt;
      for (double within = ratio; std::abs(beyond - within) > 1e-3;) {
        const double middle = (beyond + within) / 2;
        (slopes(1, -middle).excludes(0) ? beyond : within) = middle;
      }
      return beyond;
    };
    return {ratio, limit(ratio - widest), limit(ratio + widest)};
  }

 private:
  struct GridCell {
    const LearningCurve::Point* point;
    double training, search;
  };

  double determinant() const { return training_squares_ * search_squares_ - products_ * products_; }

  const RandomEffectsModel& model_;
  std::vector<GridCell> cells_;
  double training_squares_ = 0, search_squares_ = 0, products_ = 0;
};

/// The time per move at which one part of the ratings at a checkpoint first reaches `elo`.
std::optional<double> time_to_reach(double elo, const Curves& curves, std::size_t checkpoint,
                                    std::optional<double> Estimate::* part) {
  for (std::size_t nth = 1; nth < curves.size(); ++nth) {
    const LearningCurve::Point& less = curves[nth - 1]->points[checkpoint];
    const LearningCurve::Point& more = curves[nth]->points[checkpoint];
    const std::optional<double> below = less.elo.*part, above = more.elo.*part;
    if (!below || !above || *below >= elo) return std::nullopt;
    if (*above < elo) continue;
    return less.seconds_per_move * std::pow(more.seconds_per_move / less.seconds_per_move,
                                            (elo - *below) / (*above - *below));
  }
  return std::nullopt;
}

std::vector<IsoElo> frontiers_of(const Curves& curves) {
  constexpr int most_levels = 6;
  double lowest = HUGE_VAL, highest = -HUGE_VAL;
  for (const LearningCurve* curve : curves) {
    for (const LearningCurve::Point& point : curve->points) {
      lowest = std::min(lowest, point.elo.value.value_or(lowest));
      highest = std::max(highest, point.elo.value.value_or(highest));
    }
  }
  double step = 25;
  while (step * most_levels < highest - lowest) step *= 2;
  std::vector<IsoElo> frontiers;
  for (auto level = static_cast<int>(std::ceil(lowest / step)); level * step < highest; ++level) {
    IsoElo frontier{level * step};
    for (std::size_t nth = 0; nth < curves.front()->points.size(); ++nth) {
      const auto time = [&](auto part) { return time_to_reach(frontier.elo, curves, nth, part); };
      const std::optional<double> value = time(&Estimate::value);
      const Estimate seconds{value, time(&Estimate::high), time(&Estimate::low)};
      // With neither limit, any budget that was tried may be the one.
      if (value && (seconds.low || seconds.high))
        frontier.points.push_back({curves.front()->points[nth].core_seconds, seconds});
    }
    if (frontier.points.size() > 1) frontiers.push_back(std::move(frontier));
  }
  return frontiers;
}

bool has_costs(const LearningCurve& curve) {
  return curve.points.size() > 1 && std::ranges::all_of(curve.points, [](const auto& point) {
           return point.core_seconds > 0 && point.seconds_per_move > 0 && point.elo.value;
         });
}

bool has_same_trainings(const LearningCurve& a, const LearningCurve& b) {
  constexpr auto games = &LearningCurve::Point::games;
  return a.seeds == b.seeds && std::ranges::equal(a.points, b.points, {}, games, games);
}

}  // namespace

std::vector<TradeOff> trade_offs_of(const Training& training, const std::vector<Agent>& agents,
                                    const RandomEffectsModel& model) {
  // By name, group and parameter, and then by its value.
  std::map<std::tuple<std::string, std::size_t, std::string>, std::map<double, std::size_t>> grids;
  for (std::size_t row = 0; row < training.curves.size(); ++row) {
    const LearningCurve& curve = training.curves[row];
    const Spec& spec = agents[curve.points.front().agents.front()].spec;
    for (const Parameter& budget : spec.parameters) {
      if (!has_costs(curve) || !budget.number || budget.name == games_key ||
          !is_budget(budget.name))
        continue;
      const std::string name = pattern_of(spec, {games_key, budget.name}, seed_key);
      grids[{name, curve.group, budget.name}][*budget.number] = row;
    }
  }
  std::vector<TradeOff> trade_offs;
  for (const auto& [key, rows] : grids) {
    TradeOff trade_off{std::get<0>(key), std::get<2>(key)};
    Curves curves;
    for (const auto& [budget, row] : rows) {
      if (!curves.empty() && !has_same_trainings(*curves.front(), training.curves[row])) continue;
      curves.push_back(&training.curves[row]);
      trade_off.curves.push_back(row);
    }
    const CostPlane plane(curves, model);
    if (curves.size() < 2 || !plane.is_determined()) continue;
    trade_off.per_tenfold_training = plane.slopes(1, 0);
    trade_off.per_tenfold_search = plane.slopes(0, 1);
    if (trade_off.per_tenfold_search.above(0) && trade_off.per_tenfold_training.value)
      trade_off.exchange =
          transformed(plane.ratio(), [](double power) { return std::pow(10, power); });
    trade_off.search_range = curves.back()->points.back().seconds_per_move /
                             curves.front()->points.back().seconds_per_move;
    trade_off.frontiers = frontiers_of(curves);
    trade_offs.push_back(std::move(trade_off));
  }
  return trade_offs;
}

}  // namespace plyscale::analysis
