// The properties that every game has, on random games with random parameters.
#include <algorithm>
#include <functional>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "engine/agents/agents.hpp"
#include "engine/games/connect4/connect4.hpp"
#include "engine/games/dara/dara.hpp"
#include "engine/games/sowing/sowing.hpp"
#include "engine/games/tictactoe/tictactoe.hpp"
#include "tests/engine/support.hpp"

namespace plyscale {
namespace {

using testing::HasSubstr;

int between(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

/// A game, the pieces that it must always account for, and a bound on its length.
template <Game G>
struct Specimen {
  G game;
  int pieces;
  int most_plies;
  /// The pieces on the board, in hand and taken, given the notation of the game so far.
  std::function<int(const typename G::State&, int plies, const std::string& record)> count_pieces;
};

template <Game G>
void check_a_random_game(const Specimen<G>& specimen) {
  const G& game = specimen.game;
  Random random(*rc::gen::arbitrary<std::uint64_t>());
  auto state = game.start();
  std::string record;
  for (int plies = 0;; ++plies) {
    RC_ASSERT(specimen.count_pieces(state, plies, record) == specimen.pieces);
    const auto moves = game.moves(state);
    RC_ASSERT(game.over(state) == (moves.size() == 0));
    if (game.over(state)) break;
    RC_ASSERT(plies < specimen.most_plies);
    const auto move = moves[random.below(moves.size())];
    game.write(move, record);
    record += ' ';
    const auto next = game.after(state, move);
    RC_ASSERT(game.hash(next) != game.hash(state));
    state = next;
  }
  RC_ASSERT(game.score(state, 0) + game.score(state, 1) == 1);

  PositionOf<G> reread(game);
  play_line(reread, record);
  RC_ASSERT(reread.hash() == game.hash(state));
  RC_ASSERT(reread.record() + ' ' == record);
}

template <class Make>
void check_games(Make make) {
  EXPECT_TRUE(rc::check([&] { check_a_random_game(make()); }));
}

TEST(EveryGame, TicTacToe) {
  check_games([] {
    return Specimen<TicTacToe>{{}, 9, 9, [](const auto& state, int plies, const auto&) {
                                 return std::popcount(state.marks[0] ^ state.marks[1]) + 9 - plies;
                               }};
  });
}

template <class Board>
Specimen<Connect4<Board>> connect4(Board board) {
  const int cells = board.rows * board.cols;
  return {Connect4<Board>(board), cells, cells, [=](const auto& state, int plies, const auto&) {
            return count(state.own) + count(state.taken & ~state.own) + cells - plies;
          }};
}

TEST(EveryGame, Connect4) {
  check_games([] { return connect4(UsualConnect4Board()); });
  check_games([] { return connect4(Connect4Board<Bits64>(between(4, 7), between(4, 8))); });
  check_games([] { return connect4(Connect4Board<Bits128>(between(4, 9), between(4, 9))); });
}

template <class G>
Specimen<G> sowing() {
  const SowingRules rules{between(1, 8), between(1, 12),
                          static_cast<SowingRules::Capture>(between(0, 2)), between(0, 1) == 1};
  const int stones = 2 * rules.pits * rules.stones;
  // A ply that banks no stone moves one nearer to its store.
  return {G(rules), stones, stones * stones * rules.pits, [](const auto& state, int, const auto&) {
            return G::sum(state.own) + G::sum(state.other) + state.stores[0] + state.stores[1];
          }};
}

TEST(EveryGame, Kalah) { check_games(sowing<Kalah>); }
TEST(EveryGame, Mancala) { check_games(sowing<Mancala>); }

template <class Bits>
Specimen<Dara<Bits>> dara(int rows, int cols) {
  const int pieces = between(3, std::min(30, (rows * cols - 1) / 2));
  const DaraRules rules{rows, cols, pieces, between(0, 1) == 1, between(1, 12)};
  return {Dara<Bits>(rules), 2 * pieces, 2 * pieces * (1 + rules.quiet),
          [](const auto& state, int, const std::string& record) {
            const auto captured = static_cast<int>(std::ranges::count(record, 'x'));
            return count(state.own ^ state.other) + state.in_hand + captured;
          }};
}

TEST(EveryGame, Dara) {
  check_games([] { return dara<Bits64>(between(4, 8), between(4, 7)); });
  check_games([] { return dara<Bits128>(between(4, 10), between(4, 11)); });
  check_games([] { return dara<Bits384>(between(4, 19), between(4, 19)); });
}

TEST(Dara, ListsMovesByOriginThenTargetThenVictim) {
  const Board board("dara(cols=4,pieces=3,rows=4)", "a1 a4 b1 c4 c2 d3");
  std::string listed;
  for (int move = 0; move < board.position->move_count(0); ++move) {
    listed += board.position->notation(0, move) + ' ';
  }
  EXPECT_EQ(listed, "a1-a2 b1-c1 b1-b2 c2-c1xd3 c2-c1xa4 c2-c1xc4 c2-b2 c2-d2 c2-c3 ");
}

TEST(Dara, CountsPiecesInHandAsPoints) {
  const Board board("dara", "a1");
  EXPECT_EQ(board.position->points(0), 12);
  EXPECT_EQ(board.position->points(1), 12);
}

TEST(Dara, RefusesAFullBoard) {
  EXPECT_THAT(refusal([] { Board("dara(pieces=15)"); }), HasSubstr("pieces=14 at most"));
}

TEST(Kalah, SweepsOnlyIfAsked) {
  // The one stone reaches the store, which leaves seat 0's row empty.
  EXPECT_EQ(Board("kalah(pits=1,stones=1)", "1").position->points(1), 1);
  EXPECT_EQ(Board("kalah(pits=1,stones=1,sweep=false)", "1").position->points(1), 0);
}

TEST(Notation, IgnoresCaseAndNamesAWrongPly) {
  EXPECT_EQ(Board("tictactoe", " B2\ta1 ").position->record(), "b2 a1");
  EXPECT_THAT(refusal([] { Board("tictactoe", "b2 b2"); }),
              HasSubstr("move 2, \"b2\", is illegal"));
  EXPECT_THAT(refusal([] { Board("connect4", "1 2 1 2 1 2 1 2"); }), HasSubstr("has ended"));
}

/// Counts to three, and forgets to end there.
struct DeadEnd {
  using State = int;
  using Move = int;

  static int seats() { return 2; }
  static State start() { return 0; }
  static bool over(State /*state*/) { return false; }
  static int mover(State state) { return state % 2; }
  static std::vector<Move> moves(State state) { return std::vector<Move>(state < 3 ? 1 : 0); }
  static State after(State state, Move /*move*/) { return state + 1; }
  static float score(State /*state*/, int /*seat*/) { return 0; }
  static std::uint64_t hash(State state) { return state; }
  static void write(Move /*move*/, std::string& text) { text += "on"; }
};

TEST(OwnGame, IsRefusedWhereItHasNoMoveAndIsNotOver) {
  const auto rules = rules_of(DeadEnd());
  Random random(0);
  Dice dice(0);
  const auto names_the_cause = HasSubstr("no legal move that is not over");
  EXPECT_THAT(refusal([&] { rules->start()->play_uniformly(9, random, {}); }), names_the_cause);
  EXPECT_THAT(refusal([&] { rules->start()->play_out(dice, {}); }), names_the_cause);
  const auto position = rules->start();
  position->play_uniformly(2, random, {});
  EXPECT_THAT(refusal([&] { position->play(std::array{0, 0}); }), names_the_cause);
}

TEST(OwnGame, IsRefusedThereByEverySearchThatIsCompiledForIt) {
  Catalog own;
  own.add_game({{.name = "own"}, [](const Spec&) { return rules_of(DeadEnd()); }});
  Searchers::add_to<DeadEnd>(own);
  const auto rules = own.make_rules(own.game("own"));
  for (const char* agent :
       {"minimax(depth=5)", "alphabeta(depth=4)", "alphabeta(depth=9)",
        "genetic(depth=5,generations=1)", "alphabeta(depth=5,plain=true)",
        "montecarlo(simulations=9)", "uct(simulations=9)", "uct(simulations=64,batch=64)"}) {
    EXPECT_THAT(refusal([&] {
                  own.make_player(own.agent(agent), *rules)->decide(*rules->start(), {0, 0, {}});
                }),
                HasSubstr("no legal move that is not over"))
        << agent;
  }
}

}  // namespace
}  // namespace plyscale
