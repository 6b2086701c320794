#pragma once

#include <span>
#include <vector>

#include "engine/learn/net/sample.hpp"
#include "engine/learn/net/shape.hpp"

namespace plyscale::learning::net {

/// A net in floating point, for training. Its loss is the cross-entropy of the scores plus that of
/// the moves, as a mean over a batch.
class Backpropagation {
 public:
  /// Both must outlive it.
  Backpropagation(const Layout& layout, const Shape& shape) : layout_(layout), shape_(shape) {}

  /// Replaces `gradient` by that of the loss, and gives the loss.
  double run(std::span<const float> weights, std::span<const Sample> batch,
             std::span<float> gradient);

 private:
  void forward(std::span<const float> weights, std::span<const Sample> batch);
  double compare(const Sample& sample, std::span<float> logits, float share);
  void backward(std::span<const float> weights, std::span<const Sample> batch,
                std::span<float> gradient);

  const Layout& layout_;
  const Shape& shape_;
  /// By layer, with a row for each sample: what its units give, and later the loss's slope in
  /// their sums.
  std::vector<std::vector<float>> units_;
  std::vector<float> slopes_;
  std::vector<float> policy_;
};

}  // namespace plyscale::learning::net
