// A game's short cuts must play the random games that its list of moves would.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "engine/games/breakthrough/breakthrough.hpp"
#include "engine/games/connect4/connect4.hpp"
#include "engine/games/dara/dara.hpp"
#include "engine/games/hex/hex.hpp"
#include "engine/games/othello/othello.hpp"
#include "engine/games/sowing/sowing.hpp"
#include "tests/engine/support.hpp"

namespace plyscale {
namespace {

/// Up to `plies` random plies, drawn from the list of moves.
template <Game G>
typename G::State walk(const G& game, typename G::State state, int plies, Dice& dice) {
  for (; plies > 0 && !game.over(state); --plies) {
    const auto moves = game.moves(state);
    state = game.after(state, moves[dice.below(moves.size())]);
  }
  return state;
}

template <Game G>
typename G::State unfinished_state(const G& game, int most_plies, Dice& dice) {
  while (true) {
    const auto state = walk(game, game.start(), dice.below(most_plies), dice);
    if (!game.over(state)) return state;
  }
}

SowingRules random_sowing_rules(Dice& dice) {
  return {1 + dice.below(8), 1 + dice.below(12), static_cast<SowingRules::Capture>(dice.below(3)),
          dice.below(2) == 1};
}

/// Runs on one instruction set, whatever better ones the CPU has.
class Vectors : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  template <Game G>
  void expect_the_scalar_games(const G& game, int most_plies) {
    const auto state = unfinished_state(game, most_plies, dice_);
    // A batch of one shows each game's result, which a sum might hide.
    for (const int count :
         {1, 1, 1, 2 + dice_.below(30), dice_.below(8) == 0 ? Playouts::most : 3}) {
      const Playouts batch{dice_.state(), dice_.below(1000), count};
      ASSERT_EQ(searches::net_wins_in_lanes(game, state, batch),
                net_wins_one_by_one(game, state, batch))
          << count;
    }
    std::vector<typename G::State> starts(1 + dice_.below(40));
    for (auto& start : starts) start = unfinished_state(game, most_plies, dice_);
    const Playouts batch{dice_.state(), dice_.below(1000), length_of(starts)};
    std::vector<std::int8_t> results(starts.size()), expected(starts.size());
    game.play_in_lanes(starts, batch, results);
    searches::play_one_by_one(game, starts, batch, expected);
    ASSERT_EQ(results, expected);
  }

  Dice dice_{1};
};

TEST_P(Vectors, PlayTheScalarGamesOfConnect4) {
  for (int trial = 0; trial < 100; ++trial) {
    expect_the_scalar_games(UsualConnect4(), 42);
    const int rows = 4 + dice_.below(6);
    const int cols = std::min(4 + dice_.below(6), 64 / (rows + 1));
    expect_the_scalar_games(SmallConnect4({rows, cols}), rows * cols);
  }
}

TEST_P(Vectors, PlayTheScalarGamesOfKalah) {
  for (int trial = 0; trial < 200; ++trial) {
    expect_the_scalar_games(Kalah(random_sowing_rules(dice_)), 60);
  }
}

TEST_P(Vectors, PlayTheScalarGamesOfOthelloBreakthroughAndHex) {
  for (int trial = 0; trial < 12; ++trial) {
    const int side = 4 + 2 * (trial % 3);
    expect_the_scalar_games(classics::othello::SmallOthello(side), side * side);
    const int rows = 5 + dice_.below(4);
    expect_the_scalar_games(classics::breakthrough::SmallBreakthrough(rows, 2 + dice_.below(7)),
                            50);
    expect_the_scalar_games(classics::hex::SmallHex(2 + trial % 6, trial % 2 == 1), 30);
    expect_the_scalar_games(classics::hex::UsualHex(8 + trial % 4, trial % 3 == 1), 100);
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Vectors, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& info) { return hwy::TargetName(info.param); });

template <Game G>
void expect_the_listed_games() {
  Dice dice(2);
  for (int trial = 0; trial < 60; ++trial) {
    const G game(random_sowing_rules(dice));
    for (int i = 0; i < 20; ++i) {
      const auto state = unfinished_state(game, 30, dice);
      Dice same = dice;
      ASSERT_EQ(game.score(game.playout(state, same), 0),
                game.score(walk(game, state, 1'000'000, dice), 0));
    }
  }
}

TEST(Playout, OfASowingGameEndsAsTheListedMovesDo) {
  expect_the_listed_games<Kalah>();
  expect_the_listed_games<Mancala>();
}

TEST(Playout, OfConnect4MeetsKnownFrequencies) {
  const UsualConnect4 game;
  constexpr int batches = 1000;
  int net = 0;
  for (int i = 0; i < batches; ++i) {
    net += game.net_wins(game.start(), {0, i * Playouts::most, Playouts::most});
  }
  // Sampled by an independent implementation.
  EXPECT_NEAR(net / double{batches * Playouts::most}, 0.556 - 0.441, 0.01);
}

template <class Bits>
void expect_uniform_moves(const DaraRules& rules) {
  constexpr int draws_per_move = 40;
  const Dara<Bits> game(rules);
  const auto name = [&](DaraMove move) {
    std::string text;
    game.write(move, text);
    return text;
  };
  Dice dice(3);
  for (int trial = 0; trial < 8; ++trial) {
    const auto state = unfinished_state(game, 5 * rules.pieces, dice);
    const auto moves = game.moves(state);
    std::map<std::string, int> times;
    for (int i = 0; i < moves.size(); ++i) times[name(moves[i])] = 0;
    for (int i = 0; i < draws_per_move * moves.size(); ++i)
      ++times[name(game.random_move(state, dice))];
    ASSERT_EQ(times.size(), moves.size());
    for (const auto& [move, count] : times) {
      ASSERT_NEAR(count, draws_per_move, 5 * std::sqrt(draws_per_move)) << move;
    }
  }
}

TEST(RandomMove, OfDaraIsUniformOverTheListedMoves) {
  expect_uniform_moves<Bits64>({});
  expect_uniform_moves<Bits64>({.drop_threes = false});
  expect_uniform_moves<Bits128>({.rows = 9, .cols = 9, .pieces = 24});
  expect_uniform_moves<Bits384>({.rows = 12, .cols = 19, .pieces = 30});
}

TEST(RandomPlies, AreTheSameWithAndWithoutTheGamesType) {
  for (const char* game : {"tictactoe", "connect4", "kalah", "dara"}) {
    const Board typed(game);
    const Board erased(game);
    for (const int plies : {3, 1000}) {
      std::array<Random, 2> random{Random(plies), Random(plies)};
      std::array<std::array<int, 2>, 2> moves_made{};
      typed.position->play_uniformly(plies, random[0], moves_made[0]);
      erased.position->Position::play_uniformly(plies, random[1], moves_made[1]);
      EXPECT_EQ(typed.position->record(), erased.position->record());
      EXPECT_EQ(typed.position->over(), erased.position->over());
      EXPECT_EQ(typed.position->move_count(0), erased.position->move_count(0));
      EXPECT_EQ(typed.position->move_count(1), erased.position->move_count(1));
      EXPECT_EQ(moves_made[0], moves_made[1]);
      EXPECT_EQ(random[0].next(), random[1].next());
    }
  }
}

}  // namespace
}  // namespace plyscale
