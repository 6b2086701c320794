#include "engine/learn/ntuple/network.hpp"

#include "engine/learn/inputs.hpp"
#include "engine/learn/portable_math.hpp"

namespace plyscale::learning::ntuple {

Cursor::Cursor(const Network& network, int mover, int output)
    : blocks_(network.probes.blocks()),
      weights_(&network.weights[network.first_weight(mover, output)]),
      entries_(network.probes),
      held_(blocks_.size()) {}

float Cursor::score_at(std::span<const std::uint8_t> cells) {
  entries_.move_to(cells);
  std::int64_t sum = sum_;
  entries_.take_moved([&](std::size_t block) {
    const Probes::Entries& entries = entries_.of_block(block);
    std::int32_t part = 0;
    for (int lane = 0; lane < Probes::block_size; ++lane)
      part += weights_[blocks_[block].tables[lane] + entries[lane]];
    sum += part - std::exchange(held_[block], part);
  });
  sum_ = sum;
  return logistic(static_cast<float>(sum) / weight_unit);
}

TuplePredictor::TuplePredictor(std::shared_ptr<const Network> network, const Rules& rules)
    : network_(std::move(network)), rules_(rules), seen_(network_->layout) {
  for (int mover = 0; mover < network_->layout.seats; ++mover) {
    for (int output = 0; output < network_->layout.outputs(); ++output)
      cursors_.emplace_back(*network_, mover, output);
  }
}

void TuplePredictor::estimate(const Position& position, std::span<float> scores,
                              const std::stop_token& /*stop*/) {
  position.observe_inputs(seen_);
  set_scores(scores, seen_.mover(), network_->layout,
             [&](int output) { return cursor(seen_.mover(), output).score_at(seen_.cells()); });
}

void TuplePredictor::predict(const Position& position, Prediction& prediction,
                             const std::stop_token& stop) {
  // A move that is worth a tenth less is then about 2.7 times as unlikely.
  constexpr float sharpness = 10;
  if (!lookahead_) lookahead_.emplace(rules_);
  prediction.priors.clear();
  prediction.move_scores.clear();
  int choosers = 0;
  for_each_chooser(position, [&](int seat) {
    lookahead_->rate(position, seat, *this, position.is_joint() ? position.hash() : 0, stop);
    const int count = position.move_count(seat);
    for (int move = 0; move < count; ++move) {
      prediction.move_scores.push_back(lookahead_->scores_after(move)[seat]);
      prediction.priors.push_back(sharpness * prediction.move_scores.back());
    }
    const std::span<float> priors = std::span(prediction.priors).last(count);
    const auto best = lookahead_->scores_after(
        static_cast<int>(std::ranges::max_element(priors) - priors.begin()));
    prediction.scores.assign(best.begin(), best.end());
    softmax(priors);
    ++choosers;
  });
  if (choosers > 1) estimate(position, prediction.scores, stop);
}

void TuplePredictor::forget() {
  for (Cursor& cursor : cursors_) cursor.forget();
}

LoadedModel load(const std::shared_ptr<const Model>& model, const Layout& layout) {
  Probes probes(tuples_in(*model, layout), layout);
  const Array& weights =
      model->array("weights", probes.weights() * layout.movers() * layout.outputs(), 1);
  const auto network =
      std::make_shared<const Network>(Network{layout, std::move(probes), weights.values, model});
  return [network](const Rules& rules) { return std::make_unique<TuplePredictor>(network, rules); };
}

}  // namespace plyscale::learning::ntuple
