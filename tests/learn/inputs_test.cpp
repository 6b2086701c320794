// What learners see of each game.
#include <algorithm>
#include <map>
#include <set>

#include "tests/learn/support.hpp"

namespace plyscale::learning {
namespace {

using Cells = std::vector<int>;

Cells cells_at(const Position& position, const Layout& layout) {
  Observation seen(layout);
  position.observe_inputs(seen);
  return {seen.cells().begin(), seen.cells().end()};
}

Cells cells_after(const Rules& rules, std::string_view line) {
  const auto position = rules.start();
  play_line(*position, line);
  return cells_at(*position, rules.input_layout());
}

bool are_images(const char* game, const char* line, const char* other_line) {
  const School school(game);
  const Cells cells = cells_after(*school.rules, line);
  const Cells other = cells_after(*school.rules, other_line);
  return std::ranges::any_of(school.rules->input_layout().images, [&](const Layout::Image& image) {
    Cells turned(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) turned[image.cells[cell]] = cells[cell];
    return turned == other;
  });
}

TEST(Inputs, KeepToTheirLayoutInEveryGame) {
  for (const std::string& game : every_kind_of_game) {
    const School school(game);
    const Layout layout = school.rules->input_layout();
    Observation seen(layout);
    std::set<Cells> different;
    for_each_random_position(*school.rules, 3, [&](const Position& position) {
      position.observe_inputs(seen);
      different.emplace(seen.cells().begin(), seen.cells().end());
      for (std::size_t cell = 0; cell < layout.cells.size(); ++cell)
        ASSERT_LT(seen.cells()[cell], layout.cells[cell].contents) << game;
      for_each_chooser(position, [&](int seat) {
        std::vector<MoveSlots> slots(position.move_count(seat));
        position.move_slots(seat, seen, slots);
        for (const MoveSlots& move : slots) ASSERT_LT(std::ranges::max(move), layout.move_slots);
      });
    });
    EXPECT_GT(different.size(), 4) << game;
  }
}

TEST(Inputs, ShowConnectFourFromTheMoversSideWithThePlayableCells) {
  EXPECT_THAT(cells_after(*School("connect4(rows=4,cols=4)").rules, "1 1 2"),
              testing::ElementsAre(2, 2, 3, 3, 1, 3, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0));
}

TEST(Inputs, TellAllPositionsOfASheetApart) {
  const School school("tictactoe.kif");
  const Layout layout = school.rules->input_layout();
  std::map<Cells, std::uint64_t> hashes;
  for_each_random_position(*school.rules, 200, [&](const Position& position) {
    EXPECT_EQ(hashes.emplace(cells_at(position, layout), position.hash()).first->second,
              position.hash());
  });
  EXPECT_GT(hashes.size(), 500);
}

TEST(Inputs, HaveTheSymmetriesOfTheRulesAndNoOthers) {
  EXPECT_TRUE(are_images("tictactoe", "a1 b1", "c3 c2"));
  EXPECT_TRUE(are_images("connect4", "1 2 2", "7 6 6"));
  EXPECT_TRUE(are_images("othello", "f5 d6", "e6 f4"));
  EXPECT_TRUE(are_images("go(size=5)", "a1 b1 c3", "e5 e4 c3"));
  EXPECT_TRUE(are_images("hex(size=5)", "a1 b1", "e5 d5"));
  EXPECT_FALSE(are_images("hex(size=5)", "a1 b1", "e1 d1"));
  EXPECT_FALSE(are_images("connect4", "1 2 2", "7 6 5"));
  for (const char* game : {"chess", "kalah"})
    EXPECT_TRUE(School(game).rules->input_layout().images.empty()) << game;
}

TEST(Inputs, ShowChessAlikeToEitherSide) {
  const School school("chess");
  EXPECT_EQ(cells_after(*school.rules, "[from 4k3/8/8/3p4/4P3/8/8/R3K3 w Q - 0 1]"),
            cells_after(*school.rules, "[from r3k3/8/8/4p3/3P4/8/8/4K3 b q - 0 1]"));
}

TEST(Inputs, RefuseAGamesMistakes) {
  const auto refusal_of = [](auto&& observe) {
    return refusal([&] {
      Layout layout;
      Observation seen = Observation::describing(layout);
      seen.begin(0);
      seen.board({.rows = 2, .cols = 2});
      observe(seen);
    });
  };
  EXPECT_EQ(refusal_of([](Observation& seen) { seen.put(3, 2); }), "(accepted)");
  EXPECT_THAT(refusal_of([](Observation& seen) { seen.put(4, 1); }), HasSubstr("cell 4"));
  EXPECT_THAT(refusal_of([](Observation& seen) { seen.put(0, 3); }), HasSubstr("has 3 contents"));
  EXPECT_THAT(refusal_of([](Observation& seen) { seen.count(0, 256); }), HasSubstr("2 to 256"));
  EXPECT_THAT(refusal_of([](Observation& seen) { seen.board({}); }), HasSubstr("one board"));
}

}  // namespace
}  // namespace plyscale::learning
