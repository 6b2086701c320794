#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace plyscale {

/// Runs of nodes, cut from blocks that never move and are kept for the next search. Growing it
/// never copies the tree, so it neither stalls a search nor needs the memory twice.
template <class Node>
class NodePool {
 public:
  void clear() {
    used_ = 0;
    next_block_ = 0;
    next_ = end_ = nullptr;
  }

  /// Depends only on what was taken since `clear`, never on what earlier searches left behind.
  std::size_t used() const { return used_; }

  /// `count` nodes side by side, with stale contents. The caller decides whether there is room.
  Node* take(std::size_t count) {
    if (static_cast<std::size_t>(end_ - next_) < count) [[unlikely]]
      open_block(count);
    used_ += count;
    next_ += count;
    return next_ - count;
  }

 private:
  static constexpr std::size_t least_block = 256;
  static constexpr std::size_t usual_block = std::size_t{1} << 14;

  /// Blocks double up to the usual size, so that a small search takes little memory.
  void open_block(std::size_t count) {
    used_ += end_ - next_;
    const std::size_t size = std::max(count, std::clamp(used_, least_block, usual_block));
    if (next_block_ == blocks_.size()) blocks_.emplace_back();
    std::vector<Node>& block = blocks_[next_block_++];
    if (block.size() < size || block.size() > 2 * size) block = std::vector<Node>(size);
    next_ = block.data();
    end_ = next_ + size;
  }

  std::size_t used_ = 0;  ///< With the ends of blocks that were too short for a run.
  std::size_t next_block_ = 0;
  Node* next_ = nullptr;
  Node* end_ = nullptr;
  std::vector<std::vector<Node>> blocks_;
};

}  // namespace plyscale
