// The ways of learning a game from its rules, and a training under way.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/predictor.hpp"
#include "engine/learn/model.hpp"
#include "engine/learn/state.hpp"

namespace plyscale::learning {

/// What one position of self-play teaches, in the learner's own code.
using Sample = std::vector<std::uint16_t>;
using Episode = std::vector<Sample>;  ///< One game.

/// Games of self-play that one model plays, and that can therefore be played anywhere.
struct Round {
  std::int64_t first = 0;
  std::int64_t end = 0;
  Model player;

  static constexpr std::tuple sent{&Round::first, &Round::end, &Round::player};
};

/// One training, game by game. Nothing in it depends on the learner's `games`, so every model on
/// the way is that of a shorter training. After Stopped it is as it was before the game.
class Trainer {
 public:
  virtual ~Trainer() = default;

  std::int64_t games() const { return games_; }

  /// Plays the next game, and learns from it.
  void train(const std::stop_token& stop) {
    play_and_learn(stop);
    ++games_;
  }

  /// Goes on until it has `games`, or until `stop`. Tells whether it got there.
  bool train_until(std::int64_t games, const std::stop_token& stop = {});

  /// Of a learner that has `self_play`: the rounds that can be played now and that end after game
  /// `from`, and the means of taking in the next game of those.
  virtual std::vector<Round> open_rounds(std::int64_t /*from*/) const { return {}; }
  void train(Episode episode) {
    learn(std::move(episode));
    ++games_;
  }

  Model model() const;

  /// A new trainer that is given this goes on exactly as this one would.
  std::string state() const;
  void restore(std::string_view state);

 protected:
  /// `rules` must outlive it. Throws BadInput if the game shows a learner nothing.
  Trainer(const Rules& rules, const Spec& learner);

  virtual void play_and_learn(const std::stop_token& stop) = 0;
  virtual void learn(Episode&& /*episode*/) {}
  virtual std::vector<Array> arrays() const = 0;
  virtual void save(StateWriter& out) const = 0;
  virtual void load(StateReader& in) = 0;

  const Rules& rules_;
  const Spec learner_;
  const Layout layout_;

 private:
  std::int64_t games_ = 0;
};

/// A model that is ready to play. Threads may share it; each makes a predictor of its own.
using LoadedModel = std::function<std::unique_ptr<Predictor>(const Rules&)>;

struct Learner {
  Declaration declaration;
  std::unique_ptr<Trainer> (*trainer)(const Rules& rules, const Spec& learner);
  /// Throws BadInput if the arrays do not fit.
  LoadedModel (*load)(const std::shared_ptr<const Model>& model, const Layout& layout);
  /// Plays the games of `round`. Null if each game needs all that the last one taught.
  std::vector<Episode> (*self_play)(const Rules& rules, const Spec& learner, const Round& round,
                                    const std::stop_token& stop) = nullptr;
  /// The bytes of a model, and at most those of its trainer.
  struct Size {
    double model = 0;
    double trainer = 0;
  };
  Size (*size)(const Layout& layout, const Spec& learner);
};

std::span<const Learner> learners();

/// Null unless a learner has that name.
const Learner* find_learner(std::string_view name);

/// `games` and `seed`, which every learner has.
std::vector<Parameter> learner_parameters();

/// All the chance in a training.
class Seeds {
 public:
  explicit Seeds(const Spec& learner)
      : seed_(derive(hash_text(learner.name()), learner.count("seed"))) {}

  std::uint64_t of_first_weights() const { return seed_; }
  std::uint64_t of_game(std::int64_t game) const { return derive(seed_, game); }

 private:
  std::uint64_t seed_;
};

/// Reads a learner's spec. Throws BadInput.
Spec learner_spec(std::string_view text);

/// Throws BadInput if the model is for another game or revision, or is damaged.
LoadedModel load_model(const std::shared_ptr<const Model>& model, const Rules& rules);

}  // namespace plyscale::learning
