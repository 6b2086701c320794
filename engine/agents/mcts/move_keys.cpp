#include "engine/agents/mcts/move_keys.hpp"

#include <algorithm>
#include <utility>

namespace plyscale::mcts {

void MoveKeys::clear() {
  if (count_ > 0) std::ranges::fill(slots_, Slot{});
  count_ = 0;
}

MoveKey MoveKeys::add(int seat, std::uint64_t code) {
  // Kept sparse, since a second probe is a mispredicted branch.
  if (count_ >= slots_.size() / 4) {
    ++bits_;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.seat != vacant) slot_of(slot.seat, slot.code) = slot;
    }
  }
  const searches::OptionalGuard guard(lock_);
  const MoveKey key = source_ != nullptr ? source_->of(seat, code) : count_;
  slot_of(seat, code) = {code, seat, key};
  ++count_;
  return key;
}

}  // namespace plyscale::mcts
