#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/runner/support.hpp"

namespace plyscale {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Each pairing as `label-label:target`.
std::vector<std::string> plan_of(std::string_view text) {
  const Tables tables = Scratch().job(text).tables;
  std::vector<std::string> plan;
  plan.reserve(tables.plan.size());
  for (const PlanRow& row : tables.plan) {
    plan.push_back(fmt::format("{}-{}:{}", tables.agents[row.agents[0]].label,
                               tables.agents[row.agents[1]].label, row.target));
  }
  return plan;
}

const std::string four_depths = R"x(
games = "connect4"
agents = { spec = "minimax(depth=1..4)", label = "{depth}" }
matches = 5
)x";

TEST(Job, HasFourPairings) {
  EXPECT_THAT(plan_of(four_depths),
              ElementsAre("1-2:6", "1-3:6", "1-4:6", "2-3:6", "2-4:6", "3-4:6"));
  EXPECT_THAT(plan_of(four_depths + "pairing = 'ladder'"), ElementsAre("1-2:6", "2-3:6", "3-4:6"));
  EXPECT_THAT(plan_of(four_depths + "pairing = 'ladder'\nreach = 2"),
              ElementsAre("1-2:6", "1-3:6", "2-3:6", "2-4:6", "3-4:6"));
  EXPECT_THAT(plan_of(four_depths + "pairing = 'self-play'"),
              ElementsAre("1-1:5", "2-2:5", "3-3:5", "4-4:5"));
  EXPECT_THAT(plan_of(four_depths + "pairing = 'gauntlet'\nopponents = 'random'"),
              ElementsAre("1-random:6", "2-random:6", "3-random:6", "4-random:6"));
}

TEST(Job, PlansOnceWhatTwoBlocksAskFor) {
  EXPECT_THAT(plan_of(four_depths + R"x(
[[experiment]]
pairing = "ladder"
[[experiment]]
agents = ["minimax(depth=2)", "Minimax(depth=1,threads=1)"]
matches = 1e9
)x"),
              ElementsAre("1-2:1000000000", "2-3:6", "3-4:6"));
}

TEST(Job, RepeatsABlockForEachValue) {
  EXPECT_THAT(plan_of(R"x(
games = "kalah"
for = { t = "1..4*2" }
agents = ["uct(ms={t/2})", { spec = "uct(simulations={2*t+1})", label = "{{{t}}}" }]
matches = "{100*t}"
)x"),
              ElementsAre("uct(ms=0.5)-{1}:100", "uct(ms=1)-{2}:200", "uct(ms=2)-{4}:400"));
}

TEST(Job, SweepsSeedsAndOpenings) {
  const Job job = Scratch().job(four_depths + "seed = [1, 5]\nopening_plies = '0..3+2'");
  std::vector<std::string> settings;
  settings.reserve(job.tables.games.size());
  for (const GameRow& row : job.tables.games)
    settings.push_back(fmt::format("{} {}", row.opening, row.seed));
  EXPECT_THAT(settings, ElementsAre("none 1", "none 5", "random(plies=2) 1", "random(plies=2) 5"));
  EXPECT_THAT(job.warnings,
              ElementsAre(HasSubstr("job.toml:6: the range \"0..3+2\" misses its end")));
}

TEST(Job, LetsABlocksBookReplaceTheDefaultOpening) {
  const Scratch scratch;
  write_text(scratch / "book.txt", "4 4\n");
  const Job job =
      scratch.job(four_depths + "opening_plies = 2\n[[experiment]]\nopening_book = 'book.txt'");
  EXPECT_EQ(job.tables.games.at(0).book, "4 4\n");
  EXPECT_EQ(job.results_file(""), "job.h5");
}

TEST(Job, WarnsOfAStoppingRuleThatItsMatchesNeverReach) {
  const auto warnings = [](int matches, std::string_view rule) {
    constexpr std::string_view duel = "games = 'kalah'\nagents = ['random', 'greedy']";
    return Scratch().job(fmt::format("{}\nmatches = {}\n{}", duel, matches, rule)).warnings;
  };
  EXPECT_THAT(warnings(510, "precision = 10"),
              ElementsAre(HasSubstr("job.toml:4: precision is first applied after 512 matches")));
  EXPECT_THAT(warnings(62, "sprt = { elo0 = 0, elo1 = 5 }"),
              ElementsAre(HasSubstr("sprt is first applied after 64 matches")));
  EXPECT_THAT(warnings(512, "precision = 10"), ElementsAre());
}

TEST(Job, WarnsOfWhatHasNoEffect) {
  const Job job = Scratch().job(four_depths + R"x(opponents = "random"
[[experiment]]
for = { unused = 1 }
agents = ["random", { spec = "minimax(depth=5)", label = "D{dept}" }]
[[experiment]]
)x");
  EXPECT_THAT(job.warnings,
              ElementsAre(HasSubstr("job.toml:7: nothing uses unused"),
                          HasSubstr("did you mean \"depth\"?"),
                          HasSubstr("job.toml:5: no experiment uses this opponents")));
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Job, RefusalsGiveFileLineAndCause) {
  const Scratch scratch;
  write_text(scratch / "illegal.txt", "4\n\n4 8\n");
  write_text(scratch / "over.txt", "1 2 1 2 1 2 1\n");
  write_text(scratch / "empty.txt", "# nothing\n");
  // Each case is a block that starts on line 6.
  for (const auto& refused : std::vector<std::pair<std::string, std::string>>{
           {"matchs = 1",
            R"(job.toml:6: there is no key "matchs" in experiment; did you mean "matches"?)"},
           {"name = 'x'", "job.toml:6: name is inside [[experiment]]"},
           {"[slurm]\nseed = 1", "job.toml:7: seed is inside [slurm], as is every line after"},
           {"[experiment.sprt]\nelo0 = 0\nseed = 1", "job.toml:8: seed is inside [sprt]"},
           {"nodes = 2", "job.toml:6: nodes is a key of [slurm]"},
           {"elo1 = 5", "job.toml:6: elo1 is a key of sprt"},
           {"label = 'x'", "job.toml:6: label is a key of an agent's table"},
           {"rows = 5", "job.toml:6: rows is a parameter, and goes inside a spec"},
           {"agents = { spec = 'alphabeta', nodes = 9 }", "job.toml:6: nodes is a parameter"},
           {"agents = { spec = 'random', matches = 9 }", "matches is inside the braces of agents"},
           {"agents = { spec = 'random', name = 'R' }", "is called its label"},
           {"games = 'conect4'",
            R"(job.toml:6: there is no game "conect4"; did you mean "connect4"?)"},
           {"games = []", "job.toml:6: games is empty"},
           {"games = 'dara(pieces=15)'",
            "job.toml:6: dara(pieces=15): 15 pieces each leave no cell"},
           {"agents = [\n'random',\n'minimax(depth=8..1)']",
            "job.toml:8: the range \"8..1\" is reversed"},
           {"agents = 'uct(simulations=1..1e9)'",
            "job.toml:6: \"1..1e9\" stands for more than 10000"},
           {"agents = 'uct(simulations=1..9999)'", "job.toml:6: 9999 agents make more than 100000"},
           {"agents = 'random'", "job.toml:6: one agent has nobody to meet"},
           {"agents = [['random']]", "job.toml:6: agents takes a single value here, not a list"},
           {"agents = { spek = 'random' }", R"(did you mean "spec"?)"},
           {"agents = { spec = 'uct(ms=1..2)', label = 'U' }",
            "job.toml:6: uct(ms=1) and uct(ms=2) would both"},
           {"agents = ['random', 'greedy(eval=material)']",
            "job.toml:6: greedy(eval=material) cannot play connect4"},
           {"pairing = 'lader'",
            R"(job.toml:6: there is no pairing "lader"; did you mean "ladder"?)"},
           {"pairing = 'gauntlet'", "job.toml:5: opponents is missing"},
           {"opponents = 'random'", "job.toml:6: opponents needs"},
           {"reach = 2", "job.toml:6: reach needs"},
           {"matches = 0", "job.toml:6: matches must be a whole number from 1"},
           {"matches = true", "job.toml:6: matches must be a number, not \"true\""},
           {"matches = 1e13", "job.toml:6: matches must be a whole number from 1 to 1000000000000"},
           {"matches = 1,000", "job.toml:6: this is not TOML"},
           {"seed = -1", "job.toml:6: seed must be a whole number from 0"},
           {"opening_plies = 42",
            "job.toml:6: connect4: an opening of 42 plies is longer than the game"},
           {"opening_book = 'illegal.txt'", "illegal.txt:3: move 2, \"8\", is illegal"},
           {"opening_book = 'over.txt'", "over.txt:1: this line ends the game"},
           {"opening_book = 'empty.txt'", "empty.txt:1: the book is empty"},
           {"opening_book = 'absent.txt'", "job.toml:6: cannot read"},
           {"opening_book = 'over.txt'\nopening_plies = 1",
            "job.toml:6: give opening_book or opening_plies"},
           {"for = { t = 1 }\ngames = 'kalah(pits={u})'",
            R"(job.toml:7: "{u}": there is no variable "u")"},
           {"for = { t = 1 }\nmatches = '{t/3}'",
            "job.toml:7: \"{t/3}\": a number may have at most nine"},
           {"for = { a = '1..999', b = '1..999' }", "job.toml:6: for stands for more than 10000"},
           {"seed = '1..9999'\nopening_plies = '1..9'",
            "job.toml:5: the job has more than 10000 settings"},
           {"precision = 0", "job.toml:6: precision: elo must be a number from 0.01"},
           {"precision = 5\npairing = 'self-play'",
            "job.toml:6: precision needs two different agents"},
           {"precision = 5\n[[experiment]]\nprecision = 6", "job.toml:8: connect4, opening none"},
           {"sprt = { elo0 = 5, elo1 = 0 }", "job.toml:6: sprt needs elo0 below elo1"},
           {"sprt = { elo0 = 0, elo1 = 5 }\n[[experiment]]\nagents = 'minimax(depth=[2,1])'\nsprt "
            "= { elo0 = 0, elo1 = 5 }",
            "job.toml:9: connect4, opening none"},
           {"agents = ['random', { spec = 'greedy', label = 'a' }, { spec = 'Greedy', label = 'b' "
            "}]",
            "job.toml:6: greedy is one agent"},
           {"agents = 'minimax(depth=1,2)'", "a list in brackets"},
           {"seed = 1..3", "sweeps and times go in quotes"},
           {"games = 'dara'\naccuracy = 10", "job.toml:7: cannot grade moves in dara"},
           {"accuracy = 10\naccuracy_reference = 'uct(ms=5)'",
            "job.toml:7: cannot grade moves in connect4"},
           {"accuracy_reference = 'greedy'", "job.toml:6: accuracy_reference needs"},
           {"sprt = 5", "job.toml:6: sprt must be a table"},
           {"[slurm]\nnode = 2",
            R"(job.toml:7: there is no key "node" in slurm; did you mean "nodes"?)"},
           {"[slurm]\naccount = \"a\\nb\"", "job.toml:7: account has a newline"},
           {"x = " + repeated("[", 20) + repeated("]", 20),
            "job.toml:6: values nest more than 8 deep"},
           {"x = " + repeated("[", 100'000), "job.toml:6: this is not TOML"},
           {repeated("a.", 100'000) + "a = 1", "job.toml:6: more than 2000 dots"}}) {
    EXPECT_THAT(refusal([&] { scratch.job(four_depths + "[[experiment]]\n" + refused.first); }),
                HasSubstr(refused.second));
  }
  EXPECT_THAT(refusal([&] { scratch.job(""); }), HasSubstr("job.toml:1: games is missing"));
  const std::string no_matches = "games = 'kalah'\nagents = ['random', 'greedy']\n";
  EXPECT_THAT(refusal([&] { scratch.job(no_matches + "[slurm]\nnodes = 2\nmatches = 10"); }),
              HasSubstr("job.toml:5: matches is inside [slurm]"));
  EXPECT_THAT(refusal([&] { scratch.job(no_matches + "[for]\nmatches = 10"); }),
              HasSubstr("job.toml:4: matches is inside [for]"));
  EXPECT_THAT(
      refusal([&] { scratch.job(no_matches + "[[experiment]]\n[[experiment]]\nmatches = 10"); }),
      HasSubstr("job.toml:5 is inside another [[experiment]]"));
  EXPECT_THAT(refusal([&] { scratch.job("name = '../x'"); }),
              HasSubstr("job.toml:1: name becomes"));
}

}  // namespace
}  // namespace plyscale
