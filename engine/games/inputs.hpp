// Bitboards as a learner's inputs.
#pragma once

#include "engine/core/observation.hpp"
#include "engine/games/wide_bits.hpp"

namespace plyscale::learning {

template <class Bits>
[[gnu::flatten]] void put_all(Observation& seen, const Bits& cells, int content) {
  const Observation::Brush brush = seen.brush(content);
  for_each_bit(cells, brush);
}

}  // namespace plyscale::learning
