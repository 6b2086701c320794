// What a learner sees of a chess position.
#include "engine/games/inputs.hpp"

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

}  // namespace plyscale::classics::chess
