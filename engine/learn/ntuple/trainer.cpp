#include "engine/learn/ntuple/trainer.hpp"

#include <cmath>

#include "engine/base/huge_pages.hpp"
#include "engine/learn/draws.hpp"
#include "engine/learn/inputs.hpp"
#include "engine/learn/ntuple/network.hpp"
#include "engine/learn/ntuple/novice.hpp"
#include "engine/learn/portable_math.hpp"
#include "engine/learn/returns.hpp"

namespace plyscale::learning::ntuple {
namespace {

/// A weight with a learning rate of its own, by temporal coherence (Beal and Smith 1999): the rate
/// falls once its errors cancel each other.
struct CoherentWeight {
  float value = 0;
  float errors = 0;
  float absolute_errors = 0;

  /// `error` is not 0.
  void learn(float error, float step) {
    errors += error;
    absolute_errors += std::abs(error);
    value += step * error * std::abs(errors) / absolute_errors;
  }
};

std::vector<Tuple> tuples_for(const Layout& layout, const Spec& learner) {
  return choose_tuples(layout, learner.integer("cover"), learner.integer("entries"),
                       Seeds(learner).of_first_weights());
}

/// Every seat plays the move that looks best one ply ahead, or now and then a random one. The
/// weights learn after each game, from its end back to its start.
class TupleTrainer final : public Trainer {
 public:
  TupleTrainer(const Rules& rules, const Spec& learner)
      : Trainer(rules, learner),
        seeds_(learner),
        alpha_(static_cast<float>(learner.real("alpha"))),
        lambda_(static_cast<float>(learner.real("lambda"))),
        epsilon_(static_cast<float>(learner.real("epsilon"))),
        tuples_(tuples_for(layout_, learner)),
        taught_probes_(tuples_, layout_, Probes::Orders::all),
        exact_(memory::zeros_on_huge_pages<CoherentWeight>(taught_probes_.weights() *
                                                           layout_.movers() * layout_.outputs())),
        weights_(memory::zeros_on_huge_pages<std::int16_t>(exact_.size())),
        network_(
            std::make_shared<const Network>(Network{layout_, Probes(tuples_, layout_), weights_})),
        predictor_(network_, rules),
        lookahead_(rules),
        novice_(rules),
        taught_entries_(layout_.seats, ProbeEntries(taught_probes_)),
        taught_(taught_probes_.blocks().size() * Probes::block_size),
        start_(rules.start()),
        position_(rules.clone_on_thread(*start_)),
        seen_(layout_),
        returns_(layout_.seats),
        moves_(start_->ply_width()),
        best_(layout_.seats) {}

 private:
  /// A weight that has learned something.
  struct SavedWeight {
    std::uint32_t place;
    CoherentWeight weight;
  };

  void play_and_learn(const std::stop_token& stop) override {
    Random random(seeds_.of_game(games()));
    position_->assign(*start_);
    returns_.clear();
    movers_.clear();
    cells_.clear();
    const int novice_seat = random.below(3 * layout_.seats);  // In one game of three.
    while (!position_->over() && returns_.plies() < Returns::most_plies)
      play_ply(novice_seat, random, stop);
    returns_.finish(*position_, lambda_);
    const std::size_t cells = layout_.cells.size();
    for (int ply = returns_.plies() - 1; ply >= 0; --ply) {
      for (int output = 0; output < layout_.outputs(); ++output) {
        teach(movers_[ply], output, std::span(cells_).subspan(ply * cells, cells),
              returns_.at(ply, seat_of_output(output, movers_[ply], layout_)));
      }
    }
  }

  void play_ply(int novice_seat, Random& random, const std::stop_token& stop) {
    Position& position = *position_;
    position.observe_inputs(seen_);
    movers_.push_back(seen_.mover());
    cells_.insert(cells_.end(), seen_.cells().begin(), seen_.cells().end());
    draw_moves(position, random, moves_);
    int choosers = 0;
    bool is_greedy = true;
    for_each_chooser(position, [&](int seat) {
      lookahead_.rate(position, seat, predictor_, random.next(), stop);
      const int best = lookahead_.best_move(seat, random);
      std::ranges::copy(lookahead_.scores_after(best), best_.begin());
      if (seat == novice_seat) {
        moves_[seat] = novice_.move(position, seat, random, stop);
      } else if (uniform(random) >= epsilon_) {
        moves_[seat] = best;
      }
      is_greedy = is_greedy && moves_[seat] == best;
      ++choosers;
    });
    position.set_after(position, moves_);
    // Seats that choose at once have no best move, so the ply counts as it was played.
    if (choosers > 1 && !position.over()) predictor_.estimate(position, best_, stop);
    for (int seat = 0; choosers > 1 && position.over() && seat < layout_.seats; ++seat)
      best_[seat] = position.score(seat);
    returns_.add(best_, is_greedy || choosers > 1);
  }

  /// A step down the cross-entropy between the score at `cells` and `target`.
  void teach(int mover, int output, std::span<const std::uint8_t> cells, float target) {
    constexpr float least_error = 1e-4F;
    const float error = target - predictor_.cursor(mover, output).score_at(cells);
    if (std::abs(error) < least_error) return;
    taught_entries_[mover].move_to(cells);
    const auto first = static_cast<std::uint32_t>(network_->first_weight(mover, output));
    std::size_t count = 0;
    for (std::size_t nth = 0; const Probes::Block& block : taught_probes_.blocks()) {
      const Probes::Entries& entries = taught_entries_[mover].of_block(nth++);
      unsigned lanes = block.learns_when_empty;
      for (int lane = 0; lane < Probes::block_size; ++lane)
        lanes |= unsigned{entries[lane] != 0} << lane;
      for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        __builtin_prefetch(&exact_[taught_[count++] = first + block.tables[lane] + entries[lane]]);
      }
    }
    const float step = alpha_ / static_cast<float>(count);
    for (const std::uint32_t place : std::span(taught_).first(count)) {
      exact_[place].learn(error, step);
      weights_[place] = quantised(weight_unit * exact_[place].value);
    }
    predictor_.forget();
  }

  std::vector<Array> arrays() const override {
    return {array_of(tuples_), {"weights", 1, weights_}};
  }

  void save(StateWriter& out) const override {
    std::vector<SavedWeight> saved;
    for (std::uint32_t place = 0; place < exact_.size(); ++place) {
      if (exact_[place].absolute_errors > 0) saved.push_back({place, exact_[place]});
    }
    out.write(saved);
  }

  void load(StateReader& in) override {
    for (const auto& [place, weight] : in.values<SavedWeight>()) {
      StateReader::require(place < exact_.size() && std::isfinite(weight.value));
      exact_[place] = weight;
      weights_[place] = quantised(weight_unit * weight.value);
    }
  }

  Seeds seeds_;
  float alpha_, lambda_, epsilon_;
  std::vector<Tuple> tuples_;
  Probes taught_probes_;
  std::vector<CoherentWeight> exact_;
  std::vector<std::int16_t> weights_;  ///< Those rounded, by which it plays.
  std::shared_ptr<const Network> network_;
  TuplePredictor predictor_;
  Lookahead lookahead_;
  Novice novice_;
  std::vector<ProbeEntries> taught_entries_;  ///< By mover.
  std::vector<std::uint32_t> taught_;

  // Of the game under way.
  std::unique_ptr<Position> start_, position_;
  Observation seen_;
  Returns returns_;
  std::vector<int> movers_;
  std::vector<std::uint8_t> cells_;
  std::vector<int> moves_;
  std::vector<float> best_;
};

Learner::Size size_of(const Layout& layout, const Spec& learner) {
  const auto weights = static_cast<double>(Probes(tuples_for(layout, learner), layout).weights() *
                                           layout.movers() * layout.outputs());
  return {weights * sizeof(std::int16_t),
          weights * (sizeof(CoherentWeight) + sizeof(std::uint32_t))};
}

}  // namespace

Learner learner() {
  std::vector<Parameter> parameters = learner_parameters();
  parameters.insert(
      parameters.end(),
      {Parameter::integer("cover", 0, 256, "the tuples that a cell lies in").by_default("16"),
       Parameter::integer("entries", 4, most_entries, "the largest table of one tuple")
           .by_default("65536"),
       Parameter::real("alpha", 0, 100, "the learning rate, shared among the tuples")
           .by_default("16"),
       Parameter::real("lambda", 0, 1, "the decay of eligibility traces").by_default("0.5"),
       Parameter::real("epsilon", 0, 1, "the share of random moves").by_default("0.1")});
  return {.declaration = {.name = "ntuple",
                          .summary = "an n-tuple network, by temporal-difference self-play",
                          .parameters = parameters},
          .trainer = [](const Rules& rules, const Spec& spec) -> std::unique_ptr<Trainer> {
            return std::make_unique<TupleTrainer>(rules, spec);
          },
          .load = load,
          .size = size_of};
}

}  // namespace plyscale::learning::ntuple
