#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/learn/model.hpp"
#include "engine/learn/net/shape.hpp"
#include "engine/learn/state.hpp"

namespace plyscale::learning::net {

/// A net's weights, which Adam (Kingma and Ba 2015) improves, with decoupled decay. The model is a
/// running mean of them, which gains much of what lowering the rate at the end would.
class Optimiser {
 public:
  /// `shape` must outlive it.
  Optimiser(const Shape& shape, float rate, std::uint64_t seed);

  std::span<const float> weights() const { return weights_; }
  void step(std::span<const float> gradient);

  /// The running mean, rounded.
  std::vector<Array> arrays() const;

  void save(StateWriter& out) const;
  void load(StateReader& in);

 private:
  const Shape& shape_;
  float rate_;
  std::int64_t steps_ = 0;
  std::vector<float> weights_, means_, momenta_, squares_;
};

}  // namespace plyscale::learning::net
