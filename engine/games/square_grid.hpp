// What the games that fill a square board cell by cell have in common.
#pragma once

#include <string>

#include "engine/core/scene.hpp"
#include "engine/games/notation.hpp"
#include "engine/games/wide_bits.hpp"

namespace plyscale::classics {

/// A square of `size` cells a side, in which a cell is bit `row * stride + col`. The stride is
/// that of the largest square that fits the bitboard, so that every shift is a constant.
template <class Bits>
class SquareGrid {
 public:
  static constexpr int stride =
      width_in_bits<Bits> == 64 ? 8 : (width_in_bits<Bits> == 128 ? 11 : 19);

  explicit constexpr SquareGrid(int size)
      : size_(size), cells_(square_where(size, [](int, int) { return true; })) {}

  int size() const { return size_; }
  const Bits& cells() const { return cells_; }

  /// The cells for which `holds(col, row)`. Both count from 0.
  Bits where(const auto& holds) const { return square_where(size_, holds); }

  static constexpr int cell_at(int col, int row) { return row * stride + col; }

  /// Moves each bit by `Places`, upwards if that is positive. Rows wrap.
  template <int Places>
  static constexpr Bits shifted(const Bits& bits) {
    return Places > 0 ? shift_up(bits, Places) : shift_down(bits, -Places);
  }

  /// Moves each bit to a neighbour. No row wraps, but a bit may land outside `cells()`.
  template <int Cols, int Rows>
  static constexpr Bits stepped(const Bits& bits) {
    constexpr Bits landing = square_where(
        stride, [](int col, int /*row*/) { return col - Cols >= 0 && col - Cols < stride; });
    const Bits moved = shifted<cell_at(Cols, Rows)>(bits);
    return Cols == 0 ? moved : moved & landing;
  }

  static void write(int cell, std::string& text) { write_cell(cell % stride, cell / stride, text); }

  /// A character for each cell, in move order: `X` for seat 0's pieces and `O` for seat 1's.
  std::string letters(const Bits& first, const Bits& second, char empty = '.') const {
    std::string text;
    for_each_bit(cells_, [&](int cell) {
      text += has(first, cell) ? 'X' : (has(second, cell) ? 'O' : empty);
    });
    return text;
  }

  Scene::Grid owners(const Bits& first, const Bits& second) const {
    return Scene::Grid::of(size_, size_, [&](int seat, int row, int col) {
      return has(seat == 0 ? first : second, cell_at(col, row));
    });
  }

 private:
  static constexpr Bits square_where(int size, const auto& holds) {
    Bits found{};
    for (int row = 0; row < size; ++row) {
      for (int col = 0; col < size; ++col) {
        if (holds(col, row)) found = found | bit<Bits>(cell_at(col, row));
      }
    }
    return found;
  }

  int size_;
  Bits cells_;
};

/// A list of moves: some cells in ascending order, and then perhaps `Last`, such as a pass.
template <class Bits, auto Last>
class CellList {
 public:
  using Move = decltype(Last);

  CellList(const Bits& cells, bool has_last)
      : cells_(cells), cell_count_(count(cells)), has_last_(has_last) {}

  int size() const { return cell_count_ + static_cast<int>(has_last_); }

  /// Quicker than asking for each place.
  void visit_in_order(auto&& visit) const {
    for_each_bit(cells_, [&](int cell) { visit(static_cast<Move>(cell)); });
    if (has_last_) visit(Last);
  }

  Move operator[](int place) const {
    return place < cell_count_ ? static_cast<Move>(nth_bit(cells_, place)) : Last;
  }

 private:
  Bits cells_;
  int cell_count_;
  bool has_last_;
};

}  // namespace plyscale::classics
