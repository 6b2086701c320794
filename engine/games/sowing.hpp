// Kalah and multi-lap Mancala. A row is one word with a byte per pit, so that a whole sowing is two
// additions from a table. At most 192 stones are in play, so a byte never overflows.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "engine/games/move_list.hpp"
#include "engine/games/notation.hpp"
#include "engine/random.hpp"

namespace plyscale {

struct SowingRules {
  enum class Capture { both, always, opposite };

  int pits = 6;
  int stones = 4;
  Capture capture = Capture::both;
  bool sweep = true;
};

/// What sowing a number of stones from a place adds, as the mover sees it. Places run through the
/// mover's pits, its store and the opponent's pits.
struct Sown {
  std::uint64_t own = 0;
  std::uint64_t other = 0;
  int store = 0;
  int last = 0;
};

inline constexpr int sowing_places = 17;

/// Indexed by `stones * sowing_places + place`.
std::vector<Sown> tabulate_sowings(const SowingRules& rules);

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

  explicit Sowing(SowingRules rules) : rules_(rules), sowings_(tabulate_sowings(rules)) {}

  const SowingRules& rules() const { return rules_; }
  int seats() const { return 2; }

  State start() const {
    const std::uint64_t row = (every_byte >> 8 * (8 - rules_.pits)) * rules_.stones;
    return {row, row};
  }

  bool over(const State& state) const { return state.own == 0 || state.other == 0; }
  int mover(const State& state) const { return state.mover; }

  MoveList<Move, 8> moves(const State& state) const {
    const std::uint64_t row = state.other == 0 ? 0 : state.own;
    MoveList<Move, 8> list;
    for (Move pit = 0; pit < rules_.pits; ++pit) list.add_if(stones_in(row, pit) != 0, pit);
    return list;
  }

  State after(State state, Move pit) const {
    int banked = 0;
    int place = pit;
    do {
      const int stones = lift(state, place);
      const Sown& sown = sowings_[stones * sowing_places + place];
      state.own += sown.own;
      state.other += sown.other;
      banked += sown.store;
      place = sown.last;
    } while (MultiLap && place != rules_.pits && stones_at(state, place) > 1);

    if (place < rules_.pits && stones_in(state.own, place) == 1) banked += capture(state, place);
    bank(state, state.mover, banked);
    if (over(state) && rules_.sweep) {
      bank(state, state.mover, sum(std::exchange(state.own, 0)));
      bank(state, 1 - state.mover, sum(std::exchange(state.other, 0)));
    }
    if (place != rules_.pits) {
      std::swap(state.own, state.other);
      state.mover = 1 - state.mover;
    }
    return state;
  }

  int points(const State& state, int seat) const { return state.stores[seat]; }

  float score(const State& state, int seat) const {
    const int margin = state.stores[seat] - state.stores[1 - seat];
    if (margin == 0) return 0.5F;
    return margin > 0 ? 1.0F : 0.0F;
  }

  /// The second store follows from the rest.
  std::uint64_t hash(const State& state) const {
    return derive(derive(state.own, state.other), 2 * state.stores[0] + state.mover);
  }

  void write(Move pit, std::string& text) const { write_number(pit + 1, text); }

  static int sum(std::uint64_t row) { return static_cast<int>(row * every_byte >> 56); }

 private:
  static constexpr std::uint64_t every_byte = 0x0101010101010101;

  static int stones_in(std::uint64_t row, int pit) {
    return static_cast<int>(row >> 8 * pit & 0xFF);
  }

  static int empty_pit(std::uint64_t& row, int pit) {
    const int stones = stones_in(row, pit);
    row &= ~(std::uint64_t{0xFF} << 8 * pit);
    return stones;
  }

  static void bank(State& state, int seat, int stones) {
    state.stores[seat] = static_cast<std::int16_t>(state.stores[seat] + stones);
  }

  int stones_at(const State& state, int place) const {
    return place < rules_.pits ? stones_in(state.own, place)
                               : stones_in(state.other, place - rules_.pits - 1);
  }

  int lift(State& state, int place) const {
    return !MultiLap || place < rules_.pits ? empty_pit(state.own, place)
                                            : empty_pit(state.other, place - rules_.pits - 1);
  }

  /// Takes what the last stone, alone in the mover's `pit`, captures.
  int capture(State& state, int pit) const {
    using enum SowingRules::Capture;
    const int facing = empty_pit(state.other, rules_.pits - 1 - pit);
    const bool goes_along = rules_.capture == always || (rules_.capture == both && facing > 0);
    return facing + (goes_along ? empty_pit(state.own, pit) : 0);
  }

  SowingRules rules_;
  std::vector<Sown> sowings_;
};

using Kalah = Sowing<false>;
using Mancala = Sowing<true>;

void add_sowing_games(class Catalog& catalog);

}  // namespace plyscale
