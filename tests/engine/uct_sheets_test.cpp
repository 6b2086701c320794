// UCT on rule sheets whose right play is known from game theory.
#include <array>
#include <bit>
#include <map>
#include <span>
#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/engine/duel.hpp"

namespace plyscale {
namespace {

using testing::HasSubstr;

constexpr std::array sheet_variants{
    "playout=random", "playout=greedy", "playout=mast",
    "rave=true",      "solver=true",    "playout=mast,rave=true,solver=true,threads=2"};

/// These play in the lanes of a sheet's network.
constexpr std::array batches{"batch=7", "batch=256", "batch=16,solver=true",
                             "batch=32,threads=2,tree=shared"};

Spec game_of(const std::string& sheet) {
  Warnings ignored;
  return catalog().game("gdl(file=sheet)", ignored, [&](const std::string&) { return sheet; });
}

/// One player, asked about the positions of one sheet.
struct Table {
  Table(const std::string& sheet, int simulations, std::string_view keys)
      : rules(catalog().make_rules(game_of(sheet))),
        position(rules->start()),
        player(catalog().make_player(
            catalog().agent(fmt::format("uct(simulations={},{})", simulations, keys)), *rules)) {}

  Decision decide(int seat, std::uint64_t seed = 0) const {
    return player->decide(*position, {seat, seed, {}});
  }

  std::string move(int seat, std::uint64_t seed = 0) const {
    return position->notation(seat, decide(seat, seed).move);
  }

  std::shared_ptr<const Rules> rules;
  std::unique_ptr<Position> position;
  std::unique_ptr<Player> player;
};

/// All roles make one move at once.
const std::string one_shot = R"(
  (init fresh) (<= (legal ?r ?m) (role ?r) (option ?m))
  (<= (next (made ?r ?m)) (does ?r ?m)) (<= terminal (true (made ?r ?m))))";

const std::string rock_paper_scissors = one_shot + R"(
  (role a) (role b) (option rock) (option paper) (option scissors)
  (beats rock scissors) (beats scissors paper) (beats paper rock)
  (<= (won ?r) (true (made ?r ?m)) (true (made ?s ?n)) (beats ?m ?n))
  (<= (goal ?r 100) (won ?r)) (<= (goal ?r 0) (role ?r) (not (won ?r))))";

/// The prisoner's dilemma, in which shirking is dominant.
const std::string dilemma = one_shot + R"(
  (role a) (role b) (option shirk) (option work)
  (pay work shirk 0) (pay shirk shirk 20) (pay work work 60) (pay shirk work 100)
  (<= (goal ?r ?g) (true (made ?r ?x)) (true (made ?s ?y)) (distinct ?r ?s) (pay ?x ?y ?g)))";

/// Each of three roles gains 40 by a move of its own, and 20 if the next role plays x.
const std::string callings = one_shot + R"(
  (role a) (role b) (role c) (option x) (option y) (option z) (ring a b) (ring b c) (ring c a)
  (calling a z) (calling b x) (calling c y)
  (<= (called ?r) (calling ?r ?m) (true (made ?r ?m)))
  (<= (helped ?r) (ring ?r ?s) (true (made ?s x)))
  (<= (goal ?r 60) (called ?r) (helped ?r)) (<= (goal ?r 40) (called ?r) (not (helped ?r)))
  (<= (goal ?r 20) (helped ?r) (not (called ?r)))
  (<= (goal ?r 0) (role ?r) (not (called ?r)) (not (helped ?r))))";

/// Take one to three of ten; who takes the last wins. Leaving a multiple of four does that.
const std::string nim = R"(
  (role a) (role b) (rival a b) (rival b a) (init (left 10)) (init (turn a))
  (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6) (succ 6 7) (succ 7 8)
  (succ 8 9) (succ 9 10)
  (<= (near ?m ?n) (or (succ ?m ?n) (two ?m ?n) (three ?m ?n)))
  (<= (two ?l ?n) (succ ?l ?m) (succ ?m ?n)) (<= (three ?l ?n) (two ?l ?m) (succ ?m ?n))
  (<= (legal ?r (leave ?m)) (true (turn ?r)) (true (left ?n)) (near ?m ?n))
  (<= (legal ?r noop) (true (turn ?s)) (rival ?r ?s))
  (<= (next (left ?n)) (does ?r (leave ?n))) (<= (next (turn ?r)) (does ?r noop))
  (<= terminal (true (left 0)))
  (<= (goal ?r 0) (true (turn ?r))) (<= (goal ?r 100) (true (turn ?s)) (rival ?r ?s)))";

/// One code of the 81 opens the lock. Its first digit is the worst on average, since any other
/// earns 40. Between digits the role can only wait.
const std::string lock = R"(
  (role thief) (init (at 0)) (init right) (digit x) (digit y) (digit z)
  (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6) (succ 6 7)
  (code 0 y) (code 1 wait) (code 2 z) (code 3 wait) (code 4 x) (code 5 wait) (code 6 y)
  (<= (legal thief wait) (true (at ?n)) (code ?n wait))
  (<= (legal thief ?d) (true (at ?n)) (not (code ?n wait)) (digit ?d))
  (<= (next (at ?n)) (true (at ?m)) (succ ?m ?n))
  (<= (next right) (true right) (true (at ?n)) (code ?n ?d) (does thief ?d))
  (<= (next safe) (true (at 0)) (not (does thief y))) (<= (next safe) (true safe))
  (<= terminal (true (at 7)))
  (<= (goal thief 90) (true right)) (<= (goal thief 40) (true safe))
  (<= (goal thief 0) (not (true right)) (not (true safe))))";

TEST(UctOnSheets, PlaysADominantStrategyInEverySeat) {
  for (const char* keys : sheet_variants) {
    const Table two(dilemma, 1000, keys);
    const Table three(callings, 1000, keys);
    for (int seed = 0; seed < 12; ++seed) {
      EXPECT_EQ(two.move(seed % 2, seed), "shirk") << keys;
      EXPECT_EQ(three.move(seed % 3, seed), std::string(1, "zxy"[seed % 3])) << keys;
    }
  }
}

TEST(UctOnSheets, NeitherSeesNorProvesTheOtherHandInRockPaperScissors) {
  for (const char* keys : {"solver=false", "solver=true"}) {
    const Table table(rock_paper_scissors, 300, keys);
    for (int seat = 0; seat < 2; ++seat) {
      std::map<int, int> times;
      double value = 0;
      for (int seed = 0; seed < 300; ++seed) {
        const Decision decision = table.decide(seat, seed);
        ASSERT_EQ(decision.nodes, 300);
        ++times[decision.move];
        value += decision.value.value_or(0) / 300;
      }
      EXPECT_NEAR(value, 0.5, 0.1) << keys;
      for (int move = 0; move < 3; ++move) EXPECT_NEAR(times[move], 100, 30) << keys;
    }
  }
}

TEST(UctOnSheets, NeedsNoTableOfJointMoves) {
  // Six roles with a hundred moves each: 10^12 in all.
  std::string sheet = one_shot + R"(
    (<= (goal ?r 100) (true (made ?r 37))) (<= (goal ?r 0) (role ?r) (not (true (made ?r 37)))))";
  for (int role = 0; role < 6; ++role) sheet += fmt::format("(role r{})", role);
  for (int option = 0; option < 100; ++option) sheet += fmt::format("(option {})", option);
  EXPECT_EQ(Table(sheet, 400, "tree_mb=1").move(5), "37");
}

TEST(UctOnSheets, WinsAtNim) {
  for (const char* keys : sheet_variants) {
    EXPECT_EQ(Table(nim, 4000, keys).move(0), "(leave 8)") << keys;
    EXPECT_GT(mean_score(game_of(nim), fmt::format("uct(simulations=200,{})", keys), "random", 20),
              0.8)
        << keys;
  }
  // The role that waits may be asked too.
  const Table solver(nim, 4000, "solver=true");
  EXPECT_EQ(solver.decide(0).value, 1);
  EXPECT_EQ(solver.decide(1).value, 0);
  EXPECT_EQ(solver.move(1), "noop");
}

TEST(UctBatchOnSheets, PlaysAsGameTheorySays) {
  for (const char* keys : batches) {
    for (int seed = 0; seed < 6; ++seed) {
      EXPECT_EQ(Table(dilemma, 3000, keys).move(seed % 2, seed), "shirk") << keys;
      EXPECT_EQ(Table(callings, 3000, keys).move(seed % 3, seed), std::string(1, "zxy"[seed % 3]))
          << keys;
      const Table table(nim, 100'000, keys);
      const Decision decision = table.decide(0, seed);
      EXPECT_EQ(table.position->notation(0, decision.move), "(leave 8)") << keys;
      EXPECT_NEAR(decision.value.value(), 1, 0.05) << keys;
      EXPECT_NEAR(table.decide(1, seed).value.value(), 0, 0.05) << keys;
    }
  }
  EXPECT_EQ(Table(nim, 100'000, "batch=16,solver=true").decide(0).value, 1);
}

TEST(UctBatchOnSheets, MakesJustItsSimulationsAndFavoursNoHand) {
  for (const char* keys : batches) {
    const Table table(rock_paper_scissors, 1001, keys);
    std::map<int, int> times;
    for (int seed = 0; seed < 300; ++seed) {
      const Decision decision = table.decide(seed % 2, seed);
      ASSERT_EQ(decision.nodes, 1001) << keys;
      ++times[decision.move];
    }
    for (int move = 0; move < 3; ++move) EXPECT_NEAR(times[move], 100, 35) << keys;
  }
}

TEST(UctBatchOnSheets, GoesOnInAFullTree) {
  // Each of 40 plies offers ten digits, and only the first role's first digit counts.
  std::string sheet = R"(
    (role a) (role b) (init (at 0)) (<= (legal a ?d) (digit ?d)) (legal b noop)
    (<= (next (at ?n)) (true (at ?m)) (succ ?m ?n)) (<= terminal (true (at 40)))
    (<= (next won) (true (at 0)) (does a 7)) (<= (next won) (true won))
    (<= (goal a 100) (true won)) (<= (goal a 0) (not (true won))) (goal b 50))";
  for (int digit = 0; digit < 10; ++digit) sheet += fmt::format("(digit {})", digit);
  for (int ply = 0; ply < 40; ++ply) sheet += fmt::format("(succ {} {})", ply, ply + 1);
  const Table table(sheet, 50'000, "batch=256,tree_mb=1");
  const Decision decision = table.decide(0);
  EXPECT_EQ(table.position->notation(0, decision.move), "7");
  EXPECT_EQ(decision.nodes, 50'000);
  EXPECT_EQ(decision.value, 1);
}

TEST(UctOnSheets, ProvesNothingThatRestsOnAThirdRolesWhim) {
  // Role c gains nothing either way, and decides whether a's gamble pays 100 or 0.
  const std::string kingmaker = R"(
    (role a) (role b) (role c) (init (at start)) (edge a start gamble) (edge a start settle)
    (edge c gamble crown) (edge c gamble ruin) (pay crown 100) (pay ruin 0) (pay settle 70)
    (<= (moves ?r) (true (at ?x)) (edge ?r ?x ?y))
    (<= (legal ?r (go ?y)) (true (at ?x)) (edge ?r ?x ?y))
    (<= (legal ?r noop) (role ?r) (not (moves ?r))) (<= (next (at ?y)) (does ?r (go ?y)))
    (<= terminal (true (at ?x)) (pay ?x ?g))
    (<= (goal a ?g) (true (at ?x)) (pay ?x ?g)) (goal b 0) (goal c 100))";
  const Table table(kingmaker, 200, "solver=true");
  for (int seed = 0; seed < 20; ++seed) EXPECT_EQ(table.move(0, seed), "(go settle)") << seed;
}

TEST(UctOnSheets, FollowsTheBestLineOfAPuzzleWithinAMatchOnly) {
  for (const char* keys : sheet_variants) {
    const Table table(lock, 6, keys);
    // So few simulations seldom meet the code, and the later ones would seldom meet it again.
    std::uint64_t lucky = 0;
    for (; table.decide(0, lucky).value != 0.9F; ++lucky) ASSERT_LT(lucky, 1000) << keys;
    while (!table.position->over()) {
      const std::array move{table.position->has_choice(0) ? table.decide(0, lucky + 1).move : 0};
      table.position->play(move);
    }
    EXPECT_EQ(table.position->points(0), 90) << keys;

    table.position->restart();
    for (std::uint64_t seed = lucky; seed < lucky + 10; ++seed) {
      table.player->begin_match({});
      EXPECT_EQ(table.decide(0, seed).value, Table(lock, 6, keys).decide(0, seed).value) << keys;
    }
  }
}

TEST(UctOnSheets, SolvesAPuzzleWhoseBestGoalIsNotAHundred) {
  const Decision decision = Table(lock, 10'000, "solver=true").decide(0);
  EXPECT_EQ(decision.value, 0.9F);
  // The tree has 3 + 3 + 9 + 9 + 27 + 27 + 81 positions below its root.
  EXPECT_EQ(decision.nodes, 159);
}

std::uint64_t hash_of_play(std::span<const char* const> variants, int simulations) {
  std::uint64_t play = 0;
  for (const std::string& sheet : {rock_paper_scissors, callings, nim, lock}) {
    for (const char* keys : variants) {
      const Table table(sheet, simulations, keys);
      for (int seed = 0; seed < 4; ++seed) {
        const Decision decision = table.decide(0, seed);
        play = derive(derive(play, decision.move),
                      std::bit_cast<std::uint64_t>(decision.value.value_or(0)));
      }
    }
  }
  return play;
}

TEST(UctOnSheets, ChangesItsPlayOnlyWithARevision) {
  SCOPED_TRACE("if a change is meant, raise uct's revision, and pin both here");
  EXPECT_EQ(hash_of_play(sheet_variants, 40), 12680300806011972011U);
  EXPECT_EQ(hash_of_play(std::span(batches).first(3), 1000), 16669642773022637758U);
  EXPECT_EQ(catalog().agent_kind("uct").declaration.revision, 1);
}

TEST(UctOnSheets, RefusesAGameWithoutEnd) {
  const std::string endless = R"(
    (role a) (init on) (legal a left) (legal a right) (<= (next on) (true on))
    (<= terminal (not (true on))) (goal a 0))";
  for (const char* keys : sheet_variants) {
    EXPECT_THAT(refusal([&] { Table(endless, 9, keys).decide(0); }), HasSubstr("has not ended"));
  }
}

TEST(UctOnSheets, RefusesAnEvaluationThatSheetsLack) {
  EXPECT_THAT(refusal([] { Table(nim, 9, "eval=lines,playout=greedy").decide(0); }),
              HasSubstr("use eval=material"));
}

}  // namespace
}  // namespace plyscale
