// What a learner sees of a position: a row of cells, each with one of a few contents.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace plyscale::learning {

/// The ways of turning a board under which the rules stay the same.
enum class Symmetry : std::uint8_t {
  none,
  mirror,     ///< Left for right.
  half_turn,  ///< By 180 degrees.
  full,       ///< Every rotation and reflection that keeps the board's shape.
};

/// How a board must be turned for the mover to see it as the other seat would.
enum class View : std::uint8_t { upright, upside_down, transposed };

struct Board {
  int rows = 1;
  int cols = 1;
  int contents = 3;  ///< Of a cell, counting 0 for an empty one. At most 256.
  /// The game's own number for a cell is `row * row_step + col * col_step`.
  int row_step = cols;
  int col_step = 1;
  Symmetry symmetry = Symmetry::none;
  View view = View::upright;  ///< The only member that may change with the position.
  int cells_per_move = 1;     ///< How many of a `MoveCells` the game uses.
  bool is_hexagonal = false;  ///< A cell then does not touch the one at (row + 1, col + 1).
};

/// The cells of the board that a move names, such as its target, its origin and its victim.
struct MoveCells {
  static constexpr int none = -1;  ///< A pass has nothing else.

  std::array<int, 3> cells{none, none, none};

  constexpr explicit MoveCells(int to = none, int from = none, int taken = none)
      : cells{to, from, taken} {}
};

/// The outputs of a policy whose sum rates a move. Only the first `slots_per_move` count.
using MoveSlots = std::array<std::uint16_t, 3>;

/// What is the same in all the observations of one game. A model fits only the layout it learned.
struct Layout {
  static constexpr int most_contents = 256;
  static constexpr int most_inputs = 60'000;  ///< The contents of all cells together.
  static constexpr int most_cells = 30'000;

  struct Cell {
    int contents = 2;
    std::vector<int> neighbours;
    bool is_move = false;  ///< It only tells whether some move is legal.
  };

  /// Where each cell, and each slot of a move, goes when the board is turned.
  struct Image {
    std::vector<int> cells;
    std::vector<int> slots;
  };

  std::vector<Cell> cells;
  std::vector<Image> images;  ///< One for each symmetry but the identity.
  int seats = 0;
  bool seats_are_alike = false;  ///< If not, a model has separate weights for each mover.
  int move_slots = 0;
  int slots_per_move = 1;
  bool moves_name_cells = false;  ///< If not, the images say nothing of moves.
  int board_cells = 0;            ///< They come first.
  int board_cols = 0;
  /// By `View`, and then by the game's own number: a cell of the board, or -1.
  std::array<std::vector<std::int16_t>, 3> places;

  int movers() const { return seats_are_alike ? 1 : seats; }

  /// The scores that a model gives: the mover's, and with three seats or more the others' too.
  int outputs() const { return seats <= 2 ? 1 : seats; }

  std::uint64_t hash() const;

  /// Throws BadInput past a limit.
  void check_size() const;
};

/// A game's `observe` fills one of these. It must make the same calls of `board` and `count` in
/// every position, and `board` comes first.
class Observation {
 public:
  /// The slots that moves are spread over where they name no cells.
  static constexpr int slots_for_codes = 256;

  /// `layout` must outlive it.
  explicit Observation(const Layout& layout) : layout_(&layout), cells_(layout.cells.size()) {}

  /// One whose first use works out the layout.
  static Observation describing(Layout& draft);

  /// Empties it for a position in which `mover` is to move.
  void begin(int mover) {
    std::ranges::fill(cells_, 0);
    mover_ = mover;
    next_count_ = layout_->board_cells;
    places_ = {};
  }

  void board(const Board& board) {
    if (draft_ != nullptr) [[unlikely]]
      describe(board);
    places_ = layout_->places[static_cast<int>(board.view)];
    contents_ = places_.empty() ? 0 : layout_->cells.front().contents;
  }

  /// Puts one content in each cell that it is called with, by the game's own number for the cell.
  struct Brush {
    std::span<const std::int16_t> places;
    std::uint8_t* cells;
    std::uint8_t content;

    void operator()(int cell) const { cells[place_in(places, cell)] = content; }
  };

  Brush brush(int content) {
    if (static_cast<unsigned>(content) >= contents_) [[unlikely]]
      refuse_content(content);
    return {places_, cells_.data(), static_cast<std::uint8_t>(content)};
  }

  void put(int cell, int content) { brush(content)(cell); }

  /// Adds a cell beside the board, for a number from 0 to `most`. A larger one counts as `most`.
  void count(int value, int most) {
    if (draft_ != nullptr) [[unlikely]]
      describe_count(most);
    if (next_count_ == cells_.size() || layout_->cells[next_count_].contents != most + 1)
        [[unlikely]]
      refuse_count();
    cells_[next_count_++] = static_cast<std::uint8_t>(std::clamp(value, 0, most));
  }

  /// Says that the cells are from the mover's side, and mean the same whichever seat that is.
  void seats_are_alike() {
    if (draft_ != nullptr) draft_->seats_are_alike = true;
  }

  int mover() const { return mover_; }
  std::span<const std::uint8_t> cells() const { return cells_; }

  /// For a game that makes its layout itself, and so knows the places.
  std::span<std::uint8_t> cells() { return cells_; }

  MoveSlots slots_of(const MoveCells& move) const {
    const int cells = layout_->board_cells;
    MoveSlots slots{};
    for (int part = 0; part < layout_->slots_per_move; ++part) {
      const int place =
          move.cells[part] == MoveCells::none ? cells : place_in(places_, move.cells[part]);
      slots[part] = static_cast<std::uint16_t>(part * (cells + 1) + place);
    }
    return slots;
  }

  /// Of a move that is known only by a number.
  MoveSlots slots_of(std::uint64_t code) const;

 private:
  static int place_in(std::span<const std::int16_t> places, int cell) {
    if (static_cast<std::size_t>(cell) >= places.size() || places[cell] < 0) [[unlikely]]
      refuse_cell(cell);
    return places[cell];
  }

  void describe(const Board& board);
  void describe_count(int most);
  [[noreturn]] static void refuse_cell(int cell);
  [[noreturn]] void refuse_content(int content) const;
  [[noreturn]] static void refuse_count();

  const Layout* layout_;
  Layout* draft_ = nullptr;
  std::vector<std::uint8_t> cells_;
  std::span<const std::int16_t> places_;
  unsigned contents_ = 0;
  std::size_t next_count_ = 0;
  int mover_ = 0;
};

}  // namespace plyscale::learning
