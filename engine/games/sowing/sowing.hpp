// Kalah and multi-lap Mancala. A row is one word with a byte per pit, so that a whole sowing is two
// additions from a table. At most 192 stones are in play, so a byte never overflows.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/core/observation.hpp"
#include "engine/core/playouts.hpp"
#include "engine/core/remarks.hpp"
#include "engine/core/scene.hpp"
#include "engine/core/terms.hpp"
#include "engine/games/every_move.hpp"
#include "engine/games/move_set.hpp"
#include "engine/games/notation.hpp"

namespace plyscale {

struct SowingRules {
  enum class Capture { both, always, opposite };

  int pits = 6;
  int stones = 4;
  Capture capture = Capture::both;
  bool sweep = true;

  /// The fewest stones in the facing pit with which the landing stone is captured too.
  int least_facing() const {
    constexpr int never = 256;
    if (capture == Capture::opposite) return never;
    return capture == Capture::both ? 1 : 0;
  }
};

/// What sowing a number of stones from a place adds, as the mover sees it. Places run through the
/// mover's pits, its store and the opponent's pits.
struct Sown {
  std::uint64_t own = 0;
  std::uint64_t other = 0;
  int store = 0;
  int last = 0;
  std::uint64_t landing = 0;  ///< The byte of the last place, if that is in the mover's row.
};

inline constexpr int sowing_places = 17;

/// Indexed by `stones * sowing_places + place`.
std::vector<Sown> tabulate_sowings(const SowingRules& rules);

/// Picks a random non-empty pit in one look-up. A roll has so many faces that any number of pits
/// share them evenly, so it can be made before the row is known.
class PitPicker {
 public:
  explicit PitPicker(int pits);

  /// The same as `moves[dice.below(moves.size())]` for `MoveSet(filled)`.
  std::uint8_t pick(unsigned filled, Dice& dice) const {
    const std::uint8_t* const by_filled = &picks_[dice.below(faces_) << pits_];
    return by_filled[filled];
  }

 private:
  int pits_;
  int faces_ = 1;
  std::vector<std::uint8_t> picks_;
};

/// How a sowing ended.
struct SowingEnd {
  int mover = 0;
  int last = 0;  ///< The place of the last stone.
  int captured = 0;
  bool ends_game = false;
};

/// Names the extra move, the capture and the end of the game that the move brings, if any.
void remark_on_sowing(drawings::Drawing& drawing, const SowingRules& rules, int pit,
                      const SowingEnd& end);

template <bool MultiLap>
class Sowing {
 public:
  using Move = std::uint8_t;  ///< The mover's pit.

  struct State {
    std::uint64_t own = 0;  ///< The mover's row.
    std::uint64_t other = 0;
    std::array<std::int16_t, 2> stores{};  ///< By seat.
    int mover = 0;
  };

  static constexpr bool keeps_older_eval = true;
  static constexpr std::array terms{
      evaluations::Term{"store", 100, "the stones in the seat's store"},
      evaluations::Term{"row", 12, "the stones in its pits"},
      evaluations::Term{"hoard", 13, "the stones in its pit 1, the furthest from the store"},
      evaluations::Term{"mobility", 24, "its pits that hold stones"},
      evaluations::Term{"extra_moves", 70, "its pits with just enough stones to reach the store"},
      evaluations::Term{"tempo", 100, "having the move"}};

  explicit Sowing(SowingRules rules)
      : rules_(rules),
        least_facing_(rules.least_facing()),
        sowings_(tabulate_sowings(rules)),
        picker_(rules.pits) {}

  const SowingRules& rules() const { return rules_; }
  int seats() const { return 2; }

  State start() const {
    const std::uint64_t row = (every_byte >> 8 * (8 - rules_.pits)) * rules_.stones;
    return {row, row};
  }

  bool over(const State& state) const { return state.own == 0 || state.other == 0; }
  int mover(const State& state) const { return state.mover; }

  MoveSet moves(const State& state) const {
    return MoveSet(state.other == 0 ? 0 : filled_pits(state.own));
  }

  [[gnu::always_inline]] State after(State state, Move pit) const {
    play(state, pit);
    if (over(state)) sweep(state);
    return state;
  }

  /// Stops once a store holds more than half of the stones, which settles the score.
  State playout(State state, Dice& dice) const {
    const int half = rules_.pits * rules_.stones;
    if (over(state)) return state;
    do {
      play(state, picker_.pick(filled_pits(state.own), dice));
      if (std::max(state.stores[0], state.stores[1]) > half) return state;
    } while (!over(state));
    sweep(state);
    return state;
  }

  int net_wins(const State& state, const Playouts& playouts) const
    requires(!MultiLap)
  {
    return searches::net_wins_in_lanes(*this, state, playouts);
  }

  void play_in_lanes(std::span<const State> starts, const Playouts& playouts,
                     std::span<std::int8_t> results) const
    requires(!MultiLap);

  int points(const State& state, int seat) const { return state.stores[seat]; }

  std::array<int, terms.size()> term_values(const State& state) const {
    const std::uint64_t first = state.mover == 0 ? state.own : state.other;
    const std::uint64_t second = first ^ state.own ^ state.other;
    const auto filled = [](std::uint64_t row) { return std::popcount(filled_pits(row)); };
    const std::uint64_t reach = distances_to_store();
    return {state.stores[0] - state.stores[1],
            sum(first) - sum(second),
            stones_in(first, 0) - stones_in(second, 0),
            filled(first) - filled(second),
            filled(second ^ reach) - filled(first ^ reach),
            1 - 2 * state.mover};
  }

  /// The stones that the move captures, without those that it sows into the store.
  int capture_value(State state, Move pit) const {
    int banked = 0;
    const Sown& lap = sow(state, pit, banked);
    return capture(state, lap.landing);
  }

  float score(const State& state, int seat) const {
    const int margin = state.stores[seat] - state.stores[1 - seat];
    if (margin == 0) return 0.5F;
    return margin > 0 ? 1.0F : 0.0F;
  }

  /// The mover's row lies opposite the other. A store with more than half of the stones has won.
  void observe(const State& state, learning::Observation& seen) const {
    const int pits = rules_.pits;
    const int half = pits * rules_.stones;
    const int fullest = std::min(2 * half, 2 * (pits + rules_.stones));
    seen.board({.rows = 2, .cols = pits, .contents = fullest + 1});
    seen.seats_are_alike();
    for (int pit = 0; pit < pits; ++pit) {
      seen.put(pit, std::min(stones_in(state.own, pit), fullest));
      seen.put(2 * pits - 1 - pit, std::min(stones_in(state.other, pit), fullest));
    }
    seen.count(state.stores[state.mover], half + 1);
    seen.count(state.stores[1 - state.mover], half + 1);
  }

  learning::MoveCells move_cells(const State& /*state*/, Move pit) const {
    return learning::MoveCells(pit);
  }

  std::vector<Move> every_move() const { return learning::moves_below<Move>(rules_.pits); }

  /// The second store follows from the rest.
  std::uint64_t hash(const State& state) const {
    return derive(derive(state.own, state.other), 2 * state.stores[0] + state.mover);
  }

  void write(Move pit, std::string& text) const { write_number(pit + 1, text); }

  Scene scene(const State& state) const {
    Scene::Pits pits{.stores = {state.stores[0], state.stores[1]}};
    for (int pit = 0; pit < rules_.pits; ++pit) {
      pits.rows[state.mover].push_back(stones_in(state.own, pit));
      pits.rows[1 - state.mover].push_back(stones_in(state.other, pit));
    }
    return {pits};
  }

  drawings::Drawing drawing(const State& state) const {
    drawings::Drawing drawing = scene(state).drawing();
    const MoveSet legal = moves(state);
    for (int place = 0; place < legal.size(); ++place) {
      State next = state;
      int banked = 0;
      const Sown& lap = sow(next, legal[place], banked);
      const int captured = capture(next, lap.landing);
      remark_on_sowing(drawing, rules_, legal[place],
                       {state.mover, lap.last, captured, over(next)});
    }
    return drawing;
  }

  static int sum(std::uint64_t row) { return static_cast<int>(row * every_byte >> 56); }

  static int stones_in(std::uint64_t row, int pit) {
    return static_cast<int>(row >> 8 * pit & 0xFF);
  }

  /// As a row, which holds for each pit the stones that would just reach the store.
  std::uint64_t distances_to_store() const {
    return std::uint64_t{0x0102030405060708} >> 8 * (8 - rules_.pits);
  }

 private:
  static constexpr std::uint64_t every_byte = 0x0101010101010101;

  /// A bit for each pit that holds stones.
  static unsigned filled_pits(std::uint64_t row) {
    constexpr std::uint64_t low_bits = 0x7F * every_byte;
    constexpr std::uint64_t gather = 0x0002040810204081;
    const std::uint64_t top_bits = (((row & low_bits) + low_bits) | row) & ~low_bits;
    return static_cast<unsigned>(top_bits * gather >> 56);
  }

  static constexpr std::uint64_t all_if(bool condition) { return -std::uint64_t{condition}; }

  static int empty_pit(std::uint64_t& row, int pit) {
    const int stones = stones_in(row, pit);
    row &= ~(std::uint64_t{0xFF} << 8 * pit);
    return stones;
  }

  static void bank(State& state, int seat, int stones) {
    // Indexing by seat would force the state out of registers.
    state.stores[0] = static_cast<std::int16_t>(state.stores[0] + (stones & (seat - 1)));
    state.stores[1] = static_cast<std::int16_t>(state.stores[1] + (stones & -seat));
  }

  int stones_at(const State& state, int place) const {
    return place < rules_.pits ? stones_in(state.own, place)
                               : stones_in(state.other, place - rules_.pits - 1);
  }

  int lift(State& state, int place) const {
    return !MultiLap || place < rules_.pits ? empty_pit(state.own, place)
                                            : empty_pit(state.other, place - rules_.pits - 1);
  }

  /// Gives the last lap, and adds the stones that fall in the store to `banked`.
  [[gnu::always_inline]] const Sown& sow(State& state, int place, int& banked) const {
    const Sown* sown = nullptr;
    do {
      sown = &sowings_[place] + lift(state, place) * std::size_t{sowing_places};
      state.own += sown->own;
      state.other += sown->other;
      banked += sown->store;
      place = sown->last;
    } while (MultiLap && place != rules_.pits && stones_at(state, place) > 1);
    return *sown;
  }

  /// A ply, but for the final sweep. Captures and extra moves defeat branch prediction, so they
  /// are done with masks.
  [[gnu::always_inline]] void play(State& state, int pit) const {
    int banked = 0;
    const Sown& lap = sow(state, pit, banked);

    // Only a ply that passes the turn can capture, so the next row waits for no more than it must.
    const std::uint64_t passes = all_if(lap.last != rules_.pits);
    const std::uint64_t kept_row = state.own & ~passes;
    bank(state, state.mover, banked + capture(state, lap.landing));
    const std::uint64_t next_row = kept_row | (state.other & passes);
    state.other ^= state.own ^ next_row;
    state.own = next_row;
    state.mover ^= static_cast<int>(passes & 1);
  }

  /// Takes what the last stone captures, if it is alone in the `landing` byte of the mover's row.
  int capture(State& state, std::uint64_t landing) const {
    const std::uint64_t alone = all_if((state.own & landing & ~every_byte) == 0);
    const std::uint64_t facing = __builtin_bswap64(landing) >> 8 * (8 - rules_.pits);
    const std::uint64_t taken = state.other & facing & alone;
    const std::uint64_t along = state.own & landing & alone & all_if(sum(taken) >= least_facing_);
    state.own ^= along;
    state.other ^= taken;
    return sum(taken + along);
  }

  void sweep(State& state) const {
    if (!rules_.sweep) return;
    bank(state, state.mover, sum(std::exchange(state.own, 0)));
    bank(state, 1 - state.mover, sum(std::exchange(state.other, 0)));
  }

  SowingRules rules_;
  int least_facing_;
  std::vector<Sown> sowings_;
  PitPicker picker_;
};

using Kalah = Sowing<false>;
using Mancala = Sowing<true>;

namespace lanes {

/// Kalah::play_in_lanes, on the widest vectors that the CPU has.
void play_kalah(const Kalah& game, std::span<const Kalah::State> starts, const Playouts& playouts,
                std::span<std::int8_t> results);

}  // namespace lanes

template <bool MultiLap>
void Sowing<MultiLap>::play_in_lanes(std::span<const State> starts, const Playouts& playouts,
                                     std::span<std::int8_t> results) const
  requires(!MultiLap)
{
  lanes::play_kalah(*this, starts, playouts, results);
}

int kalah_net_wins(const Kalah& game, const Kalah::State& state, const Playouts& playouts);

void add_sowing_games(class Catalog& catalog);

/// Adds move-again, max-score, longest-turn and sampled-minimax, after Corcoran (2023).
void add_sowing_agents(Catalog& catalog);

}  // namespace plyscale
