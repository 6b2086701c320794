// What rules mean, on each reasoner.
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "tests/gdl/random_rules.hpp"
#include "tests/gdl/support.hpp"

namespace plyscale::gdl {
namespace {

class Meaning : public OnEachReasoner {
 protected:
  /// The first moves of a game of one role and one ply.
  static std::vector<std::string> moves_under(std::string_view rules) {
    return Playing(fmt::format("(role a) (next end) (<= terminal (true end)) (goal a 0) {}", rules),
                   GetParam())
        .moves();
  }
};
RUN_ON_EACH_REASONER(Meaning);

TEST_P(Meaning, MovesKeepTheirSpellingAndGoInTheOrderOfTheirText) {
  EXPECT_THAT(moves_under("(legal a b) (legal a (m 2)) (LEGAL a Z) (legal a (m 10)) (legal a b)"),
              ElementsAre("(m 10)", "(m 2)", "Z", "b"));
}

TEST_P(Meaning, TestsMayComeBeforeTheirVariablesAreBound) {
  EXPECT_THAT(moves_under("(n 1) (n 2) (n 3) (odd 1) (odd 3)"
                          "(<= (legal a (m ?x ?y)) (distinct ?x ?y) (not (odd ?x)) (n ?x) (n ?y))"),
              ElementsAre("(m 2 1)", "(m 2 3)"));
}

TEST_P(Meaning, OrMixesSentencesNegationsAndDistincts) {
  EXPECT_THAT(moves_under("(n 1) (n 2) (p 1 1) (<= (legal a (m ?x ?y)) (n ?x) (n ?y)"
                          "  (or (distinct ?x 1) (distinct ?y 2))"
                          "  (or (p ?x ?y) (or (not (p ?y ?y))) (or)))"),
              ElementsAre("(m 1 1)", "(m 2 2)"));
}

TEST_P(Meaning, BracketsRoundANameChangeATermButNotASentence) {
  EXPECT_THAT(moves_under("(p) (q f) (<= (legal a (f)) p) (<= (legal a never) (q (f)))"),
              ElementsAre("(f)"));
}

TEST_P(Meaning, OneNameWithTwoAritiesIsTwoRelations) {
  EXPECT_THAT(moves_under("(p 1) (p 2 3) (<= (legal a ?x) (p ?x))"), ElementsAre("1"));
}

TEST_P(Meaning, ACycleDoesNotSupportItself) {
  EXPECT_THAT(moves_under("(<= p q) (<= q p) (<= q (true never))"
                          "(<= (legal a yes) p) (<= (legal a no) (not p))"),
              ElementsAre("no"));
}

TEST_P(Meaning, NegationIsStratifiedBySentence) {
  EXPECT_THAT(moves_under("(init (e 0 1)) (init (e 1 2)) (init (e 2 3))"
                          "(<= (wins ?x) (true (e ?x ?y)) (not (wins ?y)))"
                          "(<= (legal a ?x) (wins ?x))"),
              ElementsAre("0", "2"));
}

TEST_P(Meaning, ALongRecursionNeedsNoDeepStack) {
  std::string chain;
  for (int i = 0; i < 50'000; ++i) chain += fmt::format("(s {} {})", i, i + 1);
  EXPECT_THAT(moves_under(chain + "(r 50000) (<= (r ?x) (s ?x ?y) (r ?y)) (<= (legal a go) (r 0))"),
              ElementsAre("go"));
}

TEST_P(Meaning, KeywordsStandInBodiesAndVariablesForWholeTerms) {
  const Playing game(R"((role a) (token (coin 1)) (token key)
      (<= (init ?f) (token ?f))
      (<= (legal a ?f) (true ?f))
      (<= (next ?f) (true ?f) (not (does a ?f)))
      (<= can (legal a ?m))
      (<= terminal (not can))
      (<= (goal a 100) terminal)
      (<= (goal ?r 0) (role ?r) (not (goal ?r 100))))",
                     GetParam());
  EXPECT_THAT(std::get<Scene::Facts>(game.position->scene().board), ElementsAre("(coin 1)", "key"));
  EXPECT_EQ(game.position->points(0), 0);
  play_line(*game.position, "(KEY) (coin 1)");
  EXPECT_EQ(game.position->record(), "(key) ((coin 1))");
  ASSERT_TRUE(game.position->over());
  EXPECT_EQ(game.position->points(0), 100);
}

TEST_P(Meaning, TwoRolesCompareGoalsAndOthersKeepThem) {
  const std::string rules =
      "(<= (legal ?r go) (role ?r)) (next end) (<= terminal (true end)) (role b) (role a)"
      "(<= (goal b 30) terminal) (<= (goal a 20) terminal)";
  const Playing two(rules, GetParam());
  EXPECT_EQ(two.rules.role(0), "b");
  EXPECT_TRUE(std::isnan(two.position->points(0)));
  play_line(*two.position, "(go go)");
  EXPECT_EQ(two.position->score(0), 1);
  EXPECT_EQ(two.position->score(1), 0);
  const Playing three(rules + "(role c) (goal c 0)", GetParam());
  play_line(*three.position, "(go go go)");
  EXPECT_EQ(three.position->score(0), 0.3F);
}

TEST_P(Meaning, EqualStatesAreEqualOnAnyReasonerHoweverReached) {
  const std::string text = contents_of(path_of("jobs/gdl/tictactoe.kif"));
  const SheetRules rules(sheet_of(text), GetParam());
  SheetPosition first(rules);
  SheetPosition second(rules);
  for (const auto ply : {std::array{0, 0}, {0, 3}, {6, 0}}) first.play(ply);
  for (const auto ply : {std::array{8, 0}, {0, 4}, {0, 0}}) second.play(ply);
  EXPECT_NE(first.record(), second.record());
  EXPECT_EQ(first.state(), second.state());
  EXPECT_EQ(first.hash(), second.hash());
  EXPECT_NE(first.hash(), rules.start()->hash());
}

TEST_P(Meaning, RandomRulesMeanWhatBruteForceSays) {
  for (int seed = 0; seed < 400; ++seed) {
    RandomRules rules(seed);
    SCOPED_TRACE(rules.text());
    const Playing game(rules.text(), GetParam());
    for (int ply = 0; ply < 3; ++ply, rules.advance()) {
      ASSERT_EQ(game.moves(), rules.moves()) << "ply " << ply;
      game.position->play(std::array{0});
    }
  }
}

/// Each game leaves some thousand terms that no other has, so the reasoner must often start anew.
TEST(GeneralReasoner, PlaysOnWhenItForgetsOldTerms) {
  std::string text = R"((role a) (legal a 0) (legal a 1) (init (list nil)) (init (step 0))
      (<= (next (list (cons ?m ?l))) (does a ?m) (true (list ?l)))
      (<= (next (step ?n)) (true (step ?m)) (s ?m ?n))
      (<= terminal (true (step 900)))
      (<= (goal a ?m) (true (list (cons ?m ?l)))))";
  for (int i = 0; i < 900; ++i) text += fmt::format("(s {} {})", i, i + 1);
  const Playing game(text, Reasoning::general);
  Random random(1);
  for (int match = 0; match < 1500; ++match) {
    game.position->restart();
    game.position->play_uniformly(900, random, {});
    ASSERT_TRUE(game.position->over());
    ASSERT_EQ(game.position->points(0), game.position->record().ends_with("(1)") ? 1 : 0);
  }
}

}  // namespace
}  // namespace plyscale::gdl
