// One pass of alpha-beta: fail-soft principal variation search to a fixed depth.
//
// Its value is exactly minimax's, at any thread count, because nothing is reduced or extended and
// the table cuts off only at the same remaining depth. A search of captures only changes what a
// leaf is worth. Threads share the work by Young Brothers Wait (Feldmann 1993): a node searches its
// first moves alone, and may then split the rest.
#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>

#include "engine/agents/evaluation.hpp"
#include "engine/agents/move_order.hpp"
#include "engine/agents/quiescence.hpp"
#include "engine/agents/search_budget.hpp"
#include "engine/agents/team.hpp"
#include "engine/agents/ties.hpp"
#include "engine/agents/transposition_table.hpp"

namespace plyscale {

template <Game G>
class AlphaBetaTree {
 public:
  using State = typename G::State;

  struct Best {
    int value = -infinity;
    int move = 0;
  };

  AlphaBetaTree(const G& game, const Spec& agent, int threads)
      : game_(game), evaluation_(game, agent), ties_(agent), team_(threads), budget_(agent) {}

  searches::SearchBudget& allowance() { return budget_; }
  Evaluation<G>& evaluation() { return evaluation_; }
  TranspositionTable& table() { return table_; }

  /// Whether the last pass left any line unfinished.
  bool met_horizon() const { return met_horizon_; }

  /// Nothing, if the budget ran out first. `favourite` is tried first, and `seed` breaks ties.
  /// Captures are followed for `capture_plies` past the depth.
  std::optional<Best> pass(const State& state, int depth, std::optional<int> favourite,
                           std::uint64_t seed, int capture_plies = 0) {
    capture_plies_ = capture_plies;
    table_.begin_pass();
    met_horizon_ = false;
    Node root{state, game_.moves(state), depth, -infinity, infinity, &seed};
    MoveOrder order(length_of(root.moves), favourite);
    const auto search_root = [&] {
      SearchThread thread(budget_, nullptr);
      search_moves(thread, root, order);
    };
    team_.within(std::ref(search_root));
    if (budget_.spent()) return std::nullopt;
    return root.best;
  }

 private:
  using SearchThread = searches::SearchThread;

  static constexpr int infinity = 2 * win_value;
  /// A node is worth splitting once it has cost this many nodes.
  static constexpr int least_split_nodes = 256;

  /// Values are for the seat to move in `state`.
  struct Node {
    const State& state;
    const decltype(std::declval<const G&>().moves(state)) moves;
    const int depth;
    const int alpha;
    const int beta;
    const std::uint64_t* const tie_seed = nullptr;  ///< Only the root cares which move is best.
    Best best;
    /// The moves that it searches before it may split. A late cut-off wastes the work beside it.
    int tried_alone = 1;
  };

  /// The value that `move` must exceed to become the node's best.
  int bar(const Node& node, int move) const {
    if (node.tie_seed == nullptr) return std::max(node.alpha, node.best.value);
    return node.best.value - (ties_.prefers(move, node.best.move, *node.tie_seed) ? 1 : 0);
  }

  void offer(Node& node, int move, int value) const {
    const int to_beat = node.tie_seed == nullptr ? node.best.value : bar(node, move);
    if (value > to_beat) node.best = {value, move};
  }

  /// The value of `state` for `seat`, or a bound on it outside the window.
  int value_for(int seat, SearchThread& thread, const State& state, int depth, int alpha,
                int beta) {
    if (!thread.visit()) return 0;
    if (game_.over(state)) return evaluation_.result(state, seat, depth);
    if (depth == 0) {
      return follows_captures() ? past_horizon(thread, state, seat, alpha, beta)
                                : at_horizon(state, seat);
    }
    return game_.mover(state) == seat ? search(thread, state, depth, alpha, beta)
                                      : -search(thread, state, depth, -beta, -alpha);
  }

  bool follows_captures() const { return searches::HasCaptures<G> && capture_plies_ > 0; }

  void note_horizon() {
    if (!met_horizon_.load(std::memory_order_relaxed)) met_horizon_ = true;
  }

  int at_horizon(const State& state, int seat) {
    note_horizon();
    return evaluation_.estimate(state, seat);
  }

  /// It takes a copy, so that a search without it can keep the state in registers.
  [[gnu::noinline]] int past_horizon(SearchThread& thread, State state,  // NOLINT(*-value-param)
                                     int seat, int alpha, int beta) {
    note_horizon();
    return searches::Quiescence(game_, evaluation_, capture_plies_, [&] { return thread.visit(); })
        .value_for(seat, state, alpha, beta);
  }

  int search(SearchThread& thread, const State& state, int depth, int alpha, int beta) {
    // No game ends sooner than with the next ply.
    const int best_win = win_value + depth - 1;
    if (alpha >= best_win) return best_win;
    if (beta <= -best_win) return -best_win;
    beta = std::min(beta, best_win);
    if (depth == 1 && !follows_captures()) return search_frontier(thread, state, beta);
    return depth <= SearchThread::deepest_killer ? search_shallow(thread, state, depth, alpha, beta)
                                                 : search_deep(thread, state, depth, alpha, beta);
  }

  /// This near the leaves, the table and ranking the moves cost more than they save.
  int search_shallow(SearchThread& thread, const State& state, int depth, int alpha, int beta) {
    Node node{state, game_.moves(state), depth, alpha, beta};
    MoveOrder order(searches::count_or_refuse(node.moves), thread.killer(depth));
    search_moves(thread, node, order);
    if (node.best.value >= beta) thread.killer(depth) = node.best.move;
    return node.best.value;
  }

  int search_deep(SearchThread& thread, const State& state, int depth, int alpha, int beta) {
    const std::uint64_t hash = game_.hash(state);
    const std::optional<Finding> known = table_.find(hash);
    if (known && known->depth == depth && settles(*known, alpha, beta)) return known->value;

    Node node{state, game_.moves(state), depth, alpha, beta};
    // What cut off before will probably do so again.
    if (known && known->bound == Finding::Bound::lower) node.tried_alone = 3;
    MoveOrder order(searches::count_or_refuse(node.moves),
                    known ? std::optional(known->move) : std::nullopt);
    search_moves(thread, node, order);
    if (thread.halted()) return 0;

    using enum Finding::Bound;
    const auto [value, move] = node.best;
    table_.store(hash,
                 {value, depth, move, value >= beta ? lower : (value > alpha ? exact : upper)});
    return value;
  }

  static bool settles(const Finding& known, int alpha, int beta) {
    using enum Finding::Bound;
    return known.bound == exact ||
           (known.bound == lower ? known.value >= beta : known.value <= alpha);
  }

  /// The last ply, where every move leads to a leaf.
  int search_frontier(SearchThread& thread, const State& state, int beta) {
    const int seat = game_.mover(state);
    const auto moves = game_.moves(state);
    int& killer = thread.killer(1);
    // Going round from the killer tries its neighbours early too.
    int move = killer < length_of(moves) ? killer : 0;
    int best = -infinity;
    for (int left = searches::count_or_refuse(moves); left > 0 && thread.visit(); --left) {
      const State next = game_.after(state, moves[move]);
      const int value =
          game_.over(next) ? evaluation_.result(next, seat, 0) : at_horizon(next, seat);
      if (value >= beta) {
        killer = move;
        return value;
      }
      best = std::max(best, value);
      move = move + 1 < length_of(moves) ? move + 1 : 0;
    }
    return best;
  }

  void search_moves(SearchThread& thread, Node& node, MoveOrder& order) {
    const std::int64_t nodes_before = thread.nodes();
    for (int nth = 0; nth < order.size() && node.best.value < node.beta; ++nth) {
      if (nth == order.lead() && node.depth > SearchThread::deepest_killer) {
        rank(node, order);
      } else if (nth == order.lead() && follows_captures()) {
        rank_captures(node, order);
      }
      if (team_.size() > 1 && nth >= node.tried_alone && nth + 1 < order.size() &&
          thread.nodes() - nodes_before >= least_split_nodes) {
        split(thread, node, order, nth);
        return;
      }
      const int move = order.take(nth);
      const int value = search_move(thread, node, move, bar(node, move), nth == 0);
      if (thread.halted()) return;
      offer(node, move, value);
    }
  }

  /// A later move will probably fail, which a null window shows sooner.
  int search_move(SearchThread& thread, const Node& node, int move, int alpha, bool is_first) {
    const int seat = game_.mover(node.state);
    const State next = game_.after(node.state, node.moves[move]);
    if (!is_first && alpha + 1 < node.beta && node.depth > 1) {
      const int value = value_for(seat, thread, next, node.depth - 1, alpha, alpha + 1);
      if (value <= alpha || value >= node.beta || thread.halted()) return value;
    }
    return value_for(seat, thread, next, node.depth - 1, alpha, node.beta);
  }

  /// Good for the mover at once, or giving it another move, is promising.
  void rank(const Node& node, MoveOrder& order) const {
    const int seat = game_.mover(node.state);
    order.rank([&](int move) {
      const State next = game_.after(node.state, node.moves[move]);
      if (game_.over(next)) return evaluation_.result(next, seat, 0);
      if (node.depth - 1 > SearchThread::deepest_killer) table_.prefetch(game_.hash(next));
      return evaluation_.estimate(next, seat) + (game_.mover(next) == seat ? win_value / 4 : 0);
    });
  }

  /// Where a leaf is a search of its own, this much order pays even in the last plies.
  [[gnu::noinline]] void rank_captures(const Node& node, MoveOrder& order) const {
    order.rank([&](int move) {
      return evaluations::in_range(searches::capture_value(game_, node.state, node.moves[move]));
    });
  }

  /// Lets the team search the moves from `first` on.
  void split(SearchThread& thread, Node& node, MoveOrder& order, int first) {
    searches::SplitPoint split{thread.split()};
    std::mutex mutex;  // Guards `node.best`, `order`, `next` and `thread`.
    int next = first;
    const auto take_moves = [&](int /*task*/) {
      SearchThread helper(budget_, &split);
      std::unique_lock lock(mutex);
      while (next < order.size() && !helper.poll()) {
        const int move = order.take(next++);
        const int alpha = bar(node, move);
        lock.unlock();
        const int value = search_move(helper, node, move, alpha, false);
        lock.lock();
        if (helper.halted()) break;
        offer(node, move, value);
        if (value >= node.beta) split.cut_off = true;
      }
      thread.credit(helper.nodes());
    };
    team_.for_each(std::min(team_.size(), order.size() - first), take_moves);
    thread.poll();
  }

  const G& game_;
  Evaluation<G> evaluation_;
  Ties ties_;
  Team team_;
  TranspositionTable table_;
  int capture_plies_ = 0;
  std::atomic<bool> met_horizon_ = false;
  searches::SearchBudget budget_;
};

}  // namespace plyscale
