#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace plyscale::learning {

/// A table of whole numbers, row by row.
struct Array {
  std::string name;
  std::int32_t columns = 1;
  std::vector<std::int16_t> values;

  std::size_t rows() const { return values.size() / columns; }

  static constexpr std::tuple sent{&Array::name, &Array::columns, &Array::values};
};

/// What a learner has learned, as plain data. It is all whole numbers, so it plays alike on any
/// CPU.
struct Model {
  static constexpr std::size_t most_values = std::size_t{1} << 26;

  std::string game;     ///< Its canonical spec.
  std::string learner;  ///< Likewise, with the `games` that it has played.
  std::int32_t revision = 0;
  std::uint64_t layout = 0;  ///< The hash of the game's inputs.
  std::vector<Array> arrays;

  /// Of all the above, in 16 hexadecimal digits. It is the model's identity.
  std::string hash() const;

  std::size_t bytes() const;

  /// For another process of the same build. `unpacked` throws BadInput.
  std::string packed() const;
  static Model unpacked(std::string_view bytes);

  /// Both throw BadInput unless it has such an array.
  const Array& array(std::string_view name) const;
  const Array& array(std::string_view name, std::size_t rows, int columns) const;

  static constexpr std::tuple sent{&Model::game, &Model::learner, &Model::revision, &Model::layout,
                                   &Model::arrays};
};

}  // namespace plyscale::learning
