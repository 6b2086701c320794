#include "engine/learn/net/optimiser.hpp"

#include <algorithm>
#include <cmath>

#include "engine/learn/draws.hpp"
#include "engine/learn/portable_math.hpp"

namespace plyscale::learning::net {

Optimiser::Optimiser(const Shape& shape, float rate, std::uint64_t seed)
    : shape_(shape),
      rate_(rate),
      weights_(shape.weights),
      momenta_(shape.weights),
      squares_(shape.weights) {
  Random random(seed);
  const auto scatter = [&](const Block& block, float reach) {
    for (float& weight : std::span(weights_).subspan(block.first, block.size()))
      weight = reach * (2 * uniform(random) - 1);
  };
  // As He et al. (2015) advise, but the last layer begins with next to no opinion.
  scatter(shape.first, 1 / std::sqrt(static_cast<float>(shape.first_inputs.size())));
  for (const Shape::Dense& dense : shape.dense) {
    const float reach = std::sqrt(6 / static_cast<float>(shape.width));
    scatter(dense.weights, &dense == &shape.dense.back() ? reach / 16 : reach);
  }
  means_ = weights_;
}

void Optimiser::step(std::span<const float> gradient) {
  constexpr float decay = 0.05F;
  constexpr float steps_to_slow = 10'000;
  constexpr float share_in_mean =
      1 / 32.0F;  // The mean is of about that share of the steps, the latest.
  // Keeps the moments of a weight that is never used from the subnormal numbers, which are slow.
  constexpr float least_slope = 1e-14F;
  const auto steps = static_cast<float>(++steps_);
  const float rate = rate_ / std::sqrt(1 + steps / steps_to_slow);
  // At first each is a plain mean, which needs no correction for its start at 0.
  const float into_momentum = std::max(1 / steps, 0.1F);
  const float into_square = std::max(1 / steps, 0.005F);
  const float into_mean = 1 / (1 + steps * share_in_mean);
  const float kept = 1 - rate * decay;
  float* __restrict const weights = weights_.data();
  float* __restrict const means = means_.data();
  float* __restrict const momenta = momenta_.data();
  float* __restrict const squares = squares_.data();
  for (std::size_t at = 0; at < gradient.size(); ++at) {
    const float slope = gradient[at] + least_slope;
    momenta[at] += into_momentum * (slope - momenta[at]);
    squares[at] += into_square * (slope * slope - squares[at]);
    weights[at] = kept * weights[at] - rate * momenta[at] / (std::sqrt(squares[at]) + 1e-6F);
    means[at] += into_mean * (weights[at] - means[at]);
  }
}

std::vector<Array> Optimiser::arrays() const {
  std::vector<Array> arrays;
  for (const Block& block : shape_.blocks()) {
    Array& array = arrays.emplace_back(Array{block.name, block.columns});
    array.values.resize(block.size());
    const auto unit = static_cast<float>(block.unit);
    std::ranges::transform(std::span(means_).subspan(block.first, block.size()),
                           array.values.begin(),
                           [unit](float weight) { return quantised(unit * weight); });
  }
  return arrays;
}

void Optimiser::save(StateWriter& out) const {
  out.write(steps_);
  for (const auto* values : {&weights_, &means_, &momenta_, &squares_}) out.write(*values);
}

void Optimiser::load(StateReader& in) {
  steps_ = in.count();
  for (auto* values : {&weights_, &means_, &momenta_, &squares_}) in.replace(*values);
}

}  // namespace plyscale::learning::net
