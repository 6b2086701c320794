// The layers of `eval=net`. The first adds up a row for each cell that is not empty, as in NNUE
// (Nasu 2018), and the others are dense. The last gives the logits of the scores, and then of the
// slots.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/core/observation.hpp"

namespace plyscale::learning::net {

inline constexpr int most_width = 1024;
inline constexpr int most_depth = 8;

// In whole numbers, 1 is this much: in the sum that a unit takes in, and in a dense layer's weight.
inline constexpr int sum_unit = 1 << 9;
inline constexpr int dense_unit = 1 << 12;

/// A unit gives its sum, cut to between 0 and this.
inline constexpr float ceiling = 8 - 1.0F / sum_unit;

/// One array of weights, and where it lies among all of them.
struct Block {
  std::string name;
  int rows = 0;
  int columns = 0;
  int unit = sum_unit;
  std::size_t first = 0;

  std::size_t size() const { return static_cast<std::size_t>(rows) * columns; }
};

struct Shape {
  struct Dense {
    Block weights;  ///< A row for each unit before it.
    Block biases;
  };

  /// `depth` counts the layers before the last. Throws BadInput if the model would be too large.
  Shape(const Layout& layout, int layer_width, int depth);

  int input_of(int cell, int content) const { return first_inputs[cell] + content - 1; }

  /// The row of `first` for an input. The last input is always there, and is the bias.
  int row_of(int mover, int input) const { return mover % movers * (inputs + 1) + input; }

  std::vector<Block> blocks() const;

  int width;
  int movers;
  int inputs = 0;
  std::vector<int> first_inputs;  ///< By cell.
  Block first;
  std::vector<Dense> dense;
  std::size_t weights = 0;
};

}  // namespace plyscale::learning::net
