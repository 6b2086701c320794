#include "engine/agents/reservation_tree.hpp"

#include <algorithm>

namespace plyscale {
namespace {

using Node = ReservationTree::Node;

/// The link that holds the child for `move`, or would.
Node** link_to(Node& parent, int move) {
  Node** link = &parent.first_child;
  while (*link != nullptr && (*link)->move < move) link = &(*link)->sibling;
  return link;
}

bool is_for(const Node* child, int move) { return child != nullptr && child->move == move; }

int best_of_children(const Node& node) {
  int best = node.first_child->value;
  for (const Node* child = node.first_child->sibling; child != nullptr; child = child->sibling) {
    best = node.maximises ? std::max(best, child->value) : std::min(best, child->value);
  }
  return best;
}

/// Every new node already has the leaf's value, and `fork` is the last that is not new.
void back_up(Node* fork) {
  for (Node* node = fork; node != nullptr; node = node->parent) {
    const int value = best_of_children(*node);
    if (value == node->value) return;
    node->value = value;
  }
}

void close(const Node& leaf) {
  Node* node = leaf.parent;
  while (node != nullptr && --node->open == 0) node = node->parent;
}

}  // namespace

void ReservationTree::clear() {
  pool_.clear();
  root_ = nullptr;
}

void ReservationTree::steer(std::span<Gene> genes) const {
  Node* node = root_;
  // An unfinished node is no leaf, so there is a gene for it.
  for (auto gene = genes.begin(); node != nullptr; ++gene) {
    int move = static_cast<int>(*gene % static_cast<Gene>(node->moves));
    Node* child = *link_to(*node, move);
    while (is_for(child, move) && child->open == 0) {
      move = move + 1 < node->moves ? move + 1 : 0;
      child = move == 0 ? node->first_child : child->sibling;
    }
    *gene = move;
    node = is_for(child, move) ? child : nullptr;
  }
}

const Node& ReservationTree::add(const Line& line) {
  if (root_ == nullptr) {
    root_ = pool_.take(1);
    *root_ = {};
  }
  Node* node = root_;
  Node* fork = nullptr;
  for (const Line::Ply& ply : line.plies) {
    if (node->first_child == nullptr) {
      node->moves = node->open = ply.moves;
      node->maximises = ply.maximises;
    }
    Node** const link = link_to(*node, ply.move);
    if (!is_for(*link, ply.move)) {
      if (fork == nullptr) fork = node;
      Node* const child = pool_.take(1);
      *child = {.parent = node, .sibling = *link, .value = line.value, .move = ply.move};
      *link = child;
    }
    node = *link;
  }
  back_up(fork);
  close(*node);
  return *node;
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
