#include "engine/games/go/go.hpp"

#include <vector>

#include <fmt/ranges.h>

#include "engine/agents/general.hpp"
#include "engine/core/catalog.hpp"
#include "engine/games/board.hpp"
#include "engine/games/go/playout_board.hpp"
#include "engine/games/inputs.hpp"

namespace plyscale::classics::go {

template <class Grid>
[[gnu::noinline]] auto Go<Grid>::legal_among(const State& state, const Bits& points) const -> Bits {
  Bits legal = points & ~repetitions(state);
  for_each_bit(legal & ~Grid::beside(empty(state)), [&](int point) {
    if (grid_.is_suicide(own(state), other(state), point)) legal = legal ^ bit<Bits>(point);
  });
  return legal;
}

/// A move adds one stone to the mover's, so an earlier board names the only move that could bring
/// it back. Whole boards are compared, and no collision of hashes can forbid a move.
template <class Grid>
auto Go<Grid>::repetitions(const State& state) const -> Bits {
  const Bits suspects = state.ever_taken & empty(state);
  Bits found{};
  if (!any(suspects)) return found;
  const int seat = mover(state);
  for (const History* past = state.earlier.get(); past != nullptr; past = past->earlier.get()) {
    const Bits added = past->stones[seat] ^ own(state);
    if (count(added) != 1 || !any(added & suspects)) continue;
    const Bits left = other(state) ^ grid_.captives(own(state), other(state), nth_bit(added, 0));
    if (!any(left ^ past->stones[1 - seat])) found = found | added;
  }
  return found;
}

template <class Grid>
[[gnu::flatten]] auto Go<Grid>::playout(const State& state, Dice& dice) const -> State {
  PlayoutBoard<Grid> board(grid_, state.stones, state.ko);
  State end{.plies = state.plies, .passes = state.passes};
  Dice local = dice;  // Stays in a register.
  for (; !over(end); ++end.plies) {
    end.passes = board.play_randomly(mover(end), local) ? 0 : end.passes + 1;
  }
  dice = local;
  end.stones = {board.stones(0), board.stones(1)};
  return end;
}

template <class Grid>
auto Go<Grid>::term_values(const State& state) const -> std::array<int, terms.size()> {
  const auto lead = [&](const auto& measure) {
    const auto& [black, white] = state.stones;
    return measure(black, white) - measure(white, black);
  };
  return {
      lead([](const Bits& own, const Bits&) { return count(own); }),
      lead([&](const Bits& own, const Bits&) { return count(Grid::beside(own) & empty(state)); }),
      lead([](const Bits& own, const Bits&) { return Grid::euler_number(own); }),
      lead([&](const Bits& own, const Bits&) { return count(own & grid_.edge()); }),
      lead([&](const Bits& own, const Bits& foe) { return count(grid_.territory(own, foe)); })};
}

/// The fourth content is an empty point at which the mover may not play. Only the komi tells the
/// seats apart, and a count says who has it.
template <class Grid>
void Go<Grid>::observe(const State& state, learning::Observation& seen) const {
  seen.board({.rows = grid_.size(),
              .cols = grid_.size(),
              .contents = 4,
              .row_step = Grid::stride,
              .symmetry = learning::Symmetry::full});
  seen.seats_are_alike();
  put_all(seen, own(state), 1);
  put_all(seen, other(state), 2);
  put_all(seen, empty(state) ^ legal_among(state, empty(state)), 3);
  seen.count(mover(state), 1);
  seen.count(state.passes, 1);
}

template <class Grid>
drawings::Fields Go<Grid>::fields(const State& state) const {
  const auto holds = [&](int seat, int row, int col) {
    return has(state.stones[seat], row * Grid::stride + col);
  };
  drawings::Fields fields = Scene{Scene::Grid::of(grid_.size(), grid_.size(), holds)}.fields();
  std::vector<std::string> ko;
  for_each_bit(repetitions(state),
               [&](int point) { write(static_cast<Move>(point), ko.emplace_back()); });
  fields.insert({{"ko", ko}, {"komi", komi_}, {"passes", state.passes}});
  return fields;
}

template <class Grid>
drawings::Drawing Go<Grid>::drawing(const State& state) const {
  drawings::Board board{.look = drawings::Board::Look::stones,
                        .rows = grid_.size(),
                        .cols = grid_.size(),
                        .caption = fmt::format("Komi is {}.", komi_),
                        .move_help = "A move is a point, such as b2, or pass."};
  for_each_bit(grid_.points(), [&](int point) {
    board.cells += has(state.stones[0], point) ? 'X' : (has(state.stones[1], point) ? 'O' : '.');
  });
  if (over(state)) {
    board.caption +=
        fmt::format(" Black's area is {}, and White's is {}.", area(state, 0), area(state, 1));
  } else if (state.passes > 0) {
    board.caption += " Another pass ends the game, with every stone counted as alive.";
  }
  return drawing_of(board);
}

template class Go<SmallGrid>;
template class Go<LargeGrid>;

namespace {

std::unique_ptr<Rules> make_go(const Spec& spec) {
  const int size = spec.integer("size");
  if (size <= SmallGrid::largest_size) return rules_of(SmallGo(size, spec.real("komi")));
  return rules_of(LargeGo(size, spec.real("komi")));
}

}  // namespace

void add_to(Catalog& catalog) {
  searches::add_searches(catalog);
  catalog.add_game(
      {.declaration =
           {.name = "go",
            .summary = "surround stones to take them; the larger area wins",
            .parameters =
                {Parameter::integer("size", 2, 19, "the board's side").by_default("9"),
                 Parameter::real("komi", -361, 361, "added to White's area").by_default("7.5")}},
       .make = make_go});
}

}  // namespace plyscale::classics::go
