#include "engine/agents/transposition_table.hpp"

#include "engine/agents/parameters.hpp"

namespace plyscale {

void TranspositionTable::reserve(std::size_t slots) {
  if (slots > slots_.size()) slots_ = std::vector<Slot>(slots);
}

void TranspositionTable::begin_search(std::size_t slots) {
  if (stamp_ + deepest_search >= last_stamp) {
    slots_ = std::vector<Slot>(slots_.size());
    stamp_ = 0;
  }
  reserve(slots);
  mask_ = slots - 1;
  first_stamp_ = stamp_ + 1;
}

}  // namespace plyscale
