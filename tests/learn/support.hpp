#pragma once

#include <fstream>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/core/match.hpp"
#include "engine/learn/evaluations.hpp"
#include "tests/engine/support.hpp"

namespace plyscale::learning {

using testing::HasSubstr;

/// Three seats add 1 or 2 to a count in turn. Whoever brings it to 7 wins.
inline constexpr const char* count_to_seven = R"(
  (role a) (role b) (role c) (after a b) (after b c) (after c a) (init (at 0)) (init (control a))
  (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6) (succ 6 7)
  (<= (step ?x ?y) (succ ?x ?y))
  (<= (step ?x ?z) (succ ?x ?y) (succ ?y ?z))
  (<= (legal ?p (go ?y)) (true (control ?p)) (true (at ?x)) (step ?x ?y))
  (<= (legal ?p noop) (role ?p) (not (true (control ?p))))
  (<= (next (at ?y)) (does ?p (go ?y)))
  (<= (next (control ?q)) (true (control ?p)) (after ?p ?q))
  (<= terminal (true (at 7)))
  (<= (won ?p) (after ?p ?q) (true (control ?q)))
  (<= (goal ?p 100) (won ?p))
  (<= (goal ?p 0) (role ?p) (not (won ?p))))";

/// A game, with models of its own. A sheet is `seven.kif`, or one of jobs/gdl.
struct School {
  explicit School(std::string_view text)
      : catalog(with_own_models(plyscale::catalog())),
        game(game_named(text)),
        rules(catalog.make_rules(game)) {}

  std::unique_ptr<Trainer> trainer(std::string_view learner) const {
    const Spec spec = learner_spec(learner);
    return find_learner(spec.name())->trainer(*rules, spec);
  }

  std::shared_ptr<const Model> model(std::string_view learner) const {
    const auto training = trainer(learner);
    training->train_until(learner_spec(learner).count("games"));
    return std::make_shared<const Model>(training->model());
  }

  Spec trained(std::string_view text) const {
    Spec agent = catalog.agent(text);
    train_for(agent, *rules, catalog);
    return agent;
  }

  std::unique_ptr<Player> player(std::string_view agent) const {
    return catalog.make_player(trained(agent), *rules);
  }

  Setting setting(int opening_plies = 0) const {
    return {game, rules, std::make_shared<Opening>(Opening::random(*rules, opening_plies)), 1};
  }

  /// The mean score of `agent`, which takes each seat in turn against copies of `rival`.
  double score(std::string_view agent, std::string_view rival, int matches,
               int opening_plies = 0) const {
    const Setting played = setting(opening_plies);
    double total = 0;
    for (int seat = 0; seat < rules->seats(); ++seat) {
      std::vector<Spec> agents(rules->seats(), trained(rival));
      agents[seat] = trained(agent);
      Seating seating(catalog, played, agents);
      for (int index = 0; index < matches; ++index) total += seating.play(index).seats[seat].score;
    }
    return total / matches / rules->seats();
  }

  Catalog catalog;
  Spec game;
  std::shared_ptr<const Rules> rules;

 private:
  Spec game_named(std::string_view text) const {
    Warnings ignored;
    const bool is_sheet = text.find('.') != std::string_view::npos;
    return catalog.game(is_sheet ? fmt::format("gdl(file={})", text) : std::string(text), ignored,
                        [](const std::string& name) -> std::string {
                          if (name == "seven.kif") return count_to_seven;
                          std::ifstream file(PLYSCALE_SOURCE "/jobs/gdl/" + name);
                          return {std::istreambuf_iterator<char>(file), {}};
                        });
  }
};

inline const std::vector<std::string> every_kind_of_game{"tictactoe",
                                                         "connect4",
                                                         "connect4(cols=9,rows=8)",
                                                         "kalah",
                                                         "mancala",
                                                         "dara(quiet=10)",
                                                         "othello(size=6)",
                                                         "othello(size=10)",
                                                         "hex(size=5,swap=true)",
                                                         "hex(size=12)",
                                                         "breakthrough(cols=5,rows=6)",
                                                         "go(size=5)",
                                                         "chess",
                                                         "tictactoe.kif",
                                                         "goofspiel.kif",
                                                         "knights-tour.kif",
                                                         "pig.hrf",
                                                         "seven.kif"};

/// Calls `visit` at each unfinished position of some random games, up to a ply.
void for_each_random_position(const Rules& rules, int games, auto&& visit) {
  constexpr int most_plies = 60;
  Random random(1);
  const auto position = rules.start();
  for (int game = 0; game < games; ++game, position->restart()) {
    do visit(*position);
    while (position->plies() < most_plies &&
           play_randomly(*position, position->plies() + 1, random));
  }
}

}  // namespace plyscale::learning
