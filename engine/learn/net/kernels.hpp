// The arithmetic of a net in 16-bit integers, on the widest vectors that the CPU has. Every sum
// wraps round, so all CPUs and all orders of adding give the same.
#pragma once

#include <cstdint>
#include <span>

namespace plyscale::learning::net {

/// Every row is aligned to this many values, and filled up with zeros to a multiple of it.
inline constexpr int row_alignment = 32;

using Rows = std::span<const std::int16_t* const>;

/// Adds some rows of `width` values to `sums`, and takes others away.
void update_sums(std::int16_t* sums, int width, Rows added, Rows removed);

struct DenseLayer {
  const std::int16_t* weights = nullptr;
  const std::int16_t* biases = nullptr;
  int rows = 0;
  int stride = 0;
};

/// From the sums of the layer before, gives the first `columns` of this one's. It skips the units
/// that are off, which are most.
void apply_layer(const DenseLayer& layer, const std::int16_t* before, int columns,
                 std::int16_t* sums);

}  // namespace plyscale::learning::net
