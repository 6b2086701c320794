// Counts from an independent, array-based implementation of the rules. Those for Connect Four and
// Kalah from the start also equal OpenSpiel's.
#include <cstdint>
#include <vector>

#include <gtest/gtest.h>

#include "tests/engine/support.hpp"

namespace plyscale {
namespace {

struct Counts {
  const char* game;
  const char* moves;
  std::vector<std::uint64_t> by_depth;
};

const std::vector<Counts> known_counts{
    {"tictactoe", "", {9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872}},
    {"connect4", "", {7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572}},
    {"connect4(cols=5,rows=4)", "", {5, 25, 125, 625, 3120, 15500, 76300, 363308, 1718544}},
    {"connect4(cols=9,rows=7)", "", {9, 81, 729, 6561, 59049, 531441, 4782969}},
    {"kalah", "", {6, 35, 185, 942, 4690, 23233, 114430, 563055, 2763490, 13519607}},
    {"kalah(capture=always)",
     "",
     {6, 35, 185, 942, 4685, 23169, 113959, 559885, 2743126, 13394138}},
    {"kalah(pits=4,stones=12)", "", {4, 16, 64, 252, 983, 3812, 14734, 56006, 211803}},
    {"mancala", "", {6, 31, 144, 674, 3082, 13939, 61793, 269490, 1155417}},
    {"mancala(capture=both,stones=3)", "", {6, 31, 148, 681, 3009, 13117, 55190, 226093}},
    {"dara", "", {30, 870, 24360, 657720}},
    {"dara",
     "c2 f2 c4 e2 b3 a3 c5 c3 d4 b2 b5 f4 f1 d5 e4 d1 d2 e3 a1 b1",
     {9, 81, 576, 3780, 47724}},
    {"dara",
     "a4 b5 b1 d3 b2 a2 c1 b3 a3 c5 e2 f4 b4 e1 a1 c4 f3 f1 c3 d1 f5 d2 d5 e4",
     {17, 151, 2029, 30922, 419218}},
    {"dara",
     "f3 a4 d4 e3 c4 f4 f5 f1 b5 f2 a3 c3 a1 b4 b1 a5 e2 e5 c2 d3 d5 a2 e4 e1",
     {26, 219, 4710, 69891, 1331552}},
    {"dara",
     "d2 e1 e3 f3 f4 c1 e4 d1 c3 c2 f1 c4 b3 d5 a3 a2 d4 a5 e5 b4 a1 c5 f2 e2 c3-d3xa2 c4-c3xa3 "
     "f4-f5 c2-b2 f5-f4xc3 b2-c2 a1-a2 c5-c4 b3-c3xe2 c4-c5 e3-e2xa5 c5-b5 e2-e3xc2 b5-c5 f4-f5 "
     "b4-b5xf1 f2-f1 f3-f2 a2-a3 f2-f3 c3-b3 c5-c4 b3-c3xb5 f3-f2 c3-b3 c4-c3",
     {12, 89, 1817, 16461}},
    {"dara",
     "e4 d2 c5 f3 e1 c2 d1 c1 f4 b1 a3 e2 f1 d5 b4 a2 b2 a4 e3 c3 a5 d4 b3 e5 f4-f5 a2-a1xa5 e4-f4 "
     "e2-f2 b4-c4 d2-d3xc5 c4-c5 f2-e2 c5-c4 d3-d2xf4 a3-a2 a4-a5 c4-b4xa5 d4-d3 e3-e4 f3-e3xe4 "
     "f5-f4 e2-f2 a2-a3 e5-f5 a3-a4 d5-e5 f4-f3 e5-e4 a4-a5 e4-e5",
     {8, 97, 1219, 21876}},
    {"dara(drop_threes=false)",
     "c4 e1 a3 e4 d2 c3 c5 f5 b3 a5 f4 d3 c1 a1 c2 b5 e5 f1",
     {9, 83, 526, 3792}},
    {"dara(quiet=3)",
     "d3 b4 a5 a3 d5 d1 e2 b3 a4 d2 b2 b1 c5 c1 f4 a2 e3 f5 f1 c3 f3 e5 d4 c2",
     {35, 325, 8706, 113715, 2538275, 37372539}},
    {"dara(cols=8,pieces=24,rows=8)",
     "b4 g4 f4 b5 c4 g2 d3 a3 d2 e1 e7 e8 b3 h1 a2 g5 h4 c1 d5 b1 e6 g6 a5 a7 h8 f6 f2 e2 g1 b8 c2 "
     "a6 g3 h2 g7 f8 a4 c7 d6 e5 e3 b7 f7 c6 a8 a1 e4 d8 d3-c3xh1 b7-b6xa5 g1-f1 b6-b7xd2",
     {100, 8525, 639887}},
    {"dara(cols=19,pieces=60,rows=19)",
     "k10 m7 m5 n1 e2 q6 e16 r3 m19 q10 j9 l12 o2 g2 d19 g19 c15 m1 e17 d1 n5 o8 n9 m12 b13 e8 p7 "
     "e9 p13 i6 l16 n6 f11 n15 b6 n12 k5 b12 o15 n19 i1 i11 s7 a9 n14 l15 a15 f9 k18 r16 c6 k9 l4 "
     "p10 c4 m11 r12 r1 c8 s18 c11 r19 a11 g12 f17 e12 o7 n8 o4 o17 j15 m3 m18 l14 a14 g8 f19 d4 "
     "h4 m8 b18 k19 l10 h13 k14 l5 g7 m13 b7 l3 p15 n16 p6 b9 h9 j2 l9 e19 b4 d13 s10 i18 d11 i10 "
     "o1 g6 j10 o13 a10 c12 i5 f7 a5 p5 f16 i3 h10 h2 n4 d16 d11-d10 n6-m6xc15 o4-o3xc12 e8-f8xf11",
     {546, 235572}},
    {"kalah",
     "5 1 3 5 6 6 6 3 1 4 1 5 2 1 6 5 4 4",
     {5, 22, 104, 438, 1970, 8452, 36979, 160930, 697777}},
    {"mancala", "4 1 1 2 3 3 1 4 3 3 5 3", {2, 8, 22, 68, 183, 466, 1097, 2372}},
};

TEST(Perft, MeetsKnownCounts) {
  for (const auto& [game, moves, by_depth] : known_counts) {
    const Board board(game, moves);
    for (int depth = 1; depth <= std::ssize(by_depth); ++depth) {
      EXPECT_EQ(board.position->perft(depth), by_depth[depth - 1])
          << game << " after \"" << moves << "\" at depth " << depth;
    }
  }
}

}  // namespace
}  // namespace plyscale
