// GDL-II's role `random`, against odds that are known and a Pig that is written out here.
#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "engine/core/match.hpp"
#include "tests/gdl/support.hpp"

namespace plyscale::gdl {
namespace {

/// `safe` wins unless the die shows a one, and `bold` only if it shows a six. Chance has no goal.
constexpr std::string_view wager = R"((role RANDOM) (role me) (init open)
    (face 1) (face 2) (face 3) (face 4) (face 5) (face 6)
    (legal me bold) (legal me safe) (<= (legal random (roll ?f)) (face ?f))
    (<= (next won) (does me bold) (does random (roll 6)))
    (<= (next won) (does me safe) (not (does random (roll 1))))
    (<= (sees me (does ?r ?m)) (does ?r ?m)) (<= (sees me ?f) (next ?f))
    (<= terminal (not (true open)))
    (<= (goal me 100) (true won)) (<= (goal me 0) (not (true won))))";

/// A coin is tossed, and then called: whoever sees it wins, and a fixed plan gets half.
constexpr std::string_view call = R"((role me) (role random) (init toss) (side heads) (side tails)
    (<= (legal random ?s) (true toss) (side ?s)) (<= (legal random wait) (not (true toss)))
    (<= (legal me play) (true toss)) (<= (legal me settle) (true toss))
    (<= (legal me ?s) (true (shows ?t)) (side ?s))
    (<= (next (shows ?s)) (does me play) (does random ?s))
    (<= (next (paid 70)) (does me settle))
    (<= (next (paid 100)) (true (shows ?s)) (does me ?s))
    (<= (next (paid 0)) (true (shows ?s)) (not (does me ?s)))
    (<= terminal (true (paid ?n))) (<= (goal me ?n) (true (paid ?n))))";

std::string pig() { return contents_of(path_of("jobs/gdl/pig.hrf")); }

Decision search(std::string_view agent, const Playing& game, std::uint64_t seed = 0) {
  const auto player = catalog().make_player(catalog().agent(agent), game.rules);
  player->begin_match({});
  const std::stop_token never;
  return player->decide(*game.position, {game.position->first_mover(), seed, never});
}

/// The mover's chance to win within `depth` plies of Pig, less its chance to lose.
double pig_value(int banked, int total, int other, int depth) {
  if (total >= 10) return 1;
  if (depth == 0) return 0;
  double roll = -pig_value(other, other, banked, depth - 1) / 6;
  for (int face = 2; face <= 6; ++face)
    roll += pig_value(banked, total + face, other, depth - 1) / 6;
  return std::max(roll, -pig_value(other, other, total, depth - 1));
}

/// A game of four plies with only what a Position must have. A number decides each state's mover,
/// its chance and its score, and many lines lead to the same one.
class Thicket final : public Position {
 public:
  static constexpr int moves = 3;

  static int mover_at(std::uint64_t state, int ply) {
    return static_cast<int>(derive(state, ply) % 2);
  }
  static int outcomes_at(std::uint64_t state) { return 1 + static_cast<int>(scramble(state) % 3); }
  static float score_at(std::uint64_t state, int seat) {
    const float score = static_cast<float>(derive(state, 9) % 5) / 4;
    return seat == 0 ? score : 1 - score;
  }
  static std::uint64_t next(std::uint64_t state, int move, int outcome) {
    return state + derive(state, 3 * move + outcome) % 8;
  }

  explicit Thicket(std::uint64_t start) : Position(2, ChancePlace{1}), start_(start) {
    go_to(start);
  }

  std::string notation(int /*seat*/, int move) const override { return std::to_string(move); }
  float score(int seat) const override { return score_at(state_, seat); }
  float points(int /*seat*/) const override { return 0; }
  std::uint64_t hash() const override { return derive(state_, plies()); }
  std::uint64_t perft(int /*depth*/) const override { throw Failure("not needed"); }

 private:
  void go_to_start() override { go_to(start_); }
  void copy_state(const Position& other) override {
    go_to(static_cast<const Thicket&>(other).state_);
  }
  void advance(std::span<const int> ply, std::string& /*record*/) override {
    go_to(next(state_, ply[0] + ply[1], ply[2]));
  }

  void go_to(std::uint64_t state) {
    state_ = state;
    over_ = plies() == 4;
    move_counts_ = {1, 1, outcomes_at(state)};
    move_counts_[mover_at(state, plies())] = moves;
  }

  std::uint64_t start_;
  std::uint64_t state_ = 0;
};

struct ThicketRules final : Rules {
  explicit ThicketRules(std::uint64_t seed) : first(seed) {}
  int seats() const override { return 2; }
  std::unique_ptr<Position> start() const override { return std::make_unique<Thicket>(first); }

  std::uint64_t first;
};

double thicket_score(std::uint64_t state, int ply, int seat) {
  if (ply == 4) return Thicket::score_at(state, seat);
  std::array<double, Thicket::moves> means{};
  const int outcomes = Thicket::outcomes_at(state);
  for (int move = 0; move < Thicket::moves; ++move) {
    for (int outcome = 0; outcome < outcomes; ++outcome)
      means[move] += thicket_score(Thicket::next(state, move, outcome), ply + 1, seat) / outcomes;
  }
  return Thicket::mover_at(state, ply) == seat ? std::ranges::max(means) : std::ranges::min(means);
}

class Dicing : public OnEachReasoner {};
RUN_ON_EACH_REASONER(Dicing);

TEST_P(Dicing, ChanceHasNoSeatAndKeepsItsPlaceInAPly) {
  const Playing game(wager, GetParam());
  Position& position = *game.position;
  EXPECT_EQ(game.rules.seats(), 1);
  EXPECT_EQ(game.rules.role(0), "me");
  EXPECT_EQ(position.chance_outcomes(), 6);
  EXPECT_EQ(position.perft(1), 12U);
  EXPECT_EQ(position.perft(2), 0U);
  EXPECT_THAT(
      refusal([&] { play_line(position, "bold"); }),
      HasSubstr("; chance has (roll 1) (roll 2) (roll 3) (roll 4) (roll 5) (roll 6); seat 0"));
  EXPECT_THAT(refusal([&] { position.set_after(position, std::array{0}); }),
              HasSubstr("and then one for chance"));
  position.play(std::array{0, 5});
  EXPECT_EQ(position.record(), "((roll 6) bold)");
  EXPECT_EQ(position.score(0), 1);
  position.restart();
  play_line(position, "((roll 1) safe)");
  EXPECT_EQ(position.score(0), 0);
}

TEST_P(Dicing, ChanceIsSampledByEveryMonteCarloSearch) {
  const Playing game(wager, GetParam());
  for (const char* agent :
       {"montecarlo(simulations=2000)", "montecarlo(simulations=2000,threads=2)",
        "uct(simulations=1000)", "uct(simulations=1000,solver=true,threads=2)",
        "uct(simulations=1000,rave=true,playout=mast)", "uct(simulations=2000,batch=64)"}) {
    const Decision decision = search(agent, game);
    EXPECT_EQ(game.moves()[decision.move], "safe") << agent;
    EXPECT_NEAR(decision.value.value(), 5.0 / 6, 0.04) << agent;
  }
}

TEST_P(Dicing, ChanceIsSeenByTheMovesThatFollowIt) {
  const Playing game(call, GetParam());
  for (const char* agent :
       {"uct(simulations=1000)", "uct(simulations=1000,solver=true)",
        "uct(simulations=2000,batch=64)", "minimax(depth=2)", "alphabeta(nodes=100)"}) {
    EXPECT_EQ(game.moves()[search(agent, game).move], "play") << agent;
  }
  EXPECT_EQ(game.moves()[search("montecarlo(simulations=400)", game).move], "settle");
  EXPECT_DOUBLE_EQ(search("greedy(eval=playouts,playouts=400)", game).value.value(), 0.7);
}

TEST(Chance, IsHiddenFromAGreedyPlayout) {
  // One simulation is one playout from the second ply, where a guess is right once in two.
  const Playing game(R"((role me) (role random) (init first) (side heads) (side tails)
      (<= (legal ?r wait) (role ?r) (true first)) (<= (next second) (true first))
      (<= (legal ?r ?s) (role ?r) (side ?s) (true second))
      (<= (next (paid 100)) (true second) (does me ?s) (does random ?s))
      (<= (next (paid 0)) (true second) (does me ?s) (not (does random ?s)))
      (<= terminal (true (paid ?n))) (<= (goal me ?n) (true (paid ?n))))",
                     Reasoning::fastest);
  double wins = 0;
  for (int seed = 0; seed < 400; ++seed)
    wins += search("uct(simulations=1,playout=greedy)", game, seed).value.value();
  EXPECT_NEAR(wins, 200, 35);
}

TEST(Chance, IsAveragedOverByMinimaxAndAlphaBeta) {
  const Playing game(pig(), Reasoning::fastest);
  struct Case {
    const char* line;
    int banked, total, other;
  };
  const char* const banks_8 = "(roll noop (show 4)) (roll noop (show 4)) (hold noop (show 1)) ";
  for (const auto& [line, banked, total, other] :
       {Case{"", 0, 0, 8}, Case{"(noop roll (show 6))", 0, 6, 8},
        Case{"(noop roll (show 3)) (noop hold (show 2))", 8, 8, 3}}) {
    game.position->restart();
    play_line(*game.position, std::string(banks_8) + line);
    for (int depth = 1; depth <= 4; ++depth) {
      SCOPED_TRACE(fmt::format("{} at depth {}", line, depth));
      const Decision full = search(fmt::format("minimax(depth={})", depth), game, depth);
      EXPECT_NEAR(full.value.value(), 1e6 * pig_value(banked, total, other, depth), 0.01);
      for (const char* keys : {"", ",threads=2", ",plain=true"}) {
        const Decision pruned =
            search(fmt::format("alphabeta(depth={}{})", depth, keys), game, depth);
        EXPECT_EQ(pruned.value, full.value);
        EXPECT_EQ(pruned.move, full.move);
        EXPECT_LE(pruned.nodes, full.nodes);
      }
    }
  }
  const Decision limited = search("alphabeta(nodes=200)", game);
  EXPECT_EQ(limited.nodes, 200);
  EXPECT_NEAR(limited.value.value(), 1e6 * pig_value(8, 8, 3, limited.depth), 0.01);
  EXPECT_EQ(search("minimax(depth=2,threads=2)", game).nodes, 12 + 7 * 12);
  EXPECT_THAT(refusal([&] { search("genetic(depth=2,generations=1)", game); }),
              HasSubstr("cannot average over the moves of chance"));
}

TEST(Chance, IsPrunedWithoutChangingAValueOrAMove) {
  std::map<std::string, std::int64_t> nodes;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const ThicketRules rules(seed);
    const auto root = rules.start();
    const auto decide = [&](const std::string& agent) {
      const auto player = catalog().make_player(catalog().agent(agent), rules);
      const Decision decision = player->decide(*root, {Thicket::mover_at(seed, 0), seed, {}});
      nodes[agent] += decision.nodes;
      return decision;
    };
    const Decision full = decide("minimax(depth=4)");
    ASSERT_NEAR(full.value.value(),
                1e6 * (2 * thicket_score(seed, 0, Thicket::mover_at(seed, 0)) - 1), 0.01);
    for (const char* agent : {"alphabeta(depth=4)", "alphabeta(depth=4,plain=true)",
                              "alphabeta(depth=4,threads=2)", "alphabeta(nodes=99999)"}) {
      const Decision pruned = decide(agent);
      ASSERT_EQ(pruned.value, full.value) << agent << " at seed " << seed;
      ASSERT_EQ(pruned.move, full.move) << agent << " at seed " << seed;
    }
  }
  EXPECT_LT(nodes["alphabeta(depth=4,plain=true)"], nodes["minimax(depth=4)"] * 3 / 4);
  EXPECT_LT(nodes["alphabeta(depth=4)"], nodes["alphabeta(depth=4,plain=true)"]);
}

TEST(Chance, DependsOnTheSettingIndexAndPlyAlone) {
  Warnings ignored;
  const Spec game =
      catalog().game("gdl(file=pig)", ignored, [](const std::string&) { return pig(); });
  const auto rolls = [&](const char* agent, std::uint64_t seed, std::uint64_t index) {
    const Setting setting(game, catalog().make_rules(game), std::make_shared<Opening>(), seed);
    Seating seating(catalog(), setting, {catalog().agent(agent), catalog().agent("random")});
    std::string faces;
    for (const std::string_view ply : plies_of(seating.play(index).moves))
      faces += ply[ply.size() - 3];
    return faces;
  };
  const auto agree = [](const std::string& a, const std::string& b) {
    return a.starts_with(b) || b.starts_with(a);
  };
  std::map<char, int> counts;
  int same_by_seed = 0;
  for (std::uint64_t index = 0; index < 300; ++index) {
    const std::string faces = rolls("random", 0, index);
    EXPECT_TRUE(agree(faces, rolls("uct(simulations=2)", 0, index))) << index;
    same_by_seed += agree(faces, rolls("random", 1, index)) ? 1 : 0;
    ++counts[faces[0]];
    ++counts[faces[1]];
  }
  EXPECT_LT(same_by_seed, 15);
  ASSERT_EQ(counts.size(), 6U);
  for (const auto& [face, count] : counts) EXPECT_NEAR(count, 100, 30) << face;
}

TEST(Chance, NeedsSomebodyToPlay) {
  EXPECT_THAT(
      refusal([] { sheet_of("\n(role random) (legal random go) terminal (goal random 0)"); }),
      HasSubstr("own.kif:2: the role random is chance, so nobody plays"));
}

}  // namespace
}  // namespace plyscale::gdl
