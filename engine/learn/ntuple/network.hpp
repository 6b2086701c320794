// An n-tuple network at work. Its value is the logistic function of the sum of its probes' weights.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/learn/learner.hpp"
#include "engine/learn/lookahead.hpp"
#include "engine/learn/ntuple/probes.hpp"

namespace plyscale::learning::ntuple {

inline constexpr float weight_unit = 4096;  ///< A stored weight of this much is 1.

struct Network {
  Layout layout;
  Probes probes;
  std::span<const std::int16_t> weights;  ///< By mover, output, table and entry.
  std::shared_ptr<const Model> model;     ///< Which holds those, unless a trainer does.

  std::size_t first_weight(int mover, int output) const {
    return (mover % layout.movers() * layout.outputs() + output) * probes.weights();
  }
};

/// The sum for one mover and output. It looks again only at the blocks whose cells have changed.
class Cursor {
 public:
  Cursor(const Network& network, int mover, int output);

  float score_at(std::span<const std::uint8_t> cells);

  /// Says that some weight has changed.
  void forget() { entries_.forget(); }

 private:
  std::span<const Probes::Block> blocks_;
  const std::int16_t* weights_;
  ProbeEntries entries_;
  std::vector<std::int32_t> held_;  ///< By block: its part of the sum.
  std::int64_t sum_ = 0;
};

/// It has no policy, so its priors come from the values one ply ahead.
class TuplePredictor final : public Predictor {
 public:
  /// `rules` must outlive it.
  TuplePredictor(std::shared_ptr<const Network> network, const Rules& rules);

  void estimate(const Position& position, std::span<float> scores,
                const std::stop_token& stop) override;
  void predict(const Position& position, Prediction& prediction,
               const std::stop_token& stop) override;

  Cursor& cursor(int mover, int output) {
    return cursors_[mover * network_->layout.outputs() + output];
  }
  void forget();

 private:
  std::shared_ptr<const Network> network_;
  const Rules& rules_;
  Observation seen_;
  std::vector<Cursor> cursors_;  ///< Each seat has its own, since its view changes least.
  std::optional<Lookahead> lookahead_;
};

LoadedModel load(const std::shared_ptr<const Model>& model, const Layout& layout);

}  // namespace plyscale::learning::ntuple
