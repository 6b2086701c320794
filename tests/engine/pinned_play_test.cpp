// Stored matches may be extended only by a program that plays as the one that made them did, and
// revisions are how a file can tell. So each agent's play is pinned here with its revision.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "engine/core/match.hpp"
#include "tests/engine/support.hpp"

namespace plyscale {
namespace {

struct PinnedGame {
  const char* spec;
  int revision;
};

/// Every game, on each width of bitboard that it has.
const std::vector<PinnedGame> pinned_games{
    {"tictactoe", 1},
    {"connect4", 1},
    {"connect4(cols=8,rows=5)", 1},
    {"connect4(cols=9,rows=8)", 1},
    {"kalah", 1},
    {"mancala", 1},
    {"dara(quiet=10)", 1},
    {"dara(cols=8,pieces=8,quiet=5,rows=8)", 1},
    {"dara(cols=12,pieces=5,quiet=3,rows=12)", 1},
    {"gdl(file=race.kif)", 1},
};

/// These have long matches, so each has one pin for a few cheap agents. It holds the default
/// weights of `features` too.
struct PinnedClassic {
  const char* spec;
  int revision;
  std::uint32_t play;
};

const std::vector<PinnedClassic> pinned_classics{
    {"othello", 1, 0x7a88a74e},
    {"othello(size=10)", 1, 0xd3a9b1d5},
    {"hex(size=5,swap=true)", 1, 0x32067739},
    {"hex(size=8)", 1, 0xed7f11fa},
    {"hex(size=12)", 1, 0x83755c27},
    {"breakthrough", 1, 0x4b26a007},
    {"breakthrough(cols=7,rows=10)", 1, 0xad788da1},
    {"go(size=5)", 1, 0xac217fb0},
    {"go(size=11)", 1, 0xa7f19b8a},
    {"chess", 1, 0x8514d782},
};

/// Two roles take turns to step along a track, and whoever reaches its end wins.
constexpr const char* race_sheet = R"(
  (role a) (role b) (other a b) (other b a) (init (at 0)) (init (control a))
  (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6) (succ 6 7) (succ 7 8)
  (succ 8 9) (succ 9 10) (succ 10 11) (succ 11 12) (succ 12 13) (succ 13 14)
  (<= (step ?x ?y) (succ ?x ?y))
  (<= (step ?x ?z) (succ ?x ?y) (succ ?y ?z))
  (<= (legal ?p (go ?y)) (true (control ?p)) (true (at ?x)) (step ?x ?y))
  (<= (legal ?p noop) (role ?p) (not (true (control ?p))))
  (<= (next (at ?y)) (does ?p (go ?y)))
  (<= (next (control ?q)) (true (control ?p)) (other ?p ?q))
  (<= terminal (true (at 14)))
  (<= (goal ?p 0) (true (control ?p)))
  (<= (goal ?p 100) (role ?p) (not (true (control ?p)))))";

Spec game_named(std::string_view text) {
  Warnings ignored;
  return catalog().game(text, ignored, [](const std::string&) { return race_sheet; });
}

struct PinnedAgent {
  const char* spec;
  int revision;
  std::vector<std::uint32_t> play;  ///< By pinned game; 0 for one that it cannot play.
};

const std::vector<PinnedAgent> pinned_agents{
    {"random",
     1,
     {0x9f0685e9, 0x6806b572, 0xdcbe41e4, 0xf51428e4, 0x76f37757, 0x6b44f4d6, 0x1e7de768,
      0x2ad2886e, 0x2dc8f444, 0x9e753a0b}},
    {"greedy",
     1,
     {0x0ec385ff, 0x962e797c, 0x0d340a51, 0x449bfa35, 0x019fb55d, 0xfbeecda2, 0xb0aa699b,
      0xae5d1b49, 0x518141a0, 0xe7db3407}},
    {"minimax(depth=2)",
     1,
     {0x1b7ccc99, 0xfb776d50, 0xd58bf6ff, 0xb6b4f846, 0x196cad60, 0xa4622c74, 0x0ddc314d,
      0xd0e6eea9, 0x225b1485, 0xcb2f7467}},
    {"alphabeta(depth=3)",
     1,
     {0xd0efd260, 0x2e6f0d1d, 0x251be7f6, 0xb0ad3b01, 0xb1ac4950, 0x4d73323d, 0xbdf96f6a,
      0x2e65a80a, 0x758a7d66, 0x39dc253a}},
    {"alphabeta(nodes=2000)",
     1,
     {0x79036340, 0xc0f637b5, 0xc9a08b1f, 0x376b7949, 0x1506595b, 0x8929a3d9, 0xf530f80b,
      0x74cc7a48, 0x254bffff, 0x3352c85b}},
    {"montecarlo(simulations=100)",
     1,
     {0x95ee2f57, 0x4350fdcb, 0x4f594d45, 0xc8b0b313, 0x0f038b91, 0xaf26191d, 0xc19d91a1,
      0x0474a82b, 0x74830bee, 0x3d3b4b56}},
    {"uct(simulations=200)",
     1,
     {0x9240cf05, 0x0b8d8f07, 0x33f29666, 0x2fda4c22, 0xe6eb87a6, 0xcbf35344, 0xfbc206c3,
      0xaafea145, 0xcce13e4b, 0xdae1a9a9}},
    {"uct(simulations=200,threads=2)",
     1,
     {0xa40e97b1, 0xdb683c8f, 0xf6e5c840, 0x0384fbdd, 0x0710f456, 0x8654adcd, 0xe99df952,
      0xe259d209, 0xcc2d962b, 0xaae33243}},
    {"uct(batch=32,simulations=600)",
     1,
     {0x3cb314b2, 0x0c5e6c6a, 0x4e35b952, 0x3bf12d0c, 0x30dac108, 0x5bb7d616, 0x94b75d3e,
      0x7d276799, 0xacc02ee1, 0x74df7726}},
    {"uct(playout=greedy,simulations=20)",
     1,
     {0x4c932e80, 0x3ef9b26c, 0xa6c84df0, 0x4e0b020e, 0x6fde7dd7, 0xbecc0603, 0x5adb0df9,
      0x966c7c06, 0xc33d098a, 0x61a6df09}},
    {"uct(playout=mast,simulations=40)",
     1,
     {0x72e85952, 0x1394a370, 0x2757f365, 0xd71219ce, 0xd831e455, 0x00e94eb9, 0xa71af812,
      0xe694bd9c, 0x7a5bdaaa, 0xadc5a793}},
    {"uct(rave=true,simulations=100)",
     1,
     {0xe7aed3d6, 0x4f51fcb1, 0x657f7ff5, 0x9ad6b025, 0x4b19e601, 0x69e4a3cf, 0x781ab365,
      0x04328d01, 0x9e76c5ae, 0xaeed338b}},
    {"uct(simulations=200,solver=true,threads=2)",
     1,
     {0xcbbd2cd9, 0xd873c920, 0xa9704c81, 0xcdf033bc, 0x327b48e4, 0xdcfcdec7, 0xd852f1a8,
      0xe27de66e, 0x91ad2903, 0x38525940}},
    {"alphabeta(depth=2,plain=true)",
     1,
     {0xcb42e6c7, 0xa39dc1b6, 0xa1e55a40, 0x53a72a54, 0xe9ec0421, 0x32d4fcb6, 0x607558d3,
      0xcadd852e, 0x62f6ce96, 0x9312946a}},
    {"alphabeta(depth=2,eval=saidu)", 1, {0, 0, 0, 0, 0, 0, 0x93e18f4c, 0x07fd25b5, 0x69a92019, 0}},
    {"alphabeta(depth=2,eval=features)",
     1,
     {0xa5f3b53f, 0xfa7c2d64, 0x19266806, 0xb7bb17a1, 0x390231e6, 0xe26bdbb7, 0xa8bb4cd7,
      0x6eaac416, 0x1593f90b, 0}},
    {"alphabeta(depth=1,quiescence=4)",
     1,
     {0, 0, 0, 0, 0xb5d9fadb, 0xf48c76c6, 0x84921751, 0xf64a9d48, 0x2e970f37, 0}},
    {"greedy(eval=playouts,playouts=3)",
     1,
     {0xe61a9379, 0x2a6b554b, 0x9596b824, 0x8eb5b15d, 0x94a88c8c, 0x2b5668b3, 0xca94277b,
      0x08ffd2a6, 0x464e27e3, 0xd9b71f14}},
    {"genetic(depth=5,generations=3,population=25)",
     1,
     {0xa4f97820, 0xc357213e, 0x3796445b, 0xcf3674c7, 0xad961e63, 0xd22a146b, 0xe319090d,
      0xac46edea, 0xdee2c25c, 0x3d181cdf}},
    {"puct(simulations=60)",
     2,
     {0xbe625352, 0x179220d1, 0x96fcee75, 0x1a092315, 0x58b8f177, 0x317905de, 0xa4ca9c0b,
      0x8e9cb0ed, 0xfc9ec11f, 0x1ee5709d}},
    {"puct(eval=playouts,playouts=1,simulations=80,threads=2)",
     2,
     {0x3f2f7035, 0xed7857aa, 0x4c11d253, 0x4e84f2c4, 0x3ae24437, 0x71d80b47, 0xb3a10755,
      0xd8f4df6c, 0xf34c09b1, 0xd8d55039}},
    {"epsilon-greedy(epsilon=0.3)",
     1,
     {0x64fbf116, 0x4dda2a28, 0xf6639dfa, 0x95030285, 0xc0ab5866, 0x06377f79, 0xbea45c94,
      0x6d7d3ced, 0xdb071d39, 0xa4148809}},
    {"move-again", 1, {0, 0, 0, 0, 0xdbf237d4, 0xc94a21a7, 0, 0, 0, 0}},
    {"max-score", 1, {0, 0, 0, 0, 0xa5ebb0fa, 0x6168b124, 0, 0, 0, 0}},
    {"longest-turn", 1, {0, 0, 0, 0, 0x034f7079, 0x50f66bde, 0, 0, 0, 0}},
    {"sampled-minimax(turns=2)", 1, {0, 0, 0, 0, 0x76f34591, 0xbe193a5a, 0, 0, 0, 0}},
};

/// Covers the opening and the seeding as well as the agent's moves.
std::uint32_t hash_of_matches(std::string_view game, std::string_view agent, int indexes = 6) {
  const Spec spec = game_named(game);
  const std::shared_ptr<const Rules> rules = catalog().make_rules(spec);
  if (refusal([&] { catalog().make_player(catalog().agent(agent), *rules); }) != "(accepted)")
    return 0;
  const Setting setting(spec, rules, std::make_shared<Opening>(Opening::random(*rules, 2)), 1);
  std::uint64_t hash = 0;
  for (const std::string_view opponent : {agent, std::string_view("greedy")}) {
    Seating seating(catalog(), setting, {catalog().agent(agent), catalog().agent(opponent)});
    for (int index = 0; index < indexes; ++index) {
      const MatchResult& result = seating.play(index);
      hash =
          derive(derive(hash, result.trace), std::bit_cast<std::uint32_t>(result.seats[0].score));
    }
  }
  return static_cast<std::uint32_t>(hash);
}

TEST(PinnedPlay, ChangesOnlyWithARevision) {
  for (const PinnedAgent& agent : pinned_agents) {
    std::vector<std::uint32_t> play;
    std::vector<std::string> changed;
    for (std::size_t i = 0; i < pinned_games.size(); ++i) {
      play.push_back(hash_of_matches(pinned_games[i].spec, agent.spec));
      if (i >= agent.play.size() || play[i] != agent.play[i])
        changed.emplace_back(pinned_games[i].spec);
    }
    EXPECT_TRUE(changed.empty()) << fmt::format(
        "{} now plays differently in {}. If that is meant, raise the revision of the agent (or of "
        "the game, if all its agents changed), then pin it here with {{{:#010x}}}",
        agent.spec, fmt::join(changed, ", "), fmt::join(play, ", "));
  }
}

TEST(PinnedPlay, OfTheClassicGamesChangesOnlyWithARevision) {
  for (const auto& [spec, revision, play] : pinned_classics) {
    std::uint64_t hash = 0;
    for (const char* agent :
         {"random", "greedy", "uct(simulations=20)", "uct(rave=true,simulations=3)"}) {
      hash = derive(hash, hash_of_matches(spec, agent, 1));
    }
    EXPECT_EQ(static_cast<std::uint32_t>(hash), play) << fmt::format(
        "If {} is meant to play differently, raise its revision and pin it with {:#010x}", spec,
        static_cast<std::uint32_t>(hash));
    EXPECT_EQ(catalog().game_kind(game_named(spec).name()).declaration.revision, revision) << spec;
  }
}

TEST(PinnedPlay, BelongsToTodaysRevisions) {
  constexpr std::string_view advice = ": pin the new revision together with its play";
  for (const auto& [spec, revision] : pinned_games) {
    EXPECT_EQ(catalog().game_kind(game_named(spec).name()).declaration.revision, revision)
        << spec << advice;
  }
  for (const auto& [spec, revision, play] : pinned_agents) {
    EXPECT_EQ(catalog().agent_kind(catalog().agent(spec).name()).declaration.revision, revision)
        << spec << advice;
  }
}

TEST(PinnedPlay, CoversEveryGameAndAgent) {
  const auto is_pinned = [](const auto& pins, const std::string& name) {
    return std::ranges::any_of(pins, [&](const auto& pin) {
      const std::string_view spec = pin.spec;
      return spec.substr(0, spec.find('(')) == name;
    });
  };
  for (const GameKind& kind : catalog().games()) {
    const std::string& name = kind.declaration.name;
    EXPECT_TRUE(is_pinned(pinned_games, name) || is_pinned(pinned_classics, name)) << name;
  }
  for (const AgentKind& kind : catalog().agents()) {
    if (kind.declaration.mind != Mind::engine) continue;
    // It cannot play most of these games, and the solver's known values hold it in the rest.
    if (kind.declaration.name == "perfect") continue;
    EXPECT_TRUE(is_pinned(pinned_agents, kind.declaration.name)) << kind.declaration.name;
  }
}

}  // namespace
}  // namespace plyscale
