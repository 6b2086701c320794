// The compile-time view of a game: what a search that is compiled for it may ask.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "engine/core/observation.hpp"
#include "engine/core/playouts.hpp"
#include "engine/core/scene.hpp"
#include "engine/core/terms.hpp"

namespace plyscale {

/// The legal moves, in move order.
template <class List, class Move>
concept ListOf = requires(const List list, int place) {
  { list.size() } -> std::convertible_to<int>;
  { list[place] } -> std::convertible_to<Move>;
};

/// Searches count moves in `int`, whatever a game's own list does.
int length_of(const auto& moves) { return static_cast<int>(moves.size()); }

/// Calls `visit` with each move of a list in turn, by the list's own quicker way if it has one.
void visit_moves(const auto& moves, const auto& visit) {
  if constexpr (requires { moves.visit_in_order(visit); }) {
    moves.visit_in_order(visit);
  } else {
    for (int place = 0; place < length_of(moves); ++place) visit(moves[place]);
  }
}

/// A game is an immutable value that holds the parameters; its State holds the rest, and may be
/// sized at run time. There may be any number of seats, and a seat may move twice running.
template <class G>
concept Game =
    std::copyable<typename G::State> && std::regular<typename G::Move> &&
    requires(const G game, const typename G::State state, typename G::Move move, int seat,
             std::string& text) {
      { game.seats() } -> std::same_as<int>;
      { game.start() } -> std::same_as<typename G::State>;
      { game.over(state) } -> std::same_as<bool>;
      { game.mover(state) } -> std::same_as<int>;
      { game.moves(state) } -> ListOf<typename G::Move>;  // Empty exactly when the game is over.
      { game.after(state, move) } -> std::same_as<typename G::State>;
      { game.score(state, seat) } -> std::same_as<float>;   // From 0 to 1, once the game is over.
      { game.hash(state) } -> std::same_as<std::uint64_t>;  // Of all that bears on later play.
      game.write(move, text);  // Appends the move's notation: lower case, without spaces.
    };

/// The game counts points, which also gives it `eval=material`.
template <class G>
concept HasPoints = requires(const G game, const typename G::State state, int seat) {
  { game.points(state, seat) } -> std::same_as<int>;
};

/// The game has `eval=lines`: an estimate for seat 0, within ±500,000.
template <class G>
concept HasLines = requires(const G game, const typename G::State state) {
  { game.lines(state) } -> std::same_as<int>;
};

/// The game has one of the usual boards, which gives it both fields and a drawing.
template <class G>
concept HasScene = requires(const G game, const typename G::State state) {
  { game.scene(state) } -> std::same_as<Scene>;
};

namespace drawings {

/// The game tells outside programs its state.
template <class G>
concept HasFields = requires(const G game, const typename G::State state) {
  { game.fields(state) } -> std::same_as<Fields>;
};

/// The game draws itself, at the terminal and on the page.
template <class G>
concept HasDrawing = requires(const G game, const typename G::State state) {
  { game.drawing(state) } -> std::same_as<Drawing>;
};

}  // namespace drawings

namespace notations {

struct Formats;

/// The game can start from any position that is written in a notation of its own, such as FEN.
/// Seat 0 moves first from there. `read_state` throws BadInput.
template <class G>
concept HasSetups = requires(const G game, const typename G::State state, std::string_view text) {
  { game.read_state(text) } -> std::same_as<typename G::State>;
  { game.write_state(state) } -> std::same_as<std::string>;
};

/// People write the game's moves in another way too, such as `Nf3`. `read_move` gives nothing
/// unless the text names exactly one legal move.
template <class G>
concept HasStandardNotation = requires(const G game, const typename G::State state,
                                       const typename G::Move move, std::string_view text) {
  { game.standard_notation(state, move) } -> std::same_as<std::string>;
  { game.read_move(state, text) } -> std::same_as<std::optional<typename G::Move>>;
};

/// The game's `hash` covers a history of repetitions. This one leaves that out, so that a book's
/// lines to one board count as one position.
template <class G>
concept HasBoardHash = requires(const G game, const typename G::State state) {
  { game.board_hash(state) } -> std::same_as<std::uint64_t>;
};

/// The game has file formats of its own, for books or for export.
template <class G>
concept HasFormats = requires {
  { G::formats() } -> std::same_as<const Formats*>;
};

}  // namespace notations

namespace searches {

/// Playouts shun some legal moves, as those of Go fill no eye. At least one legal move must suit,
/// and the game's `playout` must keep to the same rule.
template <class G>
concept HasPlayoutRule =
    requires(const G game, const typename G::State state, const typename G::Move move) {
      { game.suits_playouts(state, move) } -> std::same_as<bool>;
    };

/// The game has captures, which alpha-beta can follow past its horizon. The value is 0 for a quiet
/// move, and larger for a capture that should be tried sooner.
template <class G>
concept HasCaptures =
    requires(const G game, const typename G::State state, const typename G::Move move) {
      { game.capture_value(state, move) } -> std::same_as<int>;
    };

/// The game counts move sequences itself, as `perft` does, for speed or by its field's convention.
template <class G>
concept HasSequenceCount = requires(const G game, const typename G::State state, int depth) {
  { game.count_sequences(state, depth) } -> std::same_as<std::uint64_t>;
};

}  // namespace searches

namespace learning {

/// The game shows its states to learners.
template <class G>
concept HasInputs = requires(const G game, const typename G::State state, Observation& seen) {
  game.observe(state, seen);
};

/// The game says which cells of its board a move names. A policy then shares what it learns among
/// the moves to a cell, and among their mirror images.
template <class G>
concept HasMoveCells =
    requires(const G game, const typename G::State state, const typename G::Move move) {
      { game.move_cells(state, move) } -> std::same_as<MoveCells>;
    };

/// The game lists every move that can ever be legal, with one for each notation. Their places are
/// its *actions*. Unless a Move is a small integer, the game also needs `int move_id(Move)`: a
/// small number that two moves share exactly when they are written alike.
template <class G>
concept HasEveryMove = requires(const G game) {
  { game.every_move() } -> std::same_as<std::vector<typename G::Move>>;
};

template <HasEveryMove G>
std::uint32_t id_of_move(const G& game, const typename G::Move& move) {
  if constexpr (std::integral<typename G::Move>) {
    return static_cast<std::make_unsigned_t<typename G::Move>>(move);
  } else {
    return game.move_id(move);
  }
}

}  // namespace learning

/// A move means something else from one state to the next, as a column does in Connect Four. MAST
/// and RAVE then pool what they learn by this number, and not by the move.
template <class G>
concept HasMoveKey =
    requires(const G game, const typename G::State state, const typename G::Move move) {
      { game.move_key(state, move) } -> std::integral;
    };

// The rest are optional short cuts, which the searches take where a game offers them.

/// The game draws a uniformly random legal move without listing them all.
template <class G>
concept HasRandomMove = requires(const G game, const typename G::State state, Dice& dice) {
  { game.random_move(state, dice) } -> std::same_as<typename G::Move>;
};

/// The game plays uniformly at random until `score` gives the final result, which may be before the
/// end. Nothing can stop that, so it must be brief.
template <class G>
concept HasPlayout = requires(const G game, const typename G::State state, Dice& dice) {
  { game.playout(state, dice) } -> std::same_as<typename G::State>;
};

/// A game of two seats runs a batch of `playout`s from an unfinished state at once, and gives the
/// mover's wins less its losses.
template <class G>
concept HasNetWins = requires(const G game, const typename G::State state, Playouts playouts) {
  { game.net_wins(state, playouts) } -> std::same_as<int>;
};

namespace searches {

/// A game of two seats runs a batch of `playout`s at once: all from one unfinished state, or each
/// from its own. A result is 1 if the mover of that state wins, 0 for a draw, and -1 for a loss.
template <class G>
concept HasLanes =
    requires(const G game, std::span<const typename G::State> starts, Playouts playouts,
             std::span<std::int8_t> results) { game.play_in_lanes(starts, playouts, results); };

}  // namespace searches

/// The game knows how many more plies it can last at most.
template <class G>
concept HasPliesLeft = requires(const G game, const typename G::State state) {
  { game.plies_left(state) } -> std::same_as<int>;
};

/// Counts the move sequences of exactly `depth` plies.
template <Game G>
std::uint64_t perft(const G& game, const typename G::State& state, int depth) {
  if (depth == 0) return 1;
  const auto moves = game.moves(state);
  if (depth == 1) return length_of(moves);
  std::uint64_t leaves = 0;
  for (int i = 0; i < length_of(moves); ++i)
    leaves += perft(game, game.after(state, moves[i]), depth - 1);
  return leaves;
}

namespace searches {

/// For a game of a user's that breaks the rule on `moves`. Throws BadInput.
[[noreturn]] void refuse_dead_end();

/// Of the moves in an unfinished state.
int count_or_refuse(const auto& moves) {
  const int count = length_of(moves);
  if (count == 0) [[unlikely]]
    refuse_dead_end();
  return count;
}

}  // namespace searches

template <Game G>
typename G::Move random_move(const G& game, const typename G::State& state, Dice& dice) {
  if constexpr (HasRandomMove<G>) {
    return game.random_move(state, dice);
  } else {
    const auto moves = game.moves(state);
    return moves[dice.below(searches::count_or_refuse(moves))];
  }
}

/// A state with the scores of a uniformly random game from `state`. On a large board that may take
/// seconds. A game with no playout of its own plays on the copy.
template <Game G>
typename G::State playout(const G& game, typename G::State state,  // NOLINT(*-value-param)
                          Dice& dice, const std::stop_token& stop) {
  throw_if_stopped(stop);
  if constexpr (HasPlayout<G>) {
    return game.playout(state, dice);
  } else {
    for (; !game.over(state); throw_if_stopped(stop)) {
      state = game.after(state, random_move(game, state, dice));
    }
    return state;
  }
}

/// The sum of the scores of `seat` over a batch of playouts.
template <Game G>
double total_score(const G& game, const typename G::State& state, int seat,
                   const Playouts& playouts, const std::stop_token& stop) {
  if constexpr (HasNetWins<G> || searches::HasLanes<G>) {
    // Fewer leave most lanes idle.
    constexpr int least_batch = 3;
    if (playouts.count >= least_batch && !game.over(state)) {
      throw_if_stopped(stop);
      int net = 0;
      if constexpr (HasNetWins<G>) {
        net = game.net_wins(state, playouts);
      } else {
        net = searches::net_wins_in_lanes(game, state, playouts);
      }
      return (playouts.count + (seat == game.mover(state) ? net : -net)) / 2.0;
    }
  }
  double total = 0;
  for (int nth = 0; nth < playouts.count; ++nth) {
    Dice dice = playouts.dice(nth);
    total += game.score(playout(game, state, dice, stop), seat);
  }
  return total;
}

}  // namespace plyscale
