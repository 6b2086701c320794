#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace plyscale::memory {

/// Room for a search tree, cut from blocks that never move and are kept for the next search.
///
/// The first touch of a page takes as long as dozens of simulations. So a block gets all its pages
/// in one call, and a large one gets huge pages. Blocks double, so a small search takes little.
class Arena {
 public:
  void clear() {
    next_block_ = 0;
    next_ = end_ = nullptr;
  }

  /// With stale contents. It is aligned as far as all sizes so far have been, up to 64 bytes.
  std::byte* take(std::size_t bytes) {
    if (static_cast<std::size_t>(end_ - next_) < bytes) [[unlikely]]
      open_block(bytes);
    next_ += bytes;
    return next_ - bytes;
  }

 private:
  struct Block {
    std::unique_ptr<std::byte, void (*)(void*)> bytes;
    std::size_t size;
  };

  void open_block(std::size_t least_bytes);

  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  std::size_t next_block_ = 0;
  std::vector<Block> blocks_;
};

}  // namespace plyscale::memory
