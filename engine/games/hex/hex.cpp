#include "engine/games/hex/hex.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/agents/agents.hpp"
#include "engine/games/board.hpp"
#include "engine/games/hex/measures.hpp"
#include "engine/games/inputs.hpp"

namespace plyscale::classics::hex {
namespace {

template <class Bits>
Bits coin_tosses(Random& random) {
  if constexpr (std::is_same_v<Bits, Bits384>) {
    return Bits384::from([&](int /*word*/) { return random.next(); });
  } else if constexpr (std::is_same_v<Bits, Bits128>) {
    const Bits128 low = random.next();
    return Bits128{random.next()} << 64 | low;
  } else {
    return random.next();
  }
}

/// Tosses a coin for each cell, and then moves random cells over from the side that has too many.
/// That favours no cell, so all subsets of the size are equally likely.
template <class Bits>
Bits random_subset(const Bits& cells, int size, Random& random) {
  const Bits heads = cells & coin_tosses<Bits>(random);
  const bool has_spare = count(heads) > size;
  Bits side = has_spare ? heads : cells ^ heads;
  const int due = has_spare ? size : count(cells) - size;
  for (int left = count(side); left > due; --left) {
    side = side ^ bit<Bits>(nth_bit(side, random.below(left)));
  }
  return has_spare ? side : cells ^ side;
}

std::unique_ptr<Rules> make_hex(const Spec& spec) {
  const int size = spec.integer("size");
  const bool has_swap = spec.flag("swap");
  if (size <= 7) return rules_of(SmallHex(size, has_swap));
  if (size <= SquareGrid<Bits128>::stride) return rules_of(UsualHex(size, has_swap));
  return rules_of(LargeHex(size, has_swap));
}

}  // namespace

template <class Bits>
auto Hex<Bits>::filled(State state, Dice& dice) const -> State {
  while (is_before_swap(state)) state = after(state, random_move(*this, state, dice));
  if (state.won) return state;
  dice.below(1);  // Moves the dice on. A whole board needs wider numbers than theirs.
  Random random(dice.state());
  const Bits open = empty(state);
  const Bits share = random_subset(open, (count(open) + 1) / 2, random);
  return {state.own | share, state.other | (open ^ share), state.anchored, state.plies};
}

template <class Bits>
auto Hex<Bits>::playout(State state, Dice& dice) const -> State {
  const State full = filled(state, dice);
  if (full.won) return full;
  const int seat = mover(full);
  const Bits chains = board_.chains(board_.border(seat, 0) | full.anchored, full.own);
  if (!any(chains & board_.border(seat, 1))) return {full.own, full.other, {}, full.plies, true};
  return {full.other, full.own, {}, full.plies + 1, true};
}

template <class Bits>
void Hex<Bits>::play_in_lanes(std::span<const State> starts, const Playouts& playouts,
                              std::span<std::int8_t> results) const
  requires(width_in_bits<Bits> <= 128)
{
  lanes::Games boards(starts.first(1), playouts,
                      [](const State&) { return std::array<Bits64, 4>{}; });
  std::array<std::int8_t, Playouts::most> seats;
  for (int nth = 0; nth < playouts.count; ++nth) {
    const State& start = starts[starts.size() == 1 ? 0 : nth];
    Dice dice = Dice::at(boards.dice[nth]);
    const State full = filled(start, dice);
    seats[nth] = static_cast<std::int8_t>(mover(full));
    results[nth] = mover(full) == mover(start) ? 1 : -1;
    const Bits128 stones = full.own, seeds = board_.border(mover(full), 0) | full.anchored;
    const std::array words{low_word(stones), high_word(stones), low_word(seeds), high_word(seeds)};
    for (std::size_t field = 0; field < words.size(); ++field)
      boards.fields[field][nth] = words[field];
  }
  find_chains(boards, board_.stride);
  for (int nth = 0; nth < playouts.count; ++nth) {
    const Bits128 chains = Bits128{boards.fields[3][nth]} << 64 | boards.fields[2][nth];
    results[nth] = static_cast<std::int8_t>(
        any(chains & board_.border(seats[nth], 1)) ? results[nth] : -results[nth]);
  }
}

template <class Bits>
auto Hex<Bits>::term_values(const State& state) const -> std::array<int, terms.size()> {
  const Bits open = empty(state);
  const auto of_seat = [&](int seat) {
    const Bits stones = state.stones(seat);
    const TwoDistance distance(board_, seat, stones, open);
    return std::array{-distance.potential(), distance.mobility(),
                      -shortest_path(board_, seat, stones, open), bridges(stones, open),
                      centrality(board_, stones)};
  };
  std::array<int, terms.size()> values;
  std::ranges::transform(of_seat(0), of_seat(1), values.begin(), std::minus());
  return values;
}

template <class Bits>
void Hex<Bits>::observe(const State& state, learning::Observation& seen) const {
  seen.board({.rows = board_.size(),
              .cols = board_.size(),
              .row_step = board_.stride,
              .symmetry = learning::Symmetry::half_turn,
              .view = mover(state) == 0 ? learning::View::upright : learning::View::transposed,
              .is_hexagonal = true});
  seen.seats_are_alike();
  put_all(seen, state.own, 1);
  put_all(seen, state.other, 2);
  if (has_swap_) seen.count(can_swap(state) ? 1 : 0, 1);
}

template <class Bits>
drawings::Fields Hex<Bits>::fields(const State& state) const {
  drawings::Fields fields = Scene{board_.owners(state.stones(0), state.stones(1))}.fields();
  fields["can_swap"] = can_swap(state);
  return fields;
}

template <class Bits>
drawings::Drawing Hex<Bits>::drawing(const State& state) const {
  return drawings::drawing_of(
      {.look = drawings::Board::Look::hexagons,
       .rows = board_.size(),
       .cols = board_.size(),
       .cells = board_.letters(state.stones(0), state.stones(1)),
       .caption = "Red joins the first and last rows, and Blue the first and last columns.",
       .move_help = has_swap_ ? "A move is a cell, such as b2. The second move may be swap."
                              : "A move is a cell, such as b2."});
}

template class Hex<Bits64>;
template class Hex<Bits128>;
template class Hex<Bits384>;

void add_to(Catalog& catalog) {
  searches::add_searches(catalog);
  catalog.add_game(
      {{.name = "hex",
        .summary = "place stones to join your two borders",
        .parameters = {Parameter::integer("size", 2, 19, "the board's side").by_default("11"),
                       Parameter::boolean("swap", "the second ply may take over the first stone")
                           .by_default("false")}},
       make_hex});
  AgentList<Uct>::add_to<SmallHex, UsualHex>(catalog);
}

}  // namespace plyscale::classics::hex
