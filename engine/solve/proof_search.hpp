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
#include <utility>

#include "engine/solve/model.hpp"
#include "engine/solve/workshop.hpp"

namespace plyscale {

/// One thread's part in one proof.
template <Model M>
class ProofSearch {
 public:
  using Node = typename M::Node;

  ProofSearch(const M& model, Workshop& workshop, bool in_team)
      : model_(model), workshop_(workshop), table_(workshop.table()), in_team_(in_team) {}

  ProofSearch(const ProofSearch&) = delete;
  ProofSearch& operator=(const ProofSearch&) = delete;
  ~ProofSearch() { table_.count_stores(nodes_ % Workshop::stint); }

  /// A lower bound on the step's worth that reaches `target`, or an upper bound that does not.
  /// Nothing if the workshop called a halt.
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
  struct Fork {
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
    if (nodes_ % Workshop::stint == 0 && !workshop_.may_go_on(in_team_)) halted_ = true;

    Fork fork;
    if (!open(fork, branch.step.node, target) && !rank(fork, target)) {
      if (in_team_ && model_.is_large(branch.step.node)) {
        search_together(fork, branch);
      } else {
        search_alone(fork, target);
      }
    }
    if (halted_ || !model_.has_key(branch.step.node)) return fork.best;
    (fork.best >= target ? known.lower : known.upper) = fork.best;
    table_.store(branch.key, branch.hash, known, nodes_ - nodes_before);
    return fork.best;
  }

  /// Lists the open steps, unless the model's bounds show that one reaches the target.
  bool open(Fork& fork, const Node& node, int target) const {
    for (auto moves = model_.moves(node); moves != 0; moves &= moves - 1) {
      Branch& branch = fork.branches[fork.size];
      model_.take(node, lowest(moves), branch.step);
      branch.target = branch.step.target_beyond(target);
      const Bounds bounds = model_.bounds(branch.step.node, branch.target);
      if (!bounds.settle(branch.target)) {
        identify(branch);
        ++fork.size;
      } else if (fork.note(branch, bounds) >= target) {
        return true;
      }
    }
    return false;
  }

  static int lowest(Bits64 bits) { return std::countr_zero(bits); }
  static int lowest(Bits128 bits) { return count((bits & -bits) - 1); }

  /// Queues the branches by promise, unless the table shows that one reaches the target.
  bool rank(Fork& fork, int target) const {
    const int count = std::exchange(fork.size, 0);
    for (int i = 0; i < count; ++i) {
      Branch& branch = fork.branches[i];
      if (const Bounds known = recall(branch); known.settle(branch.target)) {
        if (fork.note(branch, known) >= target) return true;
        continue;
      }
      int place = fork.size++;
      for (; place > 0 && fork.queue[place - 1]->step.promise < branch.step.promise; --place) {
        fork.queue[place] = fork.queue[place - 1];
      }
      fork.queue[place] = &branch;
    }
    return false;
  }

  void search_alone(Fork& fork, int target) {
    for (int i = 0; i < fork.size && fork.best < target && !halted_; ++i) {
      const Branch& branch = *fork.queue[i];
      fork.best = std::max(fork.best, branch.step.worth(search(branch)));
    }
  }

  /// The first branch is likely to be the only one needed, so every thread joins in there.
  void search_together(Fork& fork, const Branch& parent) {
    const int count = fork.size;
    for (int i = 0; i < fork.size && fork.best < parent.target && !halted_; ++i) {
      Branch& branch = *fork.queue[i];
      if (i > 0 && i < count && workshop_.is_marked(branch.hash)) {
        fork.queue[fork.size++] = &branch;
        continue;
      }
      if (const Bounds known = recall(parent); known.settle(parent.target)) {
        fork.best = known.verdict(parent.target);
        return;
      }
      workshop_.set_mark(branch.hash);
      fork.best = std::max(fork.best, branch.step.worth(search(branch)));
      workshop_.clear_mark(branch.hash);
    }
  }

  const M& model_;
  Workshop& workshop_;
  BoundsTable& table_;
  const bool in_team_;
  bool halted_ = false;
  std::uint64_t nodes_ = 0;
};

}  // namespace plyscale
