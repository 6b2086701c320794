#include "engine/agents/reservation_tree.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace plyscale {
namespace {

using Node = ReservationTree::Node;

bool prefers(const Node& node, int value, int other) {
  return node.maximises ? value > other : value < other;
}

int best_of_children(const Node& node) {
  int best = node.eldest->value;
  if (node.children == nullptr) return best;
  for (const Node* child : std::span(node.children, node.moves)) {
    if (child != nullptr && prefers(node, child->value, best)) best = child->value;
  }
  return best;
}

/// `fork` has a new child of that `value`.
void back_up(Node& fork, int value) {
  if (!prefers(fork, value, fork.value)) return;
  int before = std::exchange(fork.value, value);
  for (Node* node = fork.parent; node != nullptr; node = node->parent) {
    if (!prefers(*node, value, node->value)) {
      // Only if its best move has become worse must it look at the others.
      value = before == node->value ? best_of_children(*node) : node->value;
      if (value == node->value) return;
    }
    before = std::exchange(node->value, value);
  }
}

void close(const Node& leaf) {
  Node* node = leaf.parent;
  while (node != nullptr && --node->open == 0) node = node->parent;
}

}  // namespace

void ReservationTree::clear() {
  bytes_ = 0;
  nodes_.clear();
  tables_.clear();
  root_ = nullptr;
}

void ReservationTree::steer(std::span<Gene> genes) const {
  const Node* node = root_;
  // An unfinished node is no leaf, so there is a gene for it.
  for (auto gene = genes.begin(); node != nullptr; ++gene) {
    int move = static_cast<int>(*gene % static_cast<Gene>(node->moves));
    const Node* child = node->child(move);
    while (child != nullptr && child->open == 0) {
      move = move + 1 < node->moves ? move + 1 : 0;
      child = node->child(move);
    }
    *gene = move;
    node = child;
  }
}

const Node& ReservationTree::add(const Line& line) {
  // `ply` is the one that is played from the new node, if any is.
  const auto node_at = [&](auto ply, Node* parent, int move) {
    bytes_ += sizeof(Node);
    const Line::Ply next = ply == line.plies.end() ? Line::Ply{} : *ply;
    return new (nodes_.take(1)) Node{.parent = parent,
                                     .value = line.value,
                                     .move = move,
                                     .moves = next.moves,
                                     .open = next.moves,
                                     .maximises = next.maximises};
  };
  auto ply = line.plies.begin();
  if (root_ == nullptr) root_ = node_at(ply, nullptr, 0);
  Node* fork = root_;
  for (; fork->child(ply->move) != nullptr; ++ply) fork = fork->child(ply->move);

  Node* node = node_at(ply + 1, fork, ply->move);
  adopt(*fork, *node);
  for (++ply; ply != line.plies.end(); ++ply) {
    node->eldest = node_at(ply + 1, node, ply->move);
    node = node->eldest;
  }
  back_up(*fork, line.value);
  close(*node);
  return *node;
}

inline void ReservationTree::adopt(Node& parent, Node& child) {
  if (parent.eldest == nullptr) {
    parent.eldest = &child;
    return;
  }
  if (parent.children == nullptr) {
    const std::span table(tables_.take(parent.moves), parent.moves);
    bytes_ += table.size_bytes();
    std::ranges::fill(table, nullptr);
    table[parent.eldest->move] = parent.eldest;
    parent.children = table.data();
  }
  parent.children[child.move] = &child;
}

int ReservationTree::fitness(const Node& leaf) {
  int levels = 0;
  for (const Node* node = leaf.parent; node != nullptr && node->value == leaf.value;
       node = node->parent) {
    ++levels;
  }
  return levels;
}

}  // namespace plyscale
