#include "engine/learn/net/trainer.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "engine/learn/net/backpropagation.hpp"
#include "engine/learn/net/network.hpp"
#include "engine/learn/net/optimiser.hpp"
#include "engine/learn/net/replay_buffer.hpp"
#include "engine/learn/net/self_play.hpp"

namespace plyscale::learning::net {
namespace {

constexpr int batch_size = 256;

/// Rounds grow with the training, in which each of them changes less.
std::int64_t end_of_round_from(std::int64_t first) {
  constexpr std::int64_t shortest = 32, longest = 4096;
  return first + std::clamp<std::int64_t>(first / 64, shortest, longest);
}

Shape shape_for(const Layout& layout, const Spec& learner) {
  return {layout, learner.integer("width"), learner.integer("depth")};
}

/// It takes in the games in their order, and learns as they come. A round is played by the model
/// from the start of the round before it, so that self-play need never wait for the learning.
class NetTrainer final : public Trainer {
 public:
  NetTrainer(const Rules& rules, const Spec& learner)
      : Trainer(rules, learner),
        seeds_(learner),
        reuse_(learner.integer("reuse")),
        shape_(shape_for(layout_, learner)),
        optimiser_(shape_, static_cast<float>(learner.real("rate")), seeds_.of_first_weights()),
        buffer_(layout_, shape_),
        backpropagation_(layout_, shape_),
        batch_(batch_size),
        gradient_(shape_.weights) {
    rounds_[0] = {0, end_of_round_from(0), model()};
    open_next_round();
  }

  std::vector<Round> open_rounds(std::int64_t from) const override {
    std::vector<Round> open;
    for (const Round& round : rounds_) {
      if (round.end > from) open.push_back(round);
    }
    return open;
  }

 private:
  void play_and_learn(const std::stop_token& stop) override {
    if (!self_play_) self_play_.emplace(rules_, learner_, rounds_[0].player);
    learn(self_play_->play(games(), stop));
  }

  void learn(Episode&& episode) override {
    Random random(~seeds_.of_game(games()));
    const auto steps_due = [&] { return buffer_.added() * reuse_ / std::ssize(batch_); };
    const std::int64_t done = steps_due();
    for (Sample& sample : episode) buffer_.add(std::move(sample));
    for (std::int64_t step = done; step < steps_due(); ++step) {
      for (Sample& sample : batch_) buffer_.draw(random, sample);
      backpropagation_.run(optimiser_.weights(), batch_, gradient_);
      optimiser_.step(gradient_);
    }
    if (games() + 1 < rounds_[0].end) return;
    rounds_[0] = std::move(rounds_[1]);
    open_next_round();
    self_play_.reset();
  }

  void open_next_round() {
    rounds_[1] = {rounds_[0].end, end_of_round_from(rounds_[0].end), model()};
  }

  std::vector<Array> arrays() const override { return optimiser_.arrays(); }

  void save(StateWriter& out) const override {
    optimiser_.save(out);
    buffer_.save(out);
    for (const Round& round : rounds_) {
      for (const Array& array : round.player.arrays) out.write(array.values);
    }
  }

  void load(StateReader& in) override {
    optimiser_.load(in);
    buffer_.load(in);
    StateReader::require(games() <= INT32_MAX);
    std::int64_t first = 0;
    while (end_of_round_from(first) <= games()) first = end_of_round_from(first);
    for (Round& round : rounds_) {
      round.first = first;
      first = round.end = end_of_round_from(first);
      for (Array& array : round.player.arrays) in.replace(array.values);
    }
  }

  Seeds seeds_;
  int reuse_;
  Shape shape_;
  Optimiser optimiser_;
  ReplayBuffer buffer_;
  Backpropagation backpropagation_;
  std::vector<Sample> batch_;
  std::vector<float> gradient_;
  std::array<Round, 2> rounds_;  ///< That of the next game, and the one after.
  std::optional<SelfPlay> self_play_;
};

std::vector<Episode> play_round(const Rules& rules, const Spec& learner, const Round& round,
                                const std::stop_token& stop) {
  SelfPlay self_play(rules, learner, round.player);
  std::vector<Episode> episodes;
  episodes.reserve(round.end - round.first);
  for (std::int64_t game = round.first; game < round.end; ++game)
    episodes.push_back(self_play.play(game, stop));
  return episodes;
}

Learner::Size size_of(const Layout& layout, const Spec& learner) {
  constexpr double bytes_per_weight = 5 * sizeof(float) + 2 * sizeof(std::int16_t);
  constexpr double bytes_per_word = 2 * sizeof(std::uint16_t);  // Each sample has a vector.
  const auto weights = static_cast<double>(shape_for(layout, learner).weights);
  return {weights * sizeof(std::int16_t),
          weights * bytes_per_weight + ReplayBuffer::most_words * bytes_per_word};
}

}  // namespace

Learner learner() {
  std::vector<Parameter> parameters = learner_parameters();
  parameters.insert(
      parameters.end(),
      {Parameter::integer("width", 1, most_width, "the units in each layer").by_default("128"),
       Parameter::integer("depth", 1, most_depth, "the hidden layers").by_default("2"),
       Parameter::integer("simulations", 2, 10'000, "per move of self-play").by_default("64"),
       Parameter::integer("reuse", 1, 64, "how often it learns from a position").by_default("3"),
       Parameter::real("rate", 0, Decimal(1) / 10, "the learning rate at first")
           .by_default("0.003"),
       Parameter::real("lambda", 0, 1, "how far back a game's result counts").by_default("0.7")});
  return {.declaration = {.name = "net",
                          .summary = "a policy and value network, by search-guided self-play",
                          .parameters = parameters},
          .trainer = [](const Rules& rules, const Spec& spec) -> std::unique_ptr<Trainer> {
            return std::make_unique<NetTrainer>(rules, spec);
          },
          .load = [](const std::shared_ptr<const Model>& model,
                     const Layout& layout) { return load_arrays(*model, layout); },
          .self_play = play_round,
          .size = size_of};
}

}  // namespace plyscale::learning::net
