// Chess by the FIDE laws, in which the draws that a player could claim happen at once.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/drawing.hpp"
#include "engine/core/game.hpp"
#include "engine/core/terms.hpp"
#include "engine/games/chess/fen.hpp"
#include "engine/games/chess/history.hpp"
#include "engine/games/chess/moves.hpp"

namespace plyscale {
class Catalog;
}

namespace plyscale::classics::chess {

enum class Ending : std::uint8_t {
  none,
  checkmate,
  stalemate,
  insufficient_material,
  fifty_moves,
  repetition,
};

class Chess {
 public:
  using Move = chess::Move;

  struct State : Setup {
    Colour first_colour = white;  ///< That of seat 0.
    Ending ending = Ending::none;
    History history;

    Colour colour_of(int seat) const { return seat == 0 ? first_colour : opponent(first_colour); }
  };

  /// In hundredths of a pawn. docs/chess.md gives the sources.
  static constexpr std::array terms{
      evaluations::Term{"pawns", 100, "the pawns"},
      evaluations::Term{"knights", 300, "the knights"},
      evaluations::Term{"bishops", 300, "the bishops"},
      evaluations::Term{"rooks", 500, "the rooks"},
      evaluations::Term{"queens", 900, "the queens"},
      evaluations::Term{"mobility", 10, "the moves of knights, bishops, rooks and queens"},
      evaluations::Term{"doubled", -50, "pawns behind another of their colour"},
      evaluations::Term{"isolated", -50, "pawns with none of their colour on the next files"},
      evaluations::Term{"backward", -50, "pawns that are left behind and cannot safely advance"},
      evaluations::Term{"passed", 15, "passed pawns, each counted 1 to 7 times by its rank"},
      evaluations::Term{"bishop_pair", 50, "having bishops on both colours"},
      evaluations::Term{"open_files", 10, "rooks on half-open files, and twice on open ones"},
      evaluations::Term{"placement", 1, "piece-square tables, in hundredths of a pawn"},
      evaluations::Term{"mop_up", 10, "how near the king is to a bare enemy king"},
  };

  /// Throws BadInput.
  explicit Chess(std::string_view fen = usual_start) : start_(read_state(fen)) {}

  static int seats() { return 2; }
  State start() const { return start_; }
  static bool over(const State& state) { return state.ending != Ending::none; }
  static int mover(const State& state) { return state.board.to_move == state.first_colour ? 0 : 1; }
  static Moves moves(const State& state) {
    return over(state) ? Moves() : legal_moves(state.board);
  }
  static State after(const State& state, Move move);
  static std::uint64_t hash(const State& state);
  static std::uint64_t board_hash(const State& state);

  static Move random_move(const State& state, Dice& dice) {
    return random_legal_move(state.board, dice);
  }

  static float score(const State& state, int seat) {
    if (state.ending != Ending::checkmate) return 0.5F;
    return seat == mover(state) ? 0.0F : 1.0F;
  }

  /// The seat's material, with 1 for a pawn, 3 for a knight or bishop, 5 for a rook, 9 for a queen.
  static int points(const State& state, int seat);
  static std::array<int, terms.size()> term_values(const State& state);

  /// Ranks captures and promotions by the material that they gain, and then by the lesser piece.
  static int capture_value(const State& state, Move move);

  static void observe(const State& state, learning::Observation& seen);
  static learning::MoveCells move_cells(const State& /*state*/, Move move) {
    return learning::MoveCells(move.target, move.origin);
  }

  /// The 1,968 moves that UCI can write.
  static std::vector<Move> every_move();
  static int move_id(Move move) {
    return move.origin | move.target << 6 | (move.is_promotion() ? move.becomes : pawn) << 12;
  }

  /// It plays on through the three draws, as every published count does.
  static std::uint64_t count_sequences(const State& state, int depth) {
    return count_move_sequences(state.board, depth);
  }

  /// As in UCI: `e2e4`, `e1g1`, `e7e8q`.
  static void write(Move move, std::string& text);
  static std::string standard_notation(const State& state, Move move);
  static std::optional<Move> read_move(const State& state, std::string_view text);

  static State read_state(std::string_view fen);
  static std::string write_state(const State& state) { return write_fen(state); }
  static const notations::Formats* formats();

  static drawings::Fields fields(const State& state);
  static drawings::Drawing drawing(const State& state);

 private:
  State start_;
};

void add_to(Catalog& catalog);

}  // namespace plyscale::classics::chess
