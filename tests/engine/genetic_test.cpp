#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/agents/evolution.hpp"
#include "tests/engine/support.hpp"

namespace plyscale {
namespace {

using testing::ElementsAre;
using Node = ReservationTree::Node;

/// A tree of depth 3. The seats alternate, and `?` marks a line that is not added.
///
///     max                      root
///                   0 /                  \ 1
///     min            A                    B
///            0 /   1 |    \ 2        0 /     \ 1
///     max     C      D     ?          E       -2, a finished game
///           0/ \1  0/ \1            0/ \1
///           3   5  4   ?            6   ?
class WorkedTree : public testing::Test {
 protected:
  void add(const std::vector<int>& moves, int value) {
    Line line{.value = value};
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
      line.plies.push_back({moves[ply], ply == 1 && moves[0] == 0 ? 3 : 2, ply != 1});
    }
    leaves.push_back(&tree.add(line));
  }

  void add_all() {
    add({1, 1}, -2);
    add({0, 1, 0}, 4);
    add({1, 0, 0}, 6);
    add({0, 0, 1}, 5);
    add({0, 0, 0}, 3);
  }

  /// The root's, and then those of its moves.
  std::vector<int> values() const {
    std::vector<int> found{tree.root().value};
    for (int move = 0; move < tree.root().moves; ++move) {
      if (const Node* child = tree.root().child(move)) found.push_back(child->value);
    }
    return found;
  }

  std::vector<int> fitness() const {
    std::vector<int> found;
    found.reserve(leaves.size());
    for (const Node* leaf : leaves) found.push_back(ReservationTree::fitness(*leaf));
    return found;
  }

  std::array<Gene, 3> steered(std::array<Gene, 3> genes) const {
    tree.steer(genes);
    return genes;
  }

  ReservationTree tree{1 << 20};
  std::vector<const Node*> leaves;
};

TEST_F(WorkedTree, BacksUpValuesAndCountsTheLevelsThatTheyClimb) {
  add({0, 0, 0}, 3);  // Alone, 3 climbs through C and A to the root.
  EXPECT_THAT(values(), ElementsAre(3, 3));
  EXPECT_THAT(fitness(), ElementsAre(3));

  add({0, 0, 1}, 5);  // C = max(3, 5), so 3 no longer leaves its leaf.
  EXPECT_THAT(values(), ElementsAre(5, 5));
  EXPECT_THAT(fitness(), ElementsAre(0, 3));

  add({0, 1, 0}, 4);  // A = min(5, 4) falls, and takes the root along; 5 stops at C.
  EXPECT_THAT(values(), ElementsAre(4, 4));
  EXPECT_THAT(fitness(), ElementsAre(0, 1, 3));

  add({1, 0, 0}, 6);  // The root = max(4, 6); 4 stops at A.
  EXPECT_THAT(values(), ElementsAre(6, 4, 6));
  EXPECT_THAT(fitness(), ElementsAre(0, 1, 2, 3));

  add({1, 1}, -2);  // B = min(6, -2) is refuted, and the root goes back to 4.
  EXPECT_THAT(values(), ElementsAre(4, 4, -2));
  EXPECT_THAT(fitness(), ElementsAre(0, 1, 3, 1, 1));
}

TEST_F(WorkedTree, SteersGenesPastFinishedMoves) {
  add_all();
  EXPECT_THAT(values(), ElementsAre(4, 4, -2));
  EXPECT_THAT(steered({0, 0, 0}), ElementsAre(0, 1, 1));  // C is finished, and so is D's move 0.
  EXPECT_THAT(steered({1, 1, 1}), ElementsAre(1, 0, 1));  // After B's last move comes its first.
  EXPECT_THAT(steered({4, 5, 7}), ElementsAre(0, 2, 7));  // The last gene is beyond the tree.
}

TEST_F(WorkedTree, IsCompleteWithItsLastLine) {
  add_all();
  add({1, 0, 1}, 0);
  EXPECT_THAT(steered({1, 2, 0}), ElementsAre(0, 2, 0));  // All of B is finished.
  add({0, 1, 1}, 9);
  add({0, 2, 0}, 1);
  EXPECT_FALSE(tree.is_complete());
  add({0, 2, 1}, 7);
  EXPECT_TRUE(tree.is_complete());
  EXPECT_THAT(values(), ElementsAre(5, 5, -2));  // A = min(5, 9, 7).
}

TEST(Breeder, PicksTheFittestOfATenth) {
  // Ten of a hundred, without replacement: the fittest is among them one time in ten, and the nine
  // least fit never win.
  std::vector<int> fitness(100);
  for (int place = 0; place < 100; ++place) fitness[place] = place;
  Breeder breeder;
  Random random(1);
  std::vector<int> wins(100);
  for (int draw = 0; draw < 50'000; ++draw) ++wins[breeder.select(fitness, random)];
  EXPECT_NEAR(wins[99], 5000, 250);
  EXPECT_NEAR(wins[98], 5000 * 90 / 99.0, 250);
  EXPECT_EQ(*std::max_element(wins.begin(), wins.begin() + 9), 0);
}

TEST(Breeder, CrossesAtOnePointAndSwapsTwoGenes) {
  Random random(1);
  std::set<std::vector<Gene>> children;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Gene> a{1, 2, 3};
    std::vector<Gene> b{4, 5, 6};
    Breeder::mate(a, b, random);
    children.insert(a);
    a.insert(a.end(), b.begin(), b.end());
    EXPECT_THAT(a, testing::UnorderedElementsAre(1, 2, 3, 4, 5, 6));
  }
  // 1 5 6 and 1 2 6, each with one of three swaps.
  const std::set<std::vector<Gene>> expected{{5, 1, 6}, {6, 5, 1}, {1, 6, 5},
                                             {2, 1, 6}, {6, 2, 1}, {1, 6, 2}};
  EXPECT_EQ(children, expected);
}

TEST(Genetic, CompletesTicTacToeWithMinimaxsValue) {
  // The game has 255,168 lines, and is a draw.
  const Board board("tictactoe");
  const Decision decision = board.decide("genetic(depth=9,generations=1000000)");
  EXPECT_EQ(decision.nodes, 255'168);
  EXPECT_EQ(decision.value, 0);
  EXPECT_EQ(decision.depth, 9);
  EXPECT_EQ(decision.move, board.decide("minimax(depth=9)").move);
}

TEST(Genetic, WithACompleteTreeIsMinimax) {
  struct Trial {
    const char* game;
    const char* eval;
    int most_plies;
    int depth;
  };
  Random random(1);
  for (const auto& [game, eval, most_plies, deepest] :
       {Trial{"tictactoe", "none", 8, 6}, Trial{"connect4", "lines", 36, 4},
        Trial{"connect4", "playouts", 36, 3}, Trial{"kalah", "material", 40, 5},
        Trial{"mancala", "material", 20, 5}, Trial{"dara", "lines", 80, 2},
        Trial{"dara(cols=4,pieces=4,rows=4)", "saidu", 30, 3}}) {
    const Board board(game);
    for (int trial = 0; trial < 30; ++trial) {
      board.shuffle(most_plies, random);
      const auto common = fmt::format("depth={},eval={}", 1 + random.below(deepest), eval);
      const auto spec =
          fmt::format("genetic({},generations=1e9,population={})", common, 1 + random.below(40));
      const Decision expected = board.decide(fmt::format("minimax({})", common), trial);
      const Decision found = board.decide(spec, trial);
      ASSERT_EQ(found.value, expected.value) << spec << " after " << board.position->record();
      ASSERT_EQ(found.move, expected.move) << spec << " after " << board.position->record();
    }
  }
}

TEST(Genetic, EvaluatesANewLineForEachChromosome) {
  const Board board("connect4");
  EXPECT_EQ(board.decide("genetic(depth=10,generations=0)").nodes, 100);
  EXPECT_EQ(board.decide("genetic(depth=10,generations=3,population=25)").nodes, 100);
  EXPECT_EQ(board.decide("genetic(depth=1,generations=2,population=2)").nodes, 6);
  EXPECT_EQ(board.decide("genetic(depth=10,generations=3)").depth, 0);
}

TEST(Genetic, EndsWhenItsTreeIsFull) {
  const Decision decision = Board("connect4").decide("genetic(depth=20,generations=1e9,tree_mb=1)");
  EXPECT_GT(decision.nodes * 20 * sizeof(Node), 1 << 20);
  EXPECT_LT(decision.nodes * sizeof(Node), 1 << 20);
}

}  // namespace
}  // namespace plyscale
