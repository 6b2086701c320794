// Dara on bitboards. A row is `cols + 1` bits; the spare one is never taken, so runs end there.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/remarks.hpp"
#include "engine/core/scene.hpp"
#include "engine/core/terms.hpp"
#include "engine/games/bits.hpp"
#include "engine/games/dara/moves.hpp"
#include "engine/games/dara/saidu.hpp"
#include "engine/games/inputs.hpp"
#include "engine/games/notation.hpp"
#include "engine/games/wide_bits.hpp"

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

  static constexpr bool keeps_older_eval = true;
  static constexpr std::array terms{
      evaluations::Term{"pieces", 100, "the seat's pieces, on the board or in hand"},
      evaluations::Term{"threats", 30, "its slides that make a run of three"},
      evaluations::Term{"gaps", 4, "the empty cells where its piece would make a run of three"},
      evaluations::Term{"safe", 5, "its pieces in runs of three, which cannot be captured"},
      evaluations::Term{"mobility", 6, "its legal slides"},
      evaluations::Term{"initiative", 70, "having the move, and a slide that makes three"}};

  explicit Dara(DaraRules rules) : rules_(rules), stride_(rules.cols + 1) {
    for (int row = 0; row < rules.rows; ++row) {
      for (int col = 0; col < rules.cols; ++col) cells_ = cells_ | bit<Bits>(row * stride_ + col);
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
      for_each_bit(drops(state), [&](int cell) { list.add_step(Move::none, cell, true); });
    } else {
      list_slides(state, list);
    }
    return list;
  }

  /// Counts the moves by their bitboards, and decodes only the one that it draws.
  Move random_move(const State& state, Dice& dice) const {
    if (state.in_hand > 0) {
      const Bits cells = drops(state);
      return {.target = static_cast<std::int16_t>(nth_bit(cells, dice.below(count(cells))))};
    }
    const Slides slides = slides_of(state.own, empty(state));
    const Bits victims = victims_of(slides, state.other);
    // Each legal slide counts once, and each capture again for every victim after the first.
    const int legal = count_all(slides.legal);
    const int others = std::max(count(victims) - 1, 0);
    const int drawn = dice.below(legal + others * count_all(slides.threes));
    if (drawn >= legal) {
      const auto [way, origin] = nth_slide(slides.threes, (drawn - legal) / others);
      return slide(way, origin, nth_bit(victims, 1 + (drawn - legal) % others));
    }
    const auto [way, origin] = nth_slide(slides.legal, drawn);
    const bool captures = has(slides.threes[way], origin) && any(victims);
    return slide(way, origin, captures ? nth_bit(victims, 0) : Move::none);
  }

  State after(const State& state, Move move) const {
    State next{state.other, state.own | bit<Bits>(move.target), state.in_hand};
    next.mover = state.mover ^ 1;
    if (move.origin == Move::none) {
      --next.in_hand;
    } else {
      next.other = next.other ^ bit<Bits>(move.origin);
      if (move.victim == Move::none) {
        next.quiet = static_cast<std::int16_t>(state.quiet + 1);
      } else {
        next.own = next.own ^ bit<Bits>(move.victim);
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

  std::array<int, terms.size()> term_values(const State& state) const {
    const auto own = terms_of(state, state.own, state.mover);
    auto values = terms_of(state, state.other, 1 - state.mover);
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = (own[i] - values[i]) * (1 - 2 * state.mover);
    return values;
  }

  int capture_value(const State& /*state*/, Move move) const {
    return move.victim == Move::none ? 0 : 1;
  }

  /// The fourth content is an empty cell that a move can reach.
  void observe(const State& state, learning::Observation& seen) const {
    constexpr int quiet_stages = 4;
    seen.board({.rows = rules_.rows,
                .cols = rules_.cols,
                .contents = 4,
                .row_step = stride_,
                .symmetry = learning::Symmetry::full,
                .cells_per_move = 3});
    seen.seats_are_alike();
    put_all(seen, state.own, 1);
    put_all(seen, state.other, 2);
    put_all(seen, state.in_hand > 0 ? drops(state) : targets_of(slides_of(state.own, empty(state))),
            3);
    seen.count(state.in_hand, std::min(2 * rules_.pieces, learning::Layout::most_contents - 1));
    seen.count(state.quiet * quiet_stages / rules_.quiet, quiet_stages - 1);
  }

  learning::MoveCells move_cells(const State& /*state*/, Move move) const {
    static_assert(Move::none == learning::MoveCells::none);
    return learning::MoveCells(move.target, move.origin, move.victim);
  }

  std::vector<Move> every_move() const { return every_dara_move(rules_.rows, rules_.cols); }

  int move_id(Move move) const {
    const int step = move.target - move.origin;
    const int way =
        move.origin == Move::none ? 0 : 1 + int{step > -stride_} + int{step > 0} + int{step > 1};
    return ((move.victim + 1) * rules_.rows * stride_ + move.target) * 5 + way;
  }

  int saidu(const State& state) const { return saidu_rank(points(state, 0), points(state, 1)); }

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

  Scene scene(const State& state) const {
    const auto holds = [&](int seat, int row, int col) {
      return has(seat == state.mover ? state.own : state.other, row * stride_ + col);
    };
    return {Scene::Grid::of(rules_.rows, rules_.cols, holds),
            {{"in_hand", {state.in_hand / 2, (state.in_hand + 1) / 2}}, {"quiet", {state.quiet}}}};
  }

  drawings::Drawing drawing(const State& state) const {
    drawings::Drawing drawing = scene(state).drawing();
    if (over(state)) remark_on_position(drawing, {ending_of(state)});
    if (state.in_hand > 0) return drawing;
    drawing.move_help = "A slide is written c3-c4, and one that captures e2 is written c3-c4xe2.";
    drawing.options["hints"] = std::array{"Choose a piece to slide.", "Choose where it goes.",
                                          "Choose a piece to capture."};
    remark_on_captures(state, drawing);
    return drawing;
  }

 private:
  const char* ending_of(const State& state) const {
    if (state.status == Status::drawn) return "Too many slides have passed without a capture.";
    return state.in_hand == 0 && count(state.own) < 3 ? "The loser has only two pieces left."
                                                      : "The loser has no move.";
  }

  [[gnu::cold]] void remark_on_captures(const State& state, drawings::Drawing& drawing) const {
    const Moves legal = moves(state);
    for (int place = 0; place < legal.size(); ++place) {
      if (legal[place].victim == Move::none) continue;
      std::string move;
      write(legal[place], move);
      const std::string victim = move.substr(move.rfind('x') + 1);
      remark_on_move(drawing, move, {"A run of three captures " + victim + '.', {victim}});
    }
  }

  /// The cells where a new piece would stand in a run of at least three, and of at least four.
  struct Runs {
    Bits three;
    Bits four;

    Runs operator|(const Runs& more) const { return {three | more.three, four | more.four}; }
  };

  /// The origins of slides, for each Way.
  using Ways = std::array<Bits, 4>;

  struct Slides {
    Ways legal;
    Ways threes;  ///< Those that end in a run of three.
  };

  /// In the order of their targets.
  enum Way { down, left, right, up };

  std::array<int, 4> steps() const { return {-stride_, -1, 1, stride_}; }

  /// The cells that have one of `bits` a step away. A template, so that no shift tests a sign.
  template <Way W>
  Bits beside(const Bits& bits) const {
    const int places = W == left || W == right ? 1 : stride_;
    return W == right || W == up ? shift_down(bits, places) : shift_up(bits, places);
  }

  static Bits all_of(const Ways& ways) { return ways[0] | ways[1] | ways[2] | ways[3]; }

  static int count_all(const Ways& ways) {
    return count(ways[0]) + count(ways[1]) + count(ways[2]) + count(ways[3]);
  }

  /// Its way and its origin.
  static std::pair<int, int> nth_slide(const Ways& ways, int nth) {
    std::array<int, 4> before{};
    int way = 0;
    for (int next = 1; next < 4; ++next) {
      before[next] = before[next - 1] + count(ways[next - 1]);
      way += int{nth >= before[next]};
    }
    return {way, nth_bit(ways[way], nth - before[way])};
  }

  Move slide(int way, int origin, int victim) const {
    return {static_cast<std::int16_t>(origin), static_cast<std::int16_t>(origin + steps()[way]),
            static_cast<std::int16_t>(victim)};
  }

  /// Counts only the pieces on one side.
  template <Way W>
  Runs runs_towards(const Bits& pieces) const {
    const Bits two = beside<W>(pieces & beside<W>(pieces));
    return {two, two & beside<W>(two)};
  }

  template <Way Back, Way Forth>
  Runs runs_along(const Bits& pieces) const {
    const Runs behind = runs_towards<Back>(pieces);
    const Runs ahead = runs_towards<Forth>(pieces);
    const Bits between = beside<Back>(pieces) & beside<Forth>(pieces);
    return ahead | behind | Runs{between, between & (ahead.three | behind.three)};
  }

  [[gnu::flatten]] Runs runs(const Bits& pieces) const {
    return runs_along<left, right>(pieces) | runs_along<down, up>(pieces);
  }

  Bits empty(const State& state) const { return cells_ & ~(state.own | state.other); }

  Bits drops(const State& state) const {
    const Runs made = runs(state.own);
    return empty(state) & ~(rules_.drop_threes ? made.four : made.three);
  }

  /// The cell behind the target is the one just left, so along the slide only ahead counts.
  template <Way W>
  void find_slides(const Bits& pieces, const Bits& empty, const Runs& across,
                   Slides& slides) const {
    const Runs made = runs_towards<W>(pieces) | across;
    slides.legal[W] = pieces & beside<W>(empty & ~made.four);
    slides.threes[W] = slides.legal[W] & beside<W>(made.three);
  }

  [[gnu::flatten]] Slides slides_of(const Bits& pieces, const Bits& empty) const {
    const Runs in_row = runs_along<left, right>(pieces);
    const Runs in_column = runs_along<down, up>(pieces);
    Slides slides;
    find_slides<down>(pieces, empty, in_row, slides);
    find_slides<left>(pieces, empty, in_column, slides);
    find_slides<right>(pieces, empty, in_column, slides);
    find_slides<up>(pieces, empty, in_row, slides);
    return slides;
  }

  Bits targets_of(const Slides& slides) const {
    return beside<up>(slides.legal[down]) | beside<right>(slides.legal[left]) |
           beside<left>(slides.legal[right]) | beside<down>(slides.legal[up]);
  }

  /// The pieces that a slide may take; none if no slide makes a run of three.
  Bits victims_of(const Slides& slides, const Bits& pieces) const {
    return any(all_of(slides.threes)) ? pieces & ~runs(pieces).three : Bits{};
  }

  void list_slides(const State& state, Moves& list) const {
    const Slides slides = slides_of(state.own, empty(state));
    std::array<std::int16_t, width_in_bits<Bits>> first_step;
    for_each_bit(all_of(slides.legal), [&](int origin) {
      first_step[origin] = static_cast<std::int16_t>(list.size());
      for (const Way way : {down, left, right, up}) {
        list.add_step(origin, origin + steps()[way], has(slides.legal[way], origin));
      }
    });
    const Bits victims = victims_of(slides, state.other);
    if (!any(victims)) return;
    for_each_bit(victims, [&](int cell) { list.add_victim(cell); });
    for_each_bit(all_of(slides.threes), [&](int origin) {
      int step = first_step[origin];
      for (const Way way : {down, left, right, up}) {
        if (has(slides.threes[way], origin)) list.add_capture(step);
        step += int{has(slides.legal[way], origin)};
      }
    });
  }

  /// A run of four through a cell has a pair next to it, so away from pairs any slide is legal.
  /// That nearly always finds one, at a fraction of the cost of them all.
  [[gnu::flatten]] bool can_slide(const Bits& pieces, const Bits& empty) const {
    const Bits near_pairs = runs_towards<down>(pieces).three | runs_towards<left>(pieces).three |
                            runs_towards<right>(pieces).three | runs_towards<up>(pieces).three;
    const Bits in_reach =
        beside<down>(pieces) | beside<left>(pieces) | beside<right>(pieces) | beside<up>(pieces);
    return any(empty & in_reach & ~near_pairs) || can_slide_anywhere(pieces, empty);
  }

  [[gnu::noinline]] bool can_slide_anywhere(const Bits& pieces, const Bits& empty) const {
    return any(all_of(slides_of(pieces, empty).legal));
  }

  Status status_of(const State& state) const {
    if (state.quiet >= rules_.quiet) return Status::drawn;
    const bool plays_on = state.in_hand > 0
                              ? any(drops(state))
                              : count(state.own) >= 3 && can_slide(state.own, empty(state));
    return plays_on ? Status::playing : Status::mover_lost;
  }

  int prospects(const Bits& pieces, const State& state) const {
    const Runs made = runs(pieces);
    return 4 * count(empty(state) & made.three & ~made.four) +
           20 * count_all(slides_of(pieces, empty(state)).threes);
  }

  std::array<int, terms.size()> terms_of(const State& state, const Bits& pieces, int seat) const {
    const Runs made = runs(pieces);
    const Slides slides = slides_of(pieces, empty(state));
    const int threats = count_all(slides.threes);
    return {points(state, seat),
            threats,
            count(empty(state) & made.three & ~made.four),
            count(pieces & made.three),
            count_all(slides.legal),
            int{seat == state.mover && state.in_hand == 0 && threats > 0}};
  }

  DaraRules rules_;
  int stride_;
  Bits cells_{};
};

void add_dara(class Catalog& catalog);

}  // namespace plyscale
