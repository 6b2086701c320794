#include "engine/learn/ntuple/tuples.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"

namespace plyscale::learning::ntuple {
namespace {

bool fits(const std::vector<Tuple>& tuples, const Layout& layout) {
  std::size_t entries = 1;
  for (const Tuple& tuple : tuples) entries += entries_of(tuple.cells, layout);
  return entries * layout.movers() * layout.outputs() <= most_weights;
}

/// Adds every shift of some cells that stays on the board.
void add_shifts(const Cells& cells, const Layout& layout, std::set<Cells>& places) {
  const int cols = layout.board_cols;
  const auto column_of = [cols](int cell) { return cell % cols; };
  const auto [left, right] = std::ranges::minmax(cells, {}, column_of);
  const auto [lowest, highest] = std::ranges::minmax(cells);
  for (int up = -(lowest / cols); (highest / cols + up) * cols < layout.board_cells; ++up) {
    for (int aside = -column_of(left); column_of(right) + aside < cols; ++aside) {
      Cells shifted = cells;
      for (int& cell : shifted) cell += up * cols + aside;
      places.insert(std::move(shifted));
    }
  }
}

/// Gathers tuples, of which no two lie on the same cells.
class Selection {
 public:
  explicit Selection(const Layout& layout) : layout_(layout) {}

  std::vector<Tuple> take() && { return std::move(tuples_); }

  /// The cells of all tuples that do not slide, in all their places.
  std::size_t touches() const { return touches_; }

  void add(Tuple tuple) {
    std::set<Cells> covered;
    for (const Cells& place : places_of(tuple, layout_)) covered.insert(sorted(place));
    if (!taken_.emplace(tuple.slides, *covered.begin()).second) return;
    if (!tuple.slides) touches_ += covered.size() * tuple.cells.size();
    tuples_.push_back(std::move(tuple));
  }

 private:
  const Layout& layout_;
  std::vector<Tuple> tuples_;
  std::set<std::pair<bool, Cells>> taken_;
  std::size_t touches_ = 0;
};

/// Lines of four cells and boxes of six, each cut short to a table of `entries`. What they learn in
/// one place holds everywhere, which matters most on a large board (Silver, Sutton and Müller
/// 2007).
void add_sliding_tuples(const Layout& layout, std::size_t entries, Selection& selection) {
  constexpr int side = 4;
  const int cols = layout.board_cols;
  if (cols < side || layout.board_cells < side * cols) return;
  std::vector<Cells> shapes{{0, 1, cols, cols + 1, 2, cols + 2},
                            {0, 1, cols, cols + 1, 2 * cols, 2 * cols + 1}};
  for (const auto& [start, step] :
       {std::pair(0, 1), {0, cols}, {0, cols + 1}, {side - 1, cols - 1}}) {
    if (std::ranges::count(layout.cells[start].neighbours, start + step) > 0)
      shapes.push_back({start, start + step, start + 2 * step, start + 3 * step});
  }
  for (Cells& shape : shapes) {
    while (entries_of(shape, layout) > entries) shape.pop_back();
    if (shape.size() > 1) selection.add({std::move(shape), true});
  }
  selection.add({{0}, true});
}

/// From a random one of `cells`, adds neighbours while the table stays within `entries`, and mostly
/// goes straight on. Where there are none, and now and then besides, it takes any of `cells`. That
/// joins a board to its counts.
Cells grow(const Cells& cells, std::size_t entries, const Layout& layout, Random& random) {
  constexpr int most_misses = 8;
  constexpr int jump_percent = 2, straight_percent = 70;
  const auto one_of = [&](const Cells& some) {
    return some[random.below(static_cast<int>(some.size()))];
  };
  Cells grown{one_of(cells)};
  for (int misses = 0; misses < most_misses;) {
    const Cells& near = layout.cells[one_of(grown)].neighbours;
    int cell = one_of(near.empty() || random.below(100) < jump_percent ? cells : near);
    if (grown.size() > 1 && misses == 0 && random.below(100) < straight_percent) {
      const int ahead = 2 * grown.back() - grown[grown.size() - 2];
      if (std::ranges::count(layout.cells[grown.back()].neighbours, ahead) > 0) cell = ahead;
    }
    const bool is_fit = std::ranges::count(grown, cell) == 0 &&
                        entries_of(grown, layout) * layout.cells[cell].contents <= entries;
    if (is_fit) grown.push_back(cell);
    misses = is_fit ? 0 : misses + 1;
  }
  return grown;
}

std::vector<Tuple> choose_within(const Layout& layout, int cover, std::size_t entries,
                                 Random random) {
  Cells cells;
  for (int cell = 0; cell < std::ssize(layout.cells); ++cell) {
    if (!layout.cells[cell].is_move) cells.push_back(cell);
  }
  Selection selection(layout);
  add_sliding_tuples(layout, entries, selection);
  const std::size_t wanted = cover * cells.size();
  for (std::size_t nth = 0; nth < wanted && selection.touches() < wanted && !cells.empty(); ++nth) {
    constexpr std::array<std::size_t, 3> times_smaller{1, 16, 256};  // Small tables learn sooner.
    Cells grown = grow(cells, entries / times_smaller[nth % times_smaller.size()], layout, random);
    if (grown.size() > 1) selection.add({std::move(grown)});
  }
  for (int cell = 0; cell < std::ssize(layout.cells); ++cell) selection.add({{cell}});
  return std::move(selection).take();
}

}  // namespace

std::size_t entries_of(const Cells& cells, const Layout& layout) {
  std::size_t entries = 1;
  for (const int cell : cells)
    entries = std::min<std::size_t>(entries * layout.cells[cell].contents, most_entries + 1);
  return entries;
}

std::set<Cells> places_of(const Tuple& tuple, const Layout& layout) {
  std::set<Cells> images{tuple.cells};
  for (const Layout::Image& symmetry : layout.images) {
    Cells image = tuple.cells;
    for (int& cell : image) cell = symmetry.cells[cell];
    images.insert(std::move(image));
  }
  if (!tuple.slides) return images;
  std::set<Cells> places;
  for (const Cells& image : images) add_shifts(image, layout, places);
  return places;
}

Cells sorted(Cells cells) {
  std::ranges::sort(cells);
  return cells;
}

std::vector<Tuple> choose_tuples(const Layout& layout, int cover, int entries, std::uint64_t seed) {
  for (; entries > 0; entries /= 2) {
    std::vector<Tuple> tuples = choose_within(layout, cover, entries, Random(seed));
    if (fits(tuples, layout)) return tuples;
  }
  throw BadInput("the game has too many inputs for its seats: ntuple has {} weights at most",
                 most_weights);
}

Array array_of(const std::vector<Tuple>& tuples) {
  std::size_t longest = 0;
  for (const Tuple& tuple : tuples) longest = std::max(longest, tuple.cells.size());
  Array array{"tuples", static_cast<std::int32_t>(1 + longest)};
  for (auto [cells, slides] : tuples) {
    array.values.push_back(slides ? 1 : 0);
    cells.resize(longest, -1);
    for (const int cell : cells) array.values.push_back(static_cast<std::int16_t>(cell));
  }
  return array;
}

std::vector<Tuple> tuples_in(const Model& model, const Layout& layout) {
  const Array& array = model.array("tuples");
  std::vector<Tuple> tuples(array.rows());
  bool is_sound = !tuples.empty();
  for (std::span values = array.values; Tuple& tuple : tuples) {
    tuple.slides = values.front() != 0;
    for (const int cell : values.subspan(1, array.columns - 1)) {
      if (cell >= 0) tuple.cells.push_back(cell);
    }
    values = values.subspan(array.columns);
    is_sound = is_sound && !tuple.cells.empty() &&
               std::ranges::max(tuple.cells) <
                   (tuple.slides ? layout.board_cells : std::ssize(layout.cells)) &&
               entries_of(tuple.cells, layout) <= most_entries;
  }
  if (!is_sound || !fits(tuples, layout))
    throw BadInput("the model is damaged: its tuples do not fit the game");
  return tuples;
}

}  // namespace plyscale::learning::ntuple
