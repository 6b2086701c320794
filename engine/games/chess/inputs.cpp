// What a learner sees of a chess position.
#include "engine/games/inputs.hpp"

#include "engine/games/chess/attacks.hpp"
#include "engine/games/chess/chess.hpp"

namespace plyscale::classics::chess {

/// A square is empty, or has one of six men of either side, or is empty and in the mover's reach,
/// or has one of five men that the mover can take.
void Chess::observe(const State& state, learning::Observation& seen) {
  constexpr int own = 1, other = 7, in_reach = 13, en_prise = 14;
  constexpr int clock_stages = 4;
  const Board& board = state.board;
  const Colour mover = board.to_move;
  seen.board({.rows = 8,
              .cols = 8,
              .contents = en_prise + king,
              .view = mover == white ? learning::View::upright : learning::View::upside_down,
              .cells_per_move = 2});
  seen.seats_are_alike();
  Squares targets = 0;
  for (const auto& move : legal_moves(board)) targets |= only(move.target);
  put_all(seen, targets & ~board.occupied(), in_reach);
  for (const Piece piece : {pawn, knight, bishop, rook, queen, king}) {
    put_all(seen, board.men(mover, piece), own + piece);
    put_all(seen, board.men(opponent(mover), piece) & ~targets, other + piece);
    if (piece != king) put_all(seen, board.men(opponent(mover), piece) & targets, en_prise + piece);
  }
  for (const Colour colour : {mover, opponent(mover)})
    seen.count(count(board.castling_rooks & board.by_colour[colour]), 2);
  seen.count(state.halfmove_clock * clock_stages / fifty_moves_in_plies, clock_stages - 1);
}

std::vector<Move> Chess::every_move() {
  constexpr Squares last_ranks = rank_squares(0) | rank_squares(7);
  std::vector<Move> moves;
  for (std::uint8_t origin = 0; origin < 64; ++origin) {
    const Squares targets =
        rook_attacks(origin, 0) | bishop_attacks(origin, 0) | reach(origin).knight;
    const Squares promotions =
        rank_of(origin) == 1 || rank_of(origin) == 6 ? reach(origin).king & last_ranks : 0;
    for (std::uint8_t target = 0; target < 64; ++target) {
      if ((targets & only(target)) != 0) moves.push_back({origin, target, queen, queen});
      if ((promotions & only(target)) == 0) continue;
      for (const Piece piece : {knight, bishop, rook, queen})
        moves.push_back({origin, target, pawn, piece});
    }
  }
  return moves;
}

}  // namespace plyscale::classics::chess
