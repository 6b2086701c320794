#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/learn/ntuple/tuples.hpp"

namespace plyscale::learning::ntuple {

/// The tuples as an evaluation needs them. A *probe* is a tuple in one of its places, and picks one
/// entry of that tuple's table. Probes that lie near each other form a *block*, which a change of
/// one cell moves all at once.
class Probes {
 public:
  static constexpr int block_size = 16;
  using Entries = std::array<std::uint16_t, block_size>;

  struct Block {
    std::array<std::uint32_t, block_size> tables;  ///< Where each begins among the weights.
    /// A bit for each probe whose entry 0 learns. That of a sliding tuple or of a move stays 0,
    /// since most of a board may be empty, and most moves illegal.
    unsigned learns_when_empty = 0;
  };

  /// Raising a cell's content by 1 moves the block's probes on by `steps`.
  struct Touch {
    Entries steps{};
    std::uint32_t block = 0;
  };

  /// A tuple may lie on the same cells in several orders, as a line does on its mirror image. To
  /// teach every order keeps the table symmetric, and then it is enough to read one.
  enum class Orders : bool { one, all };

  Probes(const std::vector<Tuple>& tuples, const Layout& layout, Orders orders = Orders::one);

  /// Of all tables, for one mover and one output. The last is 0, and fills up the last block.
  std::size_t weights() const { return weights_; }

  std::span<const Block> blocks() const { return blocks_; }
  std::size_t cells() const { return touches_.size(); }
  std::span<const Touch> touching(int cell) const { return touches_[cell]; }

 private:
  std::size_t weights_ = 0;
  std::vector<Block> blocks_;
  std::vector<std::vector<Touch>> touches_;  ///< By cell.
};

/// The entries that some probes pick, as the cells change from one position to the next.
class ProbeEntries {
 public:
  /// `probes` must outlive it.
  explicit ProbeEntries(const Probes& probes);

  void move_to(std::span<const std::uint8_t> cells);

  const Probes::Entries& of_block(std::size_t block) const { return entries_[block]; }

  /// Calls `visit` with each block that has moved since the last call.
  void take_moved(auto&& visit) {
    for (std::size_t word = 0; word < moved_.size(); ++word) {
      for (auto left = std::exchange(moved_[word], 0); left != 0; left &= left - 1)
        visit(64 * word + std::countr_zero(left));
    }
  }

  /// Counts every block as moved.
  void forget();

 private:
  const Probes& probes_;
  std::vector<std::uint8_t> shown_;
  std::vector<Probes::Entries> entries_;
  std::vector<std::uint64_t> moved_;  ///< A bit for each block.
};

}  // namespace plyscale::learning::ntuple
