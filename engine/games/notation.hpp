#pragma once

#include <string>

namespace plyscale {

/// Appends a number from 1 to 99.
inline void write_number(int number, std::string& text) {
  if (number >= 10) {
    text += static_cast<char>('0' + number / 10);
    number %= 10;
  }
  text += static_cast<char>('0' + number);
}

/// Appends a cell's name. Both count from 0, so that (1, 2) is `b3`.
inline void write_cell(int column, int row, std::string& text) {
  text += static_cast<char>('a' + column);
  write_number(row + 1, text);
}

}  // namespace plyscale
