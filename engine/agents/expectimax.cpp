#include "engine/agents/expectimax.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "engine/agents/move_order.hpp"
#include "engine/agents/plain_alphabeta.hpp"

namespace plyscale::searches {
namespace {

std::optional<int> fixed_depth_of(const Spec& agent) {
  if (agent.has("plain") && agent.flag("plain")) return plain_depth(agent);
  if (agent.has("nodes") || agent.has("ms")) return std::nullopt;
  return agent.has("depth") ? agent.integer("depth") : 1;
}

/// A score from 0 to 1 as an evaluation, from a loss to a win.
int points_of_score(double score) {
  return (static_cast<int>(4 * win_value * score) + 1) / 2 - win_value;
}

}  // namespace

Expectimax::Expectimax(const RunTimeGame& game, const Spec& agent)
    : game_(game),
      config_(agent, 2, game.viewed_traits()),
      ties_(agent),
      team_(width_of(agent)),
      prunes_(agent.name() == "alphabeta"),
      fixed_depth_(fixed_depth_of(agent)),
      budget_(agent) {
  if (agent.sets("quiescence"))
    throw BadInput("quiescence would have no effect in a game with chance; leave it out");
  if (prunes_ && !agent.flag("plain")) table_size_.emplace(agent);
}

Decision Expectimax::decide(const State& state, const Turn& turn) {
  turn_ = &turn;
  budget_.restart(turn.stop);
  if (table_size_) {
    // Star1 prunes little, so two plies multiply the tree by the square of the branching.
    const int branching =
        std::min(RunTimeGame::moves(state).size(), 100) * std::min(state->chance_outcomes(), 100);
    table_.begin_search(table_size_->slots(branching * branching));
  }
  Decision decision;
  for (int depth = fixed_depth_.value_or(1); depth <= fixed_depth_.value_or(deepest_search);
       ++depth) {
    const std::optional<Best> best = pass(state, depth, decision.move);
    if (!best) break;
    decision = {best->move, reported(best->value), depth};
    if (!met_horizon_) break;
    budget_.enforce();
  }
  throw_if_stopped(turn.stop);
  decision.nodes = budget_.nodes();
  return decision;
}

std::optional<Expectimax::Best> Expectimax::pass(const State& root, int depth, int favourite) {
  met_horizon_ = false;
  table_.begin_pass();
  MoveOrder order(RunTimeGame::moves(root).size(), favourite);
  Best best;
  std::mutex mutex;  // Guards `order` and `best`.
  const auto to_beat = [&](int move) {
    return best.value - (ties_.prefers(move, best.move, turn_->seed) ? 1 : 0);
  };
  const auto try_move = [&](int nth) {
    std::unique_lock lock(mutex);
    const int move = order.take(nth);
    const Window window{.alpha = to_beat(move)};
    lock.unlock();
    SearchThread thread(budget_, nullptr);
    const Value value = value_of_move(thread, root, move, depth, window);
    lock.lock();
    if (value > to_beat(move)) best = {value, move};
  };
  const int alone = prunes_ ? 1 : 0;  // The others then have a value to beat.
  if (prunes_) try_move(0);
  team_.for_each(order.size() - alone, [&](int nth) { try_move(alone + nth); });
  return budget_.spent() ? std::nullopt : std::optional(best);
}

/// The mean is outside the window as soon as it would be even if all the remaining outcomes were
/// wins, or all losses.
Expectimax::Value Expectimax::value_of_move(SearchThread& thread, const State& state, int move,
                                            int depth, Window window) {
  if (!prunes_) window = {};
  const int outcomes = state->chance_outcomes();
  const Window sums{(window.alpha + 1) * outcomes - 1, window.beta * outcomes};
  Value sum = 0;
  for (int outcome = 0; outcome < outcomes && !thread.halted(); ++outcome) {
    const Window own{sums.alpha - sum - (outcomes - 1 - outcome) * top, sums.beta - sum};
    const Value value = value_of(thread, game_.after(state, move, outcome), depth - 1, own);
    if (value <= own.alpha) return window.alpha;
    if (value >= own.beta) return window.beta;
    sum += value;
  }
  return sum / outcomes;
}

Expectimax::Value Expectimax::value_of(SearchThread& thread, const State& state, int depth,
                                       Window window) {
  if (!thread.visit()) return 0;
  if (state->over()) return value_of_leaf(state);
  if (depth == 0) {
    if (!met_horizon_.load(std::memory_order_relaxed)) met_horizon_ = true;
    return value_of_leaf(state);
  }
  window = {std::clamp<Value>(window.alpha, 0, top), std::clamp<Value>(window.beta, 0, top)};
  if (window.alpha == window.beta) return window.alpha;
  return table_size_ ? value_by_table(thread, state, depth, window)
                     : value_of_choice(thread, state, depth, window);
}

/// A finding has room for whole points only, so the steps beyond them take the place of its move.
Expectimax::Value Expectimax::value_by_table(SearchThread& thread, const State& state, int depth,
                                             Window window) {
  static_assert(unit <= Finding::last_move);
  using enum Finding::Bound;
  const std::uint64_t key = derive(state->hash(), depth);
  if (const std::optional<Finding> known = table_.find(key); known && known->depth == depth) {
    const Value value = unit * (win_value + known->value) + known->move;
    if (known->bound == exact ||
        (known->bound == lower ? value >= window.beta : value <= window.alpha))
      return value;
  }
  const Value value = value_of_choice(thread, state, depth, window);
  if (thread.halted()) return 0;
  table_.store(key,
               {static_cast<int>(value / unit) - win_value, depth, static_cast<int>(value % unit),
                value >= window.beta ? lower : (value > window.alpha ? exact : upper)});
  return value;
}

Expectimax::Value Expectimax::value_of_choice(SearchThread& thread, const State& state, int depth,
                                              Window window) {
  auto [alpha, beta] = window;
  const bool maximises = RunTimeGame::mover(state) == turn_->seat;
  const int moves = RunTimeGame::moves(state).size();
  for (int move = 0; move < moves && (alpha < beta || !prunes_) && !thread.halted(); ++move) {
    const Value value = value_of_move(thread, state, move, depth, {alpha, beta});
    if (maximises) {
      alpha = std::max(alpha, value);
    } else {
      beta = std::min(beta, value);
    }
  }
  return maximises ? alpha : beta;
}

/// A mean needs results and estimates on one scale. So playouts and models count as the scores that
/// they are, and a win gains nothing for being near.
Expectimax::Value Expectimax::value_of_leaf(const State& state) const {
  using enum evaluations::Config::Method;
  const int seat = turn_->seat;
  int points = 0;
  if (config_.is_objective) {
    points = config_.evaluator->of_position(*state);
  } else if (state->over()) {
    points = points_of_score(state->score(seat));
  } else if (config_.method == playouts) {
    points = points_of_score(mean_of_playouts(state));
  } else if (config_.is_learned()) {
    points = points_of_score(learning::score_of_estimate(config_.estimate(*state, seat)));
  } else if (config_.method == material && state->seats() == 1) {
    points = std::isnan(state->points(seat)) ? 0 : static_cast<int>(state->points(seat));
  } else {
    points = config_.estimate(*state, seat);
  }
  return unit * (win_value + points);
}

double Expectimax::mean_of_playouts(const State& state) const {
  double total = 0;
  for (int first = 0; first < config_.playouts; first += Playouts::most) {
    const Playouts batch{state->hash(), first, std::min(config_.playouts - first, +Playouts::most)};
    total += total_score(game_, state, turn_->seat, batch, turn_->stop);
  }
  return total / config_.playouts;
}

double Expectimax::reported(Value value) const {
  if (config_.method == evaluations::Config::Method::playouts || config_.is_learned())
    return static_cast<double>(value) / top;
  const auto even = top / 2;
  const double points = static_cast<double>(value - even) / unit;
  const auto whole = static_cast<int>(points);
  return config_.evaluator && !is_decided(whole) ? config_.evaluator->kind.reported(whole) : points;
}

}  // namespace plyscale::searches
