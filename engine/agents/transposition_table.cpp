#include "engine/agents/transposition_table.hpp"

#include <new>

#include "engine/agents/parameters.hpp"

namespace plyscale {

void TranspositionTable::allocate(std::size_t slots) {
  memory_.reset();
  capacity_ = 0;
  stamp_ = 0;
  // calloc leaves the pages of a large table to be cleared on first use. Clearing gigabytes here
  // would keep a search from its stop token for seconds.
  std::size_t bytes = (slots + bucket_slots) * slot_bytes;
  void* start = std::calloc(bytes, 1);
  if (start == nullptr) throw std::bad_alloc();
  memory_.reset(start);
  slots_ =
      static_cast<Slot*>(std::align(bucket_slots * slot_bytes, slots * slot_bytes, start, bytes));
  capacity_ = slots;
}

void TranspositionTable::reserve(std::size_t slots) {
  constexpr std::size_t most_touched = (64 << 20) / slot_bytes;
  constexpr std::size_t slots_per_page = 4096 / slot_bytes;
  if (slots <= capacity_) return;
  allocate(slots);
  for (std::size_t i = 0; i < std::min(slots, most_touched); i += slots_per_page) {
    write(slots_[i].data, 0);
  }
}

void TranspositionTable::begin_search(std::size_t slots) {
  const bool stamps_run_out = stamp_ + deepest_search >= last_stamp;
  if (slots > capacity_ || stamps_run_out) allocate(std::max(slots, capacity_));
  mask_ = slots - bucket_slots;
  first_stamp_ = stamp_ + 1;
}

}  // namespace plyscale
