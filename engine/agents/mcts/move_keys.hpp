#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/base/spin_lock.hpp"

namespace plyscale::mcts {

/// One move of one seat, the same wherever it is legal. Keys count from 0 as moves are met, so they
/// index tables, and play must not depend on their values.
using MoveKey = std::uint32_t;

/// Hands out the keys. `code` is any number that tells a move from the seat's others.
class MoveKeys {
 public:
  MoveKey of(int seat, std::uint64_t code) {
    const Slot& slot = slot_of(seat, code);
    return slot.seat == vacant ? add(seat, code) : slot.key;
  }

  void clear();

  /// From now on it asks `source`, under `lock`, for each key that it lacks. So threads can agree.
  void follow(MoveKeys& source, searches::SpinLock& lock) {
    source_ = &source;
    lock_ = &lock;
  }

 private:
  static constexpr int vacant = -1;
  static constexpr int first_bits = 6;

  struct Slot {
    std::uint64_t code = 0;
    int seat = vacant;
    MoveKey key = 0;
  };

  Slot& slot_of(int seat, std::uint64_t code) {
    std::size_t at = (code + (std::uint64_t(seat) << 48)) * golden_gamma >> (64 - bits_);
    while (slots_[at].seat != vacant && (slots_[at].code != code || slots_[at].seat != seat)) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return slots_[at];
  }

  MoveKey add(int seat, std::uint64_t code);

  MoveKeys* source_ = nullptr;
  searches::SpinLock* lock_ = nullptr;
  int bits_ = first_bits;
  MoveKey count_ = 0;
  std::vector<Slot> slots_ = std::vector<Slot>(1 << first_bits);
};

/// See `Position::state_words`.
using Snapshot = std::span<const std::uint64_t>;

}  // namespace plyscale::mcts
