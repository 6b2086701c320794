#include "engine/learn/net/backpropagation.hpp"

#include <algorithm>

#include <Eigen/Core>

#include "engine/learn/portable_math.hpp"

namespace plyscale::learning::net {
namespace {

using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Map<const Matrix> matrix_of(std::span<const float> weights, const Block& block) {
  return {&weights[block.first], block.rows, block.columns};
}

Eigen::Map<Matrix> matrix_of(std::span<float> weights, const Block& block) {
  return {&weights[block.first], block.rows, block.columns};
}

Eigen::Map<Matrix> table_of(std::vector<float>& values, std::size_t rows, int columns) {
  values.resize(rows * columns);
  return {values.data(), static_cast<Eigen::Index>(rows), columns};
}

void activate(std::span<float> sums) {
  for (float& sum : sums) sum = std::min(std::max(sum, 0.0F), ceiling);
}

}  // namespace

double Backpropagation::run(std::span<const float> weights, std::span<const Sample> batch,
                            std::span<float> gradient) {
  forward(weights, batch);
  const float share = 1 / static_cast<float>(batch.size());
  const std::size_t columns = shape_.dense.back().biases.size();
  double loss = 0;
  for (std::size_t row = 0; row < batch.size(); ++row)
    loss += compare(batch[row], std::span(units_.back()).subspan(row * columns, columns), share);
  backward(weights, batch, gradient);
  return loss * share;
}

void Backpropagation::forward(std::span<const float> weights, std::span<const Sample> batch) {
  units_.resize(shape_.dense.size() + 1);
  const auto rows = matrix_of(weights, shape_.first);
  auto first = table_of(units_.front(), batch.size(), shape_.width);
  for (Eigen::Index row = 0; const Sample& sample : batch) {
    const auto parts = parts_of(sample, layout_);
    const int first_row = shape_.row_of(parts.mover, 0);
    auto sums = first.row(row++);
    sums = rows.row(first_row + shape_.inputs);
    for (const int input : parts.inputs) sums += rows.row(first_row + input);
  }
  for (std::size_t layer = 0; layer < shape_.dense.size(); ++layer) {
    const Shape::Dense& dense = shape_.dense[layer];
    activate(units_[layer]);
    auto sums = table_of(units_[layer + 1], batch.size(), dense.weights.columns);
    sums = matrix_of(weights, dense.biases).replicate(sums.rows(), 1);
    sums.noalias() +=
        table_of(units_[layer], batch.size(), shape_.width) * matrix_of(weights, dense.weights);
  }
}

/// Gives the sample's loss, and turns its logits into `share` of the slopes of that.
double Backpropagation::compare(const Sample& sample, std::span<float> logits, float share) {
  const auto parts = parts_of(sample, layout_);
  double loss = 0;
  for (std::size_t output = 0; output < parts.scores.size(); ++output) {
    const float target = share_of(parts.scores[output]);
    const float logit = logits[output];
    loss += portable_ln(1 + portable_exp(logit)) - target * logit;
    logits[output] = share * (logistic(logit) - target);
  }
  const std::span<float> by_slot = logits.subspan(parts.scores.size());
  policy_.assign(parts.moves(), 0);
  float total = 0;
  for (std::size_t move = 0; move < parts.moves(); ++move) {
    for (const int slot : parts.slots(move)) policy_[move] += by_slot[slot];
    total += parts.probability(move);
  }
  softmax(policy_);
  std::ranges::fill(by_slot, 0.0F);
  for (std::size_t move = 0; move < parts.moves(); ++move) {
    const float target = parts.probability(move);
    if (target > 0) loss -= target * portable_ln(policy_[move]);
    for (const int slot : parts.slots(move))
      by_slot[slot] += share * (total * policy_[move] - target);
  }
  return loss;
}

void Backpropagation::backward(std::span<const float> weights, std::span<const Sample> batch,
                               std::span<float> gradient) {
  for (std::size_t layer = shape_.dense.size(); layer-- > 0;) {
    const Shape::Dense& dense = shape_.dense[layer];
    const auto later = table_of(units_[layer + 1], batch.size(), dense.weights.columns);
    std::vector<float>& units = units_[layer];
    auto of_biases = matrix_of(gradient, dense.biases);
    of_biases.setZero();
    for (const auto& row : later.rowwise()) of_biases += row;
    matrix_of(gradient, dense.weights).noalias() =
        table_of(units, batch.size(), shape_.width).transpose() * later;
    table_of(slopes_, batch.size(), shape_.width).noalias() =
        later * matrix_of(weights, dense.weights).transpose();
    for (std::size_t at = 0; at < units.size(); ++at) {
      const int is_sloped = int{units[at] > 0} & int{units[at] < ceiling};
      units[at] = slopes_[at] * static_cast<float>(is_sloped);
    }
  }
  auto rows = matrix_of(gradient, shape_.first);
  rows.setZero();
  const auto first = table_of(units_.front(), batch.size(), shape_.width);
  for (Eigen::Index row = 0; const Sample& sample : batch) {
    const auto parts = parts_of(sample, layout_);
    const int first_row = shape_.row_of(parts.mover, 0);
    const auto slopes = first.row(row++);
    rows.row(first_row + shape_.inputs) += slopes;
    for (const int input : parts.inputs) rows.row(first_row + input) += slopes;
  }
}

}  // namespace plyscale::learning::net
