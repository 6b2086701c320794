#pragma once

#include "engine/error.hpp"
#include "engine/game.hpp"
#include "engine/spec/spec.hpp"

namespace plyscale {

/// A win `n` plies away is reported as `win_value - n`. Estimates stay within half of it.
inline constexpr int win_value = 1'000'000;

constexpr bool is_decided(int value) { return value > win_value / 2 || value < -win_value / 2; }

/// Inside a search a win gains for the depth that is left, which does not depend on the path to it.
/// This turns such a value, at the root of a search of `depth`, into the one that is reported.
constexpr int reported(int value, int depth) {
  if (!is_decided(value)) return value;
  return value > 0 ? value - depth : value + depth;
}

/// The `eval` of an agent for two-seat games. One seat's value is the negative of the other's.
template <Game G>
class Evaluation {
 public:
  using State = typename G::State;

  Evaluation(const G& game, const Spec& agent) : game_(game), kind_(kind_of(agent)) {
    if (game.seats() != 2) throw BadInput("{} needs a game of two seats", agent.name());
  }

  /// The value of a finished game, found with `depth` plies of the search left.
  int result(const State& state, int seat, int depth) const {
    const float score = game_.score(state, seat);
    if (score == 0.5F) return 0;
    return score > 0.5F ? win_value + depth : -win_value - depth;
  }

  /// The value of an unfinished game.
  int estimate(const State& state, int seat) const {
    if constexpr (HasLines<G>) {
      if (kind_ == Kind::lines) return seat == 0 ? game_.lines(state) : -game_.lines(state);
    }
    if constexpr (HasPoints<G>) {
      if (kind_ == Kind::material) return game_.points(state, seat) - game_.points(state, 1 - seat);
    }
    return 0;
  }

 private:
  enum class Kind { none, material, lines };

  static Kind kind_of(const Spec& agent) {
    const std::string_view usual = HasLines<G> ? "lines" : (HasPoints<G> ? "material" : "none");
    const std::string_view name = agent.has("eval") ? agent.word("eval") : usual;
    if (name == "none") return Kind::none;
    if (name == "lines" && HasLines<G>) return Kind::lines;
    if (name == "material" && HasPoints<G>) return Kind::material;
    throw BadInput("the game has no eval={}; use eval={}", name, usual);
  }

  const G& game_;
  Kind kind_;
};

}  // namespace plyscale
