#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "tests/learn/support.hpp"

namespace plyscale::learning {
namespace {

constexpr std::array both_learners{"ntuple(games=150,entries=256)",
                                   "net(games=150,simulations=4,width=16)"};

/// The wins and draws that the player of `seat` throws away, over all that its opponent can do.
int count_errors(const Position& position, int seat, const Rules& rules, Player& player,
                 Solver& solver) {
  if (position.over()) return 0;
  const auto errors_after = [&](int move) {
    const auto next = rules.clone_position(position);
    next->play(std::array{move, move});
    return count_errors(*next, seat, rules, player, solver);
  };
  if (position.first_mover() == seat) {
    const int move = player.decide(position, {seat, 0, {}}).move;
    return errors_after(move) +
           (solver.secures(position, move, solver.result(position, {}), {}) ? 0 : 1);
  }
  int errors = 0;
  for (int move = 0; move < position.move_count(1 - seat); ++move) errors += errors_after(move);
  return errors;
}

int errors_in_tictactoe(const char* agent) {
  const School school("tictactoe");
  const auto player = school.player(agent);
  const auto solver = school.catalog.make_solver(*school.rules, {});
  return count_errors(*school.rules->start(), 0, *school.rules, *player, *solver) +
         count_errors(*school.rules->start(), 1, *school.rules, *player, *solver);
}

TEST(Training, ReachesPerfectPlayInTicTacToeAgainstEveryOpponent) {
  EXPECT_GT(errors_in_tictactoe("greedy(eval=ntuple(games=1))"), 20);
  EXPECT_EQ(errors_in_tictactoe("greedy(eval=ntuple(games=100000))"), 0);
  EXPECT_GT(errors_in_tictactoe("puct(simulations=10,eval=net(games=1))"), 10);
  EXPECT_EQ(errors_in_tictactoe("puct(simulations=10,eval=net(games=15000))"), 0);
}

TEST(Training, GainsInPuzzlesAndWithChanceAndWithSeatsThatMoveAtOnce) {
  for (const char* game : {"knights-tour.kif", "pig.hrf", "goofspiel.kif", "seven.kif"}) {
    const School school(game);
    const double by_chance = school.score("random", "random", 300);
    for (const char* learner : {"ntuple(games=3000)", "net(games=1000,simulations=16,width=32)"}) {
      EXPECT_GT(school.score(fmt::format("puct(simulations=1,eval={})", learner), "random", 300),
                by_chance + 0.07)
          << game << ' ' << learner;
    }
  }
}

TEST(Training, CountsTheLengthOfEachGameOfASheetFromItsStart) {
  const School school("tictactoe.kif");
  const auto position = school.rules->start();
  for (int game = 0; game < 3000; ++game) {
    position->restart();
    while (!position->over()) ASSERT_NO_THROW(position->set_after(*position, std::array{0, 0}));
  }
}

TEST(Training, GoesOnFromAStoredStateAsIfItHadNeverStopped) {
  for (const char* game : {"connect4", "goofspiel.kif"}) {
    const School school(game);
    for (const char* learner : both_learners) {
      auto trainer = school.trainer(learner);
      for (const int games : {1, 32, 77, 150}) {
        const std::string state = trainer->state();
        trainer = school.trainer(learner);
        trainer->restore(state);
        trainer->train_until(games);
      }
      EXPECT_EQ(trainer->model().hash(), school.model(learner)->hash()) << game << ' ' << learner;
    }
  }
}

TEST(Training, PassesThroughTheModelsOfShorterOnesAndDependsOnItsSeed) {
  const School school("kalah");
  for (const char* name : {"ntuple", "net"}) {
    const auto longer = school.trainer(fmt::format("{}(games=1000)", name));
    longer->train_until(70);
    const auto shorter = school.model(fmt::format("{}(games=70)", name));
    EXPECT_EQ(longer->model().hash(), shorter->hash());
    EXPECT_NE(school.model(fmt::format("{}(games=70,seed=1)", name))->arrays[0].values,
              shorter->arrays[0].values);
  }
}

TEST(Training, RefusesAStateThatIsCutShort) {
  const School school("tictactoe");
  for (const char* learner : both_learners) {
    const auto trainer = school.trainer(learner);
    trainer->train_until(40);
    const std::string state = trainer->state();
    for (std::size_t size = 0; size < state.size(); size += state.size() / 50) {
      EXPECT_THAT(refusal([&] { school.trainer(learner)->restore(state.substr(0, size)); }),
                  HasSubstr("damaged"));
    }
  }
}

TEST(Models, AreRefusedForAnotherGameOrRevisionOrShape) {
  const School school("connect4");
  for (const char* learner : both_learners) {
    const auto refusal_after = [&, sound = school.model(learner)](auto&& change) {
      Model model = *sound;
      change(model);
      return refusal([&] { load_model(std::make_shared<const Model>(model), *school.rules); });
    };
    EXPECT_EQ(refusal_after([](Model&) {}), "(accepted)");
    EXPECT_THAT(refusal_after([](Model& model) { model.game = "hex"; }),
                HasSubstr("learned \"hex\""));
    EXPECT_THAT(refusal_after([](Model& model) { ++model.revision; }), HasSubstr("revision 2"));
    EXPECT_THAT(refusal_after([](Model& model) { ++model.layout; }), HasSubstr("inputs"));
    EXPECT_THAT(refusal_after([](Model& model) { model.arrays.pop_back(); }), HasSubstr("damaged"));
    EXPECT_THAT(refusal_after([](Model& model) { model.arrays[1].values.pop_back(); }),
                HasSubstr("damaged"));
  }
}

TEST(Models, ServeEverySearchThatTakesAnEvaluation) {
  const School school("connect4(rows=5,cols=5)");
  const auto with_model = [](const char* search) {
    return fmt::format("{},eval=ntuple(games=5000,entries=4096))", search);
  };
  for (const char* search :
       {"minimax(depth=2", "alphabeta(depth=2", "genetic(depth=2,generations=3"}) {
    EXPECT_GT(school.score(with_model(search), fmt::format("{},eval=none)", search), 100), 0.7)
        << search;
  }
  const auto minimax = school.player(with_model("minimax(depth=3"));
  const auto alphabeta = school.player(with_model("alphabeta(depth=3,threads=2"));
  for_each_random_position(*school.rules, 5, [&](const Position& position) {
    const Decision plain = minimax->decide(position, {position.first_mover(), 1, {}});
    const Decision pruned = alphabeta->decide(position, {position.first_mover(), 1, {}});
    EXPECT_EQ(pruned.move, plain.move);
    EXPECT_EQ(pruned.value, plain.value);
  });
}

// A stored model is known by its learner's spec, so a change here must raise a revision.
TEST(Models, AndTheirPlayArePinnedInEveryKindOfGame) {
  std::vector<std::uint32_t> found;
  for (const std::string& game : every_kind_of_game) {
    const School school(game);
    std::uint64_t hash = 0;
    for (const char* learner : {"ntuple(games=20)", "net(games=100,simulations=4,width=8)"}) {
      const Spec agent = school.trained(fmt::format("puct(simulations=9,eval={})", learner));
      const Setting setting = school.setting();
      Seating seating(school.catalog, setting, std::vector(school.rules->seats(), agent));
      hash = derive(
          derive(hash, seating.play(0).trace),
          hash_text(school.catalog.models().hash_of(school.game.text(), *learner_of(agent))));
    }
    found.push_back(static_cast<std::uint32_t>(hash));
  }
  const std::vector<std::uint32_t> pinned{
      0xe6e87c05, 0x289944fd, 0x980ebdb9, 0x089594f2, 0xa1d6e1f7, 0xb45557bd,
      0xd5c47aeb, 0x3e9667c0, 0xff5b8ef9, 0xa2ca4f13, 0xf14c191f, 0xa8786314,
      0x568cff44, 0x6572656b, 0xfb16d405, 0xc9428884, 0x0cb09583, 0xc804ad5f};
  EXPECT_EQ(found, pinned) << fmt::format("{{{:#010x}}}", fmt::join(found, ", "));
  for (const Learner& learner : learners()) EXPECT_EQ(learner.declaration.revision, 1);
}

}  // namespace
}  // namespace plyscale::learning
