// Proves that a value reaches a target, or that it does not: fail-soft alpha-beta with a null
// window, to the end of the game.
//
// Before it searches any step of a node, it tries to settle each by the model's bounds and then by
// the table (enhanced transposition cut-offs). Threads all search the same root, and spread out by
// putting off the steps that another is searching, as in ABDADA.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "engine/core/solver_model.hpp"
#include "engine/games/bits.hpp"
#include "engine/solve/proof_context.hpp"

namespace plyscale {

/// One thread's part in one proof.
template <Model M>
class ProofSearch {
 public:
  using Node = typename M::Node;

  ProofSearch(const M& model, ProofContext& context, bool in_team)
      : model_(model), context_(context), table_(context.table()), in_team_(in_team) {}

  ProofSearch(const ProofSearch&) = delete;
  ProofSearch& operator=(const ProofSearch&) = delete;
  ~ProofSearch() { table_.count_stores(nodes_ % ProofContext::poll_interval); }

  /// A lower bound on the step's worth that reaches `target`, or an upper bound that does not.
  /// Nothing if the context called a halt.
  std::optional<int> prove(const Step<Node>& step, int target) {
    Branch branch{step, step.target_beyond(target)};
    const Bounds bounds = model_.bounds(step.node, branch.target);
    if (bounds.settle(branch.target)) return step.worth(bounds.verdict(branch.target));
    identify(branch);
    const int worth = step.worth(search(branch));
    return halted_ ? std::nullopt : std::optional(worth);
  }

 private:
  /// A step that the model's bounds leave open.
  struct Branch {
    Step<Node> step;
    int target;  ///< For its node.
    NodeKey key;
    std::uint64_t hash;
  };

  /// A node's open steps, and the best worth among the others.
  struct Expansion {
    /// Takes in a branch that `bounds` settle.
    int note(const Branch& branch, Bounds bounds) {
      return best = std::max(best, branch.step.worth(bounds.verdict(branch.target)));
    }

    std::array<Branch, M::most_steps> branches;
    std::array<Branch*, 2 * M::most_steps> queue;  ///< With room to put each off once.
    int size = 0;
    int best = -Bounds::infinity;
  };

  void identify(Branch& branch) const {
    branch.key = model_.key(branch.step.node);
    branch.hash = branch.key.hash();
    table_.prefetch(branch.hash);
  }

  Bounds recall(const Branch& branch) const {
    return model_.has_key(branch.step.node) ? table_.find(branch.key, branch.hash) : Bounds{};
  }

  /// Bounds the value of the branch's node. After a halt the answer means nothing.
  int search(const Branch& branch) {
    const int target = branch.target;
    Bounds known = recall(branch);
    if (known.settle(target)) return known.verdict(target);
    const std::uint64_t nodes_before = nodes_++;
    if (nodes_ % ProofContext::poll_interval == 0 && !context_.may_go_on(in_team_)) halted_ = true;

    Expansion expansion;
    if (!open(expansion, branch.step.node, target) && !rank(expansion, target)) {
      if (in_team_ && model_.is_large(branch.step.node)) {
        search_together(expansion, branch);
      } else {
        search_alone(expansion, target);
      }
    }
    if (halted_ || !model_.has_key(branch.step.node)) return expansion.best;
    (expansion.best >= target ? known.lower : known.upper) = expansion.best;
    table_.store(branch.key, branch.hash, known, nodes_ - nodes_before);
    return expansion.best;
  }

  /// Lists the open steps, unless the model's bounds show that one reaches the target.
  bool open(Expansion& expansion, const Node& node, int target) const {
    for (auto moves = model_.moves(node); moves != 0; moves &= moves - 1) {
      Branch& branch = expansion.branches[expansion.size];
      model_.take(node, lowest(moves), branch.step);
      branch.target = branch.step.target_beyond(target);
      const Bounds bounds = model_.bounds(branch.step.node, branch.target);
      if (!bounds.settle(branch.target)) {
        identify(branch);
        ++expansion.size;
      } else if (expansion.note(branch, bounds) >= target) {
        return true;
      }
    }
    if constexpr (requires { model_.key_after(node, 0); }) prefetch_beyond(expansion);
    return false;
  }

  /// A long proof mostly waits for its table. While the branches' entries are on their way, this
  /// asks for those that the most promising branch will need in turn.
  void prefetch_beyond(const Expansion& expansion) const {
    constexpr std::uint64_t nodes_within_cache = 1 << 16;
    if (nodes_ < nodes_within_cache || expansion.size == 0) return;
    const auto open = std::span(expansion.branches).first(expansion.size);
    const Node& next = std::ranges::max_element(open, {}, [](const Branch& branch) {
                         return branch.step.promise;
                       })->step.node;
    for (auto moves = model_.moves(next); moves != 0; moves &= moves - 1)
      table_.prefetch(model_.key_after(next, lowest(moves)).hash());
  }

  static int lowest(Bits64 bits) { return std::countr_zero(bits); }
  static int lowest(Bits128 bits) { return count((bits & -bits) - 1); }

  /// Queues the branches by promise, unless the table shows that one reaches the target.
  bool rank(Expansion& expansion, int target) const {
    const int count = std::exchange(expansion.size, 0);
    for (int i = 0; i < count; ++i) {
      Branch& branch = expansion.branches[i];
      if (const Bounds known = recall(branch); known.settle(branch.target)) {
        if (expansion.note(branch, known) >= target) return true;
        continue;
      }
      int place = expansion.size++;
      for (; place > 0 && expansion.queue[place - 1]->step.promise < branch.step.promise; --place) {
        expansion.queue[place] = expansion.queue[place - 1];
      }
      expansion.queue[place] = &branch;
    }
    return false;
  }

  void search_alone(Expansion& expansion, int target) {
    for (int i = 0; i < expansion.size && expansion.best < target && !halted_; ++i) {
      const Branch& branch = *expansion.queue[i];
      expansion.best = std::max(expansion.best, branch.step.worth(search(branch)));
    }
  }

  /// The first branch is likely to be the only one needed, so every thread joins in there.
  void search_together(Expansion& expansion, const Branch& parent) {
    const int count = expansion.size;
    for (int i = 0; i < expansion.size && expansion.best < parent.target && !halted_; ++i) {
      Branch& branch = *expansion.queue[i];
      if (i > 0 && i < count && context_.is_marked(branch.hash)) {
        expansion.queue[expansion.size++] = &branch;
        continue;
      }
      if (const Bounds known = recall(parent); known.settle(parent.target)) {
        expansion.best = known.verdict(parent.target);
        return;
      }
      context_.set_mark(branch.hash);
      expansion.best = std::max(expansion.best, branch.step.worth(search(branch)));
      context_.clear_mark(branch.hash);
    }
  }

  const M& model_;
  ProofContext& context_;
  BoundsTable& table_;
  const bool in_team_;
  bool halted_ = false;
  std::uint64_t nodes_ = 0;
};

}  // namespace plyscale
