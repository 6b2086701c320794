#include "engine/learn/net/network.hpp"

#include <algorithm>
#include <array>

#include <hwy/aligned_allocator.h>

#include "engine/learn/inputs.hpp"
#include "engine/learn/net/kernels.hpp"
#include "engine/learn/net/shape.hpp"
#include "engine/learn/portable_math.hpp"

namespace plyscale::learning::net {
namespace {

/// A table whose rows are laid out as the kernels need them.
class AlignedRows {
 public:
  AlignedRows(int rows, int columns)
      : stride_((columns + row_alignment - 1) / row_alignment * row_alignment),
        values_(hwy::AllocateAligned<std::int16_t>(static_cast<std::size_t>(rows) * stride_)) {
    std::fill_n(values_.get(), static_cast<std::size_t>(rows) * stride_, 0);
  }

  AlignedRows(const Model& model, const Block& block) : AlignedRows(block.rows, block.columns) {
    const Array& array = model.array(block.name, block.rows, block.columns);
    for (std::size_t at = 0; at < array.rows(); ++at)
      std::copy_n(&array.values[at * block.columns], block.columns, row(at));
  }

  int stride() const { return stride_; }
  std::int16_t* row(std::size_t at) const { return values_.get() + at * stride_; }

 private:
  int stride_;
  hwy::AlignedFreeUniquePtr<std::int16_t[]> values_;
};

Shape shape_of(const Model& model, const Layout& layout) {
  const int width = model.array("layer_0").columns;
  const auto depth = static_cast<int>(model.arrays.size() / 2);
  if (width > most_width || depth < 1 || depth > most_depth)
    throw BadInput("the model is damaged: a net cannot have its width or depth");
  return {layout, width, depth};
}

struct Network {
  Network(const Model& model, Layout game_layout)
      : layout(std::move(game_layout)), shape(shape_of(model, layout)), first(model, shape.first) {
    for (const Shape::Dense& dense : shape.dense) {
      const std::int16_t* const biases = tables.emplace_back(model, dense.biases).row(0);
      const AlignedRows& weights = tables.emplace_back(model, dense.weights);
      layers.push_back({weights.row(0), biases, shape.width, weights.stride()});
    }
  }

  Layout layout;
  Shape shape;
  AlignedRows first;
  std::vector<AlignedRows> tables;
  std::vector<DenseLayer> layers;
};

/// In proportion to e to the minus `lag`, which is in units of a sum, and never 0.
std::uint32_t odds_behind(int lag) {
  constexpr int step = sum_unit / 32;
  constexpr int steps = 32 * 16;
  static const std::array<std::uint32_t, steps> table = [] {
    std::array<std::uint32_t, steps> odds{};
    for (int nth = 0; nth < steps; ++nth)
      odds[nth] = static_cast<std::uint32_t>(
          1e9F * portable_exp(static_cast<float>(-nth * step) / sum_unit));
    return odds;
  }();
  return table[std::min<unsigned>(lag / step, steps - 1)];
}

class NetPredictor final : public Predictor {
 public:
  explicit NetPredictor(std::shared_ptr<const Network> network)
      : network_(std::move(network)),
        layout_(network_->layout),
        seen_(layout_),
        shown_(layout_.seats, std::vector<std::uint8_t>(layout_.cells.size())),
        first_sums_(layout_.seats, network_->shape.width),
        sums_(2, std::max(network_->shape.width, network_->layers.back().stride)),
        added_(layout_.cells.size() + 1),
        removed_(added_.size()) {
    const Shape& shape = network_->shape;
    for (int mover = 0; mover < layout_.seats; ++mover) {
      std::copy_n(network_->first.row(shape.row_of(mover, shape.inputs)), shape.width,
                  first_sums_.row(mover));
    }
  }

  void estimate(const Position& position, std::span<float> scores,
                const std::stop_token& /*stop*/) override {
    run(position, layout_.outputs(), scores);
  }

  void predict(const Position& position, Prediction& prediction,
               const std::stop_token& /*stop*/) override {
    prediction.scores.resize(layout_.seats);
    const std::int16_t* const logits =
        run(position, layout_.outputs() + layout_.move_slots, prediction.scores) +
        layout_.outputs();
    prediction.priors.clear();
    for_each_chooser(position, [&](int seat) {
      slots_.resize(position.move_count(seat));
      position.move_slots(seat, seen_, slots_);
      append_priors(logits, prediction.priors);
    });
  }

 private:
  /// Gives the first `columns` of the last layer.
  const std::int16_t* run(const Position& position, int columns, std::span<float> scores) {
    position.observe_inputs(seen_);
    const std::int16_t* before = update_first_layer();
    for (std::size_t nth = 0; const DenseLayer& layer : network_->layers) {
      std::int16_t* const sums = sums_.row(nth % 2);
      apply_layer(layer, before, ++nth < network_->layers.size() ? layer.stride : columns, sums);
      before = sums;
    }
    set_scores(scores, seen_.mover(), layout_,
               [&](int output) { return logistic(static_cast<float>(before[output]) / sum_unit); });
    return before;
  }

  /// The softmax over the moves of `slots_`.
  void append_priors(const std::int16_t* by_slot, std::vector<float>& all) {
    logits_.resize(slots_.size());
    int largest = INT32_MIN;
    for (std::size_t move = 0; move < slots_.size(); ++move) {
      int logit = by_slot[slots_[move][0]];
      for (int part = 1; part < layout_.slots_per_move; ++part)
        logit += by_slot[slots_[move][part]];
      largest = std::max(largest, logits_[move] = logit);
    }
    all.resize(all.size() + slots_.size());
    const std::span<float> priors = std::span(all).last(slots_.size());
    std::uint64_t total = 0;
    for (std::size_t move = 0; move < priors.size(); ++move) {
      const std::uint32_t odds = odds_behind(largest - logits_[move]);
      priors[move] = static_cast<float>(odds);
      total += odds;
    }
    const float share = 1 / static_cast<float>(total);
    for (float& prior : priors) prior *= share;
  }

  const std::int16_t* update_first_layer() {
    const Shape& shape = network_->shape;
    const int mover = seen_.mover();
    const int first_row = shape.row_of(mover, 0);
    std::size_t added = 0, removed = 0;
    const auto note = [&](int cell, int content, auto& rows, std::size_t& count) {
      rows[count] = network_->first.row(first_row + shape.input_of(cell, std::max(content, 1)));
      count += content > 0 ? 1 : 0;
    };
    for_each_change(shown_[mover], seen_.cells(), [&](int cell, int before, int after) {
      note(cell, before, removed_, removed);
      note(cell, after, added_, added);
    });
    update_sums(first_sums_.row(mover), first_sums_.stride(), std::span(added_).first(added),
                std::span(removed_).first(removed));
    return first_sums_.row(mover);
  }

  std::shared_ptr<const Network> network_;
  const Layout& layout_;
  Observation seen_;
  // Each seat has its own first layer's sums, since its view changes least.
  std::vector<std::vector<std::uint8_t>> shown_;
  AlignedRows first_sums_;
  AlignedRows sums_;
  std::vector<const std::int16_t*> added_, removed_;
  std::vector<MoveSlots> slots_;
  std::vector<int> logits_;
};

}  // namespace

LoadedModel load_arrays(const Model& model, const Layout& layout) {
  return [network = std::make_shared<const Network>(model, layout)](const Rules& /*rules*/) {
    return std::make_unique<NetPredictor>(network);
  };
}

}  // namespace plyscale::learning::net
