// The shape of an n-tuple network (Lucas 2008): which cells each of its tables reads.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "engine/core/observation.hpp"
#include "engine/learn/model.hpp"

namespace plyscale::learning::ntuple {

using Cells = std::vector<int>;

struct Tuple {
  Cells cells;
  bool slides = false;  ///< Its table also serves wherever else its shape fits on the board.
};

/// Of the weights of all tables, for every mover and output.
inline constexpr std::size_t most_weights = std::size_t{1} << 23;

inline constexpr int most_entries = 1 << 16;  ///< Of one table.

/// Of their table; any number above `most_entries` if it would be larger.
std::size_t entries_of(const Cells& cells, const Layout& layout);

/// Where the tuple's table applies.
std::set<Cells> places_of(const Tuple& tuple, const Layout& layout);

Cells sorted(Cells cells);

/// On a board, small shapes that slide. Then random connected groups of cells, of several sizes up
/// to tables of `entries`, until a cell lies in `cover` of those on average. Then each cell alone.
std::vector<Tuple> choose_tuples(const Layout& layout, int cover, int entries, std::uint64_t seed);

/// A row for each tuple: whether it slides, and its cells, filled up with -1. `tuples_in` throws
/// BadInput if they do not fit.
Array array_of(const std::vector<Tuple>& tuples);
std::vector<Tuple> tuples_in(const Model& model, const Layout& layout);

}  // namespace plyscale::learning::ntuple
