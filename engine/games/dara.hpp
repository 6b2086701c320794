// Dara on bitboards. A row is `cols + 1` bits; the spare one is never taken, so runs end there.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "engine/games/bits.hpp"
#include "engine/games/dara_moves.hpp"
#include "engine/games/notation.hpp"

namespace plyscale {

struct DaraRules {
  int rows = 5;
  int cols = 6;
  int pieces = 12;
  bool drop_threes = true;
  int quiet = 100;
};

template <class Bits>
class Dara {
 public:
  using Move = DaraMove;
  using Moves = DaraMoves<width_in_bits<Bits>>;

  enum class Status : std::uint8_t { playing, drawn, mover_lost };

  struct State {
    Bits own{};  ///< The mover's pieces.
    Bits other{};
    std::int16_t in_hand = 0;  ///< Over both seats.
    std::int16_t quiet = 0;    ///< Slides since the last capture.
    std::uint8_t mover = 0;
    Status status = Status::playing;
  };

  explicit Dara(DaraRules rules) : rules_(rules), stride_(rules.cols + 1) {
    for (int row = 0; row < rules.rows; ++row) {
      for (int col = 0; col < rules.cols; ++col) cells_ |= bit<Bits>(row * stride_ + col);
    }
  }

  int seats() const { return 2; }
  State start() const { return {.in_hand = static_cast<std::int16_t>(2 * rules_.pieces)}; }
  bool over(const State& state) const { return state.status != Status::playing; }
  int mover(const State& state) const { return state.mover; }

  Moves moves(const State& state) const {
    Moves list;
    if (over(state)) return list;
    if (state.in_hand > 0) {
      for_each_bit(drops(state), [&](int cell) { list.add_step(Move::none, cell, false); });
      return list;
    }
    const Slides slides = slides_of(state.own, empty(state));
    if (any(all_of(slides.capturing))) {
      for_each_bit(unprotected(state.other), [&](int cell) { list.add_victim(cell); });
    }
    for_each_bit(all_of(slides.legal), [&](int origin) {
      for (int way = 0; way < 4; ++way) {
        if (!has(slides.legal[way], origin)) continue;
        list.add_step(origin, origin + steps()[way], has(slides.capturing[way], origin));
      }
    });
    return list;
  }

  State after(const State& state, Move move) const {
    State next{state.other, state.own | bit<Bits>(move.target), state.in_hand};
    next.mover = state.mover ^ 1;
    if (move.origin == Move::none) {
      --next.in_hand;
    } else {
      next.other ^= bit<Bits>(move.origin);
      if (move.victim == Move::none) {
        next.quiet = static_cast<std::int16_t>(state.quiet + 1);
      } else {
        next.own ^= bit<Bits>(move.victim);
      }
    }
    next.status = status_of(next);
    return next;
  }

  float score(const State& state, int seat) const {
    if (state.status == Status::drawn) return 0.5F;
    return seat == state.mover ? 0.0F : 1.0F;
  }

  int points(const State& state, int seat) const {
    const int in_hand = (state.in_hand + seat) / 2;
    return in_hand + count(seat == state.mover ? state.own : state.other);
  }

  /// A piece is worth 1000. The rest, 20 for a slide that makes a run of three and 4 for a cell
  /// where a piece would, never outweighs one.
  int lines(const State& state) const {
    const int shape = prospects(state.own, state) - prospects(state.other, state);
    return 1000 * (points(state, 0) - points(state, 1)) +
           std::clamp(state.mover == 0 ? shape : -shape, -499, 499);
  }

  std::uint64_t hash(const State& state) const {
    const std::uint64_t counters = (state.in_hand << 16 | state.quiet) << 1 | state.mover;
    return hash_bits(hash_bits(counters, state.own), state.other);
  }

  void write(Move move, std::string& text) const {
    const auto cell = [&](int place) { write_cell(place % stride_, place / stride_, text); };
    if (move.origin != Move::none) {
      cell(move.origin);
      text += '-';
    }
    cell(move.target);
    if (move.victim != Move::none) {
      text += 'x';
      cell(move.victim);
    }
  }

 private:
  /// The cells where a new piece would stand in a run of at least three, and of at least four.
  struct Runs {
    Bits three;
    Bits four;

    Runs operator|(const Runs& more) const { return {three | more.three, four | more.four}; }
  };

  /// The origins of slides, for each of `steps()`.
  struct Slides {
    std::array<Bits, 4> legal;
    std::array<Bits, 4> capturing;
  };

  /// In the order of their targets.
  std::array<int, 4> steps() const { return {-stride_, -1, 1, stride_}; }

  /// The cells that have one of `bits` a `step` away.
  static Bits beside(const Bits& bits, int step) { return step > 0 ? bits >> step : bits << -step; }

  static Bits all_of(const std::array<Bits, 4>& ways) {
    return ways[0] | ways[1] | ways[2] | ways[3];
  }

  /// Counts only the pieces on one side.
  static Runs runs_towards(const Bits& pieces, int step) {
    const Bits two = beside(pieces & beside(pieces, step), step);
    return {two, two & beside(two, step)};
  }

  static Runs runs_along(const Bits& pieces, int step) {
    const Runs ahead = runs_towards(pieces, step);
    const Runs behind = runs_towards(pieces, -step);
    const Bits between = beside(pieces, step) & beside(pieces, -step);
    return ahead | behind | Runs{between, between & (ahead.three | behind.three)};
  }

  Runs runs(const Bits& pieces) const {
    return runs_along(pieces, 1) | runs_along(pieces, stride_);
  }

  Bits empty(const State& state) const { return cells_ & ~(state.own | state.other); }

  Bits drops(const State& state) const {
    const Runs made = runs(state.own);
    return empty(state) & ~(rules_.drop_threes ? made.four : made.three);
  }

  Slides slides_of(const Bits& pieces, const Bits& empty) const {
    const Runs in_row = runs_along(pieces, 1);
    const Runs in_column = runs_along(pieces, stride_);
    Slides slides;
    for (int way = 0; way < 4; ++way) {
      // The cell behind the target is the one just left, so along the slide only ahead counts.
      const int step = steps()[way];
      const Runs made = runs_towards(pieces, step) | (way == 1 || way == 2 ? in_column : in_row);
      slides.legal[way] = pieces & beside(empty & ~made.four, step);
      slides.capturing[way] = slides.legal[way] & beside(made.three, step);
    }
    return slides;
  }

  Bits unprotected(const Bits& pieces) const { return pieces & ~runs(pieces).three; }

  Status status_of(const State& state) const {
    if (state.quiet >= rules_.quiet) return Status::drawn;
    const bool plays_on =
        state.in_hand > 0
            ? any(drops(state))
            : count(state.own) >= 3 && any(all_of(slides_of(state.own, empty(state)).legal));
    return plays_on ? Status::playing : Status::mover_lost;
  }

  int prospects(const Bits& pieces, const State& state) const {
    const Runs made = runs(pieces);
    int value = 4 * count(empty(state) & made.three & ~made.four);
    for (const Bits& origins : slides_of(pieces, empty(state)).capturing)
      value += 20 * count(origins);
    return value;
  }

  DaraRules rules_;
  int stride_;
  Bits cells_{};
};

void add_dara(class Catalog& catalog);

}  // namespace plyscale
