#include "engine/core/observation.hpp"

#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"

namespace plyscale::learning {
namespace {

/// A reflection of the rows, of the columns, and then about the diagonal.
struct Turning {
  bool rows = false;
  bool cols = false;
  bool diagonal = false;

  int image_of(int row, int col, const Board& board) const {
    if (rows) row = board.rows - 1 - row;
    if (cols) col = board.cols - 1 - col;
    if (diagonal) std::swap(row, col);
    return row * board.cols + col;
  }
};

std::vector<Turning> turnings_of(const Board& board) {
  if (board.symmetry == Symmetry::none) return {};
  if (board.symmetry == Symmetry::mirror) return {{.cols = true}};
  if (board.symmetry == Symmetry::half_turn) return {{.rows = true, .cols = true}};
  std::vector<Turning> all;
  for (int ways = 1; ways < (board.rows == board.cols ? 8 : 4); ++ways)
    all.push_back({(ways & 1) != 0, (ways & 2) != 0, (ways & 4) != 0});
  return all;
}

Layout::Image image_of(const Turning& turning, const Board& board) {
  const int cells = board.rows * board.cols;
  Layout::Image image;
  for (int cell = 0; cell < cells; ++cell)
    image.cells.push_back(turning.image_of(cell / board.cols, cell % board.cols, board));
  for (int part = 0; part < board.cells_per_move; ++part) {
    for (const int cell : image.cells) image.slots.push_back(part * (cells + 1) + cell);
    image.slots.push_back(part * (cells + 1) + cells);
  }
  return image;
}

std::vector<int> neighbours_of(int row, int col, const Board& board) {
  std::vector<int> found;
  for (int near_row = std::max(row - 1, 0); near_row < std::min(row + 2, board.rows); ++near_row) {
    for (int near = std::max(col - 1, 0); near < std::min(col + 2, board.cols); ++near) {
      const bool is_itself = near_row == row && near == col;
      if (!is_itself && (!board.is_hexagonal || near_row - row != near - col))
        found.push_back(near_row * board.cols + near);
    }
  }
  return found;
}

std::vector<std::int16_t> places_in(const Turning& view, const Board& board) {
  if (view.diagonal && board.rows != board.cols) return {};
  const auto number = [&](int row, int col) { return row * board.row_step + col * board.col_step; };
  std::vector<std::int16_t> places(number(board.rows - 1, board.cols - 1) + 1, -1);
  for (int row = 0; row < board.rows; ++row) {
    for (int col = 0; col < board.cols; ++col)
      places[number(row, col)] = static_cast<std::int16_t>(view.image_of(row, col, board));
  }
  return places;
}

void check_contents(int contents) {
  if (contents >= 2 && contents <= Layout::most_contents) return;
  throw BadInput("observe gives a cell {} contents, and it may have 2 to {}", contents,
                 Layout::most_contents);
}

}  // namespace

std::uint64_t Layout::hash() const {
  std::uint64_t hash = derive(derive(seats, movers()), derive(move_slots, slots_per_move));
  hash = derive(derive(hash, board_cells), board_cols);
  for (const Cell& cell : cells) hash = derive(hash, cell.contents);
  for (const Image& image : images) {
    for (const int cell : image.cells) hash = derive(hash, cell);
  }
  return hash;
}

void Layout::check_size() const {
  std::size_t inputs = 0;
  for (const Cell& cell : cells) inputs += cell.contents;
  if (cells.empty()) throw BadInput("the game shows a learner no cell");
  if (cells.size() <= most_cells && inputs <= most_inputs) return;
  throw BadInput("the game has {} cells with {} contents in all, and a learner takes {} and {}",
                 cells.size(), inputs, most_cells, most_inputs);
}

Observation Observation::describing(Layout& draft) {
  Observation seen(draft);
  seen.draft_ = &draft;
  draft.move_slots = slots_for_codes;
  return seen;
}

MoveSlots Observation::slots_of(std::uint64_t code) const {
  const auto slots = static_cast<std::uint64_t>(layout_->move_slots);
  return {static_cast<std::uint16_t>(code < slots ? code : scramble(code) % slots)};
}

void Observation::describe(const Board& board) {
  constexpr int longest_side = 100;
  constexpr int longest_step = 1000;
  const auto is_within = [](int value, int most) { return value >= 1 && value <= most; };
  if (!cells_.empty()) throw BadInput("observe may describe one board, and before any count");
  if (!is_within(board.rows, longest_side) || !is_within(board.cols, longest_side) ||
      !is_within(board.row_step, longest_step) || !is_within(board.col_step, longest_step) ||
      !is_within(board.cells_per_move, std::tuple_size_v<MoveSlots>)) {
    throw BadInput("a board takes sides of 1 to {}, steps of 1 to {}, and 1 to 3 cells_per_move",
                   longest_side, longest_step);
  }
  check_contents(board.contents);
  Layout& layout = *draft_;
  layout.board_cells = board.rows * board.cols;
  layout.board_cols = board.cols;
  for (int cell = 0; cell < layout.board_cells; ++cell) {
    layout.cells.push_back(
        {board.contents, neighbours_of(cell / board.cols, cell % board.cols, board)});
  }
  for (const Turning& turning : turnings_of(board))
    layout.images.push_back(image_of(turning, board));
  layout.places = {places_in({}, board), places_in({.rows = true}, board),
                   places_in({.diagonal = true}, board)};
  if (layout.moves_name_cells) {
    layout.slots_per_move = board.cells_per_move;
    layout.move_slots = board.cells_per_move * (layout.board_cells + 1);
  }
  cells_.resize(next_count_ = layout.cells.size());
}

void Observation::describe_count(int most) {
  check_contents(most + 1);
  for (Layout::Image& image : draft_->images)
    image.cells.push_back(static_cast<int>(cells_.size()));
  draft_->cells.push_back({most + 1});
  cells_.push_back(0);
}

void Observation::refuse_cell(int cell) {
  throw BadInput("observe or move_cells names cell {}, which is not on the board", cell);
}

void Observation::refuse_content(int content) const {
  throw BadInput("observe puts {} in a cell of a board that has {} contents", content, contents_);
}

void Observation::refuse_count() {
  throw BadInput("observe must give the same counts, with the same limits, in every position");
}

}  // namespace plyscale::learning
