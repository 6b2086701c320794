// Other people's sheets, against the counts, games and verdicts of ggp-base.
#include <nlohmann/json.hpp>

#include "tests/gdl/support.hpp"

namespace plyscale::gdl {
namespace {

using nlohmann::json;

void check_recorded_game(Position& position, const json& game) {
  for (std::size_t ply = 0; ply < game.at("moves").size(); ++ply) {
    ASSERT_FALSE(position.over()) << "ply " << ply;
    std::vector<int> places(position.seats());
    for (int seat = 0; seat < position.seats(); ++seat) {
      EXPECT_EQ(position.move_count(seat), game["legal_counts"][ply][seat].get<int>());
      const auto move = game["moves"][ply][seat].get<std::string>();
      places[seat] = find_move(position, seat, move).value_or(-1);
      ASSERT_GE(places[seat], 0) << move << " in ply " << ply;
      EXPECT_EQ(position.notation(seat, places[seat]), move);
    }
    position.play(places);
  }
  ASSERT_TRUE(position.over());
  for (int seat = 0; seat < position.seats(); ++seat) {
    EXPECT_EQ(position.points(seat), game["goals"][seat].get<float>());
  }
}

void check_play(const std::string& text, const json& expected, Reasoning reasoning) {
  const Playing game(text, reasoning);
  ASSERT_EQ(game.rules.seats(), expected.at("roles").size());
  for (int seat = 0; seat < game.rules.seats(); ++seat) {
    EXPECT_EQ(game.rules.role(seat), expected["roles"][seat].get<std::string>());
  }
  int depth = 0;
  for (const json& count : expected.at("perft")) {
    EXPECT_EQ(game.position->perft(++depth), count.get<std::uint64_t>()) << "depth " << depth;
  }
  check_recorded_game(*game.position, expected.at("playout"));
}

std::string verdict_on(const std::string& text) {
  Warnings warnings;
  if (refusal([&] { read_sheet(text, "theirs", warnings); }) != "(accepted)") return "reject";
  return warnings.empty() ? "ok" : "warn";
}

class Reference : public OnEachReasoner {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder_)) GTEST_SKIP() << folder_ << " is absent";
  }

  std::string read(const std::string& file) const { return contents_of(folder_ / file); }

 private:
  std::filesystem::path folder_ = path_of("../shared/reference/gdl");
};
RUN_ON_EACH_REASONER(Reference);

TEST_P(Reference, ConformanceSheets) {
  const json all = json::parse(read("conformance/expected.json"));
  ASSERT_FALSE(all.empty());
  for (const auto& [file, expected] : all.items()) {
    SCOPED_TRACE(file);
    const std::string text = read("conformance/" + file);
    EXPECT_EQ(verdict_on(text), expected.at("ggp_base_validator").get<std::string>());
    if (expected.contains("perft")) check_play(text, expected, GetParam());
  }
}

TEST_P(Reference, PublicGames) {
  const json all = json::parse(read("games/expected.json"));
  ASSERT_FALSE(all.empty());
  for (const auto& [name, expected] : all.items()) {
    SCOPED_TRACE(name);
    check_play(read("games/" + name + ".kif"), expected, GetParam());
  }
}

}  // namespace
}  // namespace plyscale::gdl
