#include "engine/learn/ntuple/probes.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/learn/inputs.hpp"

namespace plyscale::learning::ntuple {

Probes::Probes(const std::vector<Tuple>& tuples, const Layout& layout, Orders orders)
    : touches_(layout.cells.size()) {
  struct Probe {
    Cells cells;
    std::size_t table;
    bool learns_when_empty;
  };
  std::multimap<int, Probe> by_middle;
  for (const Tuple& tuple : tuples) {
    std::set<Cells> covered;
    for (const Cells& place : places_of(tuple, layout)) {
      if (!covered.insert(sorted(place)).second && orders == Orders::one) continue;
      by_middle.emplace(std::reduce(place.begin(), place.end()) / std::ssize(place),
                        Probe{place, weights_, !tuple.slides && !layout.cells[place[0]].is_move});
    }
    weights_ += entries_of(tuple.cells, layout);
  }
  Block filler;
  filler.tables.fill(static_cast<std::uint32_t>(weights_++));
  blocks_.resize((by_middle.size() + block_size - 1) / block_size, filler);
  for (std::uint32_t nth = 0; const auto& [middle, probe] : by_middle) {
    const std::uint32_t block = nth / block_size, lane = nth++ % block_size;
    blocks_[block].tables[lane] = static_cast<std::uint32_t>(probe.table);
    blocks_[block].learns_when_empty |= unsigned{probe.learns_when_empty} << lane;
    int step = 1;
    for (const int cell : probe.cells) {
      std::vector<Touch>& touches = touches_[cell];
      if (touches.empty() || touches.back().block != block) touches.push_back({.block = block});
      touches.back().steps[lane] = static_cast<std::uint16_t>(step);
      step *= layout.cells[cell].contents;
    }
  }
}

ProbeEntries::ProbeEntries(const Probes& probes)
    : probes_(probes),
      shown_(probes.cells()),
      entries_(probes.blocks().size()),
      moved_((entries_.size() + 63) / 64) {
  forget();
}

void ProbeEntries::move_to(std::span<const std::uint8_t> cells) {
  Probes::Entries* const all = entries_.data();
  std::uint64_t* const moved = moved_.data();
  std::uint64_t first_moved = 0;  // Most networks have no other word, and this stays in a register.
  for_each_change(shown_, cells, [&](int cell, int before, int after) {
    const auto rise = static_cast<std::uint16_t>(after - before);
    for (const auto& [steps, block] : probes_.touching(cell)) {
      Probes::Entries entries = all[block];
      for (int lane = 0; lane < Probes::block_size; ++lane)
        entries[lane] = static_cast<std::uint16_t>(entries[lane] + unsigned{rise} * steps[lane]);
      if (block < 64) {
        first_moved |= std::uint64_t{1} << block;
      } else {
        moved[block / 64] |= std::uint64_t{1} << block % 64;
      }
      all[block] = entries;
    }
  });
  moved[0] |= first_moved;
}

void ProbeEntries::forget() {
  std::ranges::fill(moved_, ~std::uint64_t{0});
  moved_.back() >>= 64 * moved_.size() - entries_.size();
}

}  // namespace plyscale::learning::ntuple
