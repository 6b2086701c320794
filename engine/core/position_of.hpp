// The run-time view of any class that meets the concept Game.
#pragma once

#include <cstring>
#include <limits>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "engine/core/game.hpp"
#include "engine/core/position.hpp"

namespace plyscale {

namespace searches {

template <Game G>
constexpr Position::Traits traits_of_type() {
  Position::Traits traits{.has_points = HasPoints<G>,
                          .has_lines = HasLines<G>,
                          .move_bytes = sizeof(typename G::Move),
                          .has_playout_rule = HasPlayoutRule<G>,
                          .has_captures = HasCaptures<G>,
                          .defaults_to_terms = evaluations::DefaultsToTerms<G>,
                          .moves_name_cells = learning::HasMoveCells<G>};
  if constexpr (evaluations::HasTerms<G>) traits.terms = G::terms;
  return traits;
}

}  // namespace searches

template <Game G>
class PositionOf final : public Position {
 public:
  using State = typename G::State;

  explicit PositionOf(const G& game)
      : Position(game.seats()), game_(game), state_(game.start()), moves_(game.moves(state_)) {
    over_ = game_.over(state_);
    count_moves();
  }

  const State& state() const { return state_; }

  /// Leaves the record as it is.
  void set_state(State state) {
    state_ = std::move(state);
    over_ = game_.over(state_);
    is_listed_ = false;
  }

  [[gnu::flatten]] void play_uniformly(int until, Random& random,
                                       std::span<int> moves_made) override {
    // Local copies stay in registers, although a write to the record might alias any member.
    State state = state_;
    Random stream = random;
    for (int ply = plies(); ply < until && !game_.over(state); ++ply) {
      const auto moves = game_.moves(state);
      const Move move = moves[stream.below(searches::count_or_refuse(moves))];
      if (!moves_made.empty()) ++moves_made[game_.mover(state)];
      game_.write(move, begin_ply());
      state = game_.after(state, move);
    }
    random = stream;
    go_to(std::move(state));
  }

  std::string notation(int /*seat*/, int move) const override {
    std::string text;
    game_.write(legal()[move], text);
    return text;
  }

  std::string standard_notation([[maybe_unused]] int seat, int move) const override {
    if constexpr (notations::HasStandardNotation<G>) {
      return game_.standard_notation(state_, legal()[move]);
    }
    return notation(seat, move);
  }

  std::optional<int> read_standard_notation(
      [[maybe_unused]] std::string_view written) const override {
    if constexpr (notations::HasStandardNotation<G>) {
      const std::optional<Move> move = game_.read_move(state_, written);
      for (int place = 0; move && place < length_of(legal()); ++place) {
        if (legal()[place] == *move) return place;
      }
    }
    return std::nullopt;
  }

  float score(int seat) const override { return game_.score(state_, seat); }

  float points([[maybe_unused]] int seat) const override {
    // A game whose points have a fraction, as with a komi, gives them beside its whole `points`.
    if constexpr (requires { game_.exact_points(state_, 0); })
      return game_.exact_points(state_, seat);
    if constexpr (HasPoints<G>) return static_cast<float>(game_.points(state_, seat));
    return std::numeric_limits<float>::quiet_NaN();
  }

  Scene scene() const override {
    if constexpr (HasScene<G>) return game_.scene(state_);
    return {};
  }

  drawings::Fields state_fields() const override {
    if constexpr (drawings::HasFields<G>) return game_.fields(state_);
    return Position::state_fields();
  }

  drawings::Drawing state_drawing() const override {
    if constexpr (drawings::HasDrawing<G>) return game_.drawing(state_);
    return Position::state_drawing();
  }

  std::uint64_t hash() const override { return game_.hash(state_); }

  std::uint64_t board_hash() const override {
    if constexpr (notations::HasBoardHash<G>) return game_.board_hash(state_);
    return hash();
  }

  std::uint64_t perft(int depth) const override {
    if constexpr (searches::HasSequenceCount<G>) {
      return game_.count_sequences(state_, depth);
    } else {
      return plyscale::perft(game_, state_, depth);
    }
  }

  Traits game_traits() const override { return searches::traits_of_type<G>(); }

  int seat_to_move() const override { return game_.mover(state_); }

  void set_after(const Position& parent, std::span<const int> moves) override {
    const auto& from = static_cast<const PositionOf&>(parent);
    const int place = moves[game_.mover(from.state_)];
    set_state(game_.after(from.state_, from.is_listed_ ? Move(from.moves_[place])
                                                       : Move(game_.moves(from.state_)[place])));
  }

  void play_out(Dice& dice, const std::stop_token& stop) override {
    Dice local = dice;  // Stays in a register.
    set_state(playout(game_, state_, local, stop));
    dice = local;
  }

  bool suits_playouts([[maybe_unused]] int move) const override {
    if constexpr (searches::HasPlayoutRule<G>) return game_.suits_playouts(state_, legal()[move]);
    return true;
  }

  double total_score(const Position& from, int seat, const Playouts& playouts,
                     const std::stop_token& stop) override {
    const State& state = static_cast<const PositionOf&>(from).state_;
    return plyscale::total_score(game_, state, seat, playouts, stop);
  }

  void move_codes(int /*seat*/, int first, std::span<std::uint64_t> codes) const override {
    const Moves& moves = legal();
    for (std::uint64_t& code : codes) code = code_of(moves[first++]);
  }

  int lines_estimate([[maybe_unused]] int seat) const override {
    if constexpr (HasLines<G>) return game_.lines(state_) * (seat == 0 ? 1 : -1);
    return 0;
  }

  int terms_estimate([[maybe_unused]] std::span<const double> weights) const override {
    if constexpr (evaluations::HasTerms<G>) {
      return evaluations::weighted_sum(game_.term_values(state_), weights);
    }
    return 0;
  }

  int capture_value([[maybe_unused]] int move) const override {
    if constexpr (searches::HasCaptures<G>) return game_.capture_value(state_, legal()[move]);
    return 0;
  }

  void observe_inputs(learning::Observation& seen) const override {
    if constexpr (learning::HasInputs<G>) {
      seen.begin(game_.mover(state_));
      game_.observe(state_, seen);
    } else {
      Position::observe_inputs(seen);
    }
  }

  void move_slots([[maybe_unused]] int seat, const learning::Observation& seen,
                  std::span<learning::MoveSlots> slots) const override {
    if constexpr (learning::HasMoveCells<G>) {
      transform_moves(
          slots, [&](const Move& move) { return seen.slots_of(game_.move_cells(state_, move)); });
    } else {
      Position::move_slots(seat, seen, slots);
    }
  }

  void listed_ids(int /*seat*/, [[maybe_unused]] std::span<std::uint32_t> ids) const override {
    if constexpr (learning::HasEveryMove<G>)
      transform_moves(ids, [&](const Move& move) { return learning::id_of_move(game_, move); });
  }

  int most_plies_left() const override {
    if constexpr (HasPliesLeft<G>) return game_.plies_left(state_);
    return Position::most_plies_left();
  }

 private:
  using Move = typename G::Move;
  using Moves = decltype(std::declval<const G&>().moves(std::declval<const State&>()));

  void go_to_start() override { go_to(game_.start()); }

  std::string go_to_setup(std::string_view setup) override {
    if constexpr (notations::HasSetups<G>) {
      go_to(game_.read_state(setup));
      return game_.write_state(state_);
    }
    return Position::go_to_setup(setup);
  }

  void advance(std::span<const int> moves, std::string& record) override {
    const Move move = legal()[moves[game_.mover(state_)]];
    game_.write(move, record);
    if constexpr (std::is_trivially_copyable_v<State>) {
      // Made in place: copying a state that was just written stalls, and doubles the time of a ply.
      const State before = state_;
      new (&state_) State(game_.after(before, move));
      over_ = game_.over(state_);
      list_moves();
    } else {
      go_to(game_.after(state_, move));
    }
  }

  void copy_state(const Position& other) override {
    set_state(static_cast<const PositionOf&>(other).state_);
  }

  void go_to(State state) {
    set_state(std::move(state));
    list_moves();
  }

  void list_moves() const override {
    if constexpr (std::is_trivially_destructible_v<Moves>) {
      new (&moves_) Moves(game_.moves(state_));  // Assignment would copy a long list's spare room.
    } else {
      moves_ = game_.moves(state_);
    }
    count_moves();
  }

  void count_moves() const {
    move_counts_[std::exchange(counted_seat_, game_.mover(state_))] = 0;
    move_counts_[counted_seat_] = over_ ? length_of(moves_) : searches::count_or_refuse(moves_);
    is_listed_ = true;
  }

  const Moves& legal() const {
    if (!is_listed_) list_moves();
    return moves_;
  }

  /// `results` has room for all the legal moves.
  void transform_moves(auto results, const auto& result_of) const {
    auto next = results.begin();
    if (!results.empty())
      visit_moves(legal(), [&](const Move& move) { *next++ = result_of(move); });
  }

  /// The game's own key for a move; or its bytes, where they are all there is to it; or else a
  /// hash of its notation.
  std::uint64_t code_of(const Move& move) const {
    std::uint64_t code = 0;
    if constexpr (HasMoveKey<G>) {
      code = game_.move_key(state_, move);
    } else if constexpr (std::has_unique_object_representations_v<Move> &&
                         sizeof move <= sizeof code) {
      std::memcpy(&code, &move, sizeof move);
    } else {
      std::string text;
      game_.write(move, text);
      code = hash_text(text);
    }
    return code;
  }

  const G& game_;
  State state_;
  mutable Moves moves_;
  mutable int counted_seat_ = 0;
};

template <Game G>
class RulesOf final : public Rules {
 public:
  explicit RulesOf(G game) : game_(std::move(game)) {}

  const G& game() const { return game_; }
  int seats() const override { return game_.seats(); }
  std::unique_ptr<Position> start() const override {
    return std::make_unique<PositionOf<G>>(game_);
  }

  std::vector<learning::ListedMove> listed_moves() const override {
    if constexpr (learning::HasEveryMove<G>) {
      std::vector<learning::ListedMove> listed;
      for (const typename G::Move& move : game_.every_move()) {
        listed.push_back({learning::id_of_move(game_, move)});
        game_.write(move, listed.back().notation);
      }
      return listed;
    } else {
      return Rules::listed_moves();
    }
  }

  const notations::Formats* file_formats() const override {
    if constexpr (notations::HasFormats<G>) return G::formats();
    return nullptr;
  }

 private:
  G game_;
};

template <Game G>
std::unique_ptr<Rules> rules_of(G game) {
  return std::make_unique<RulesOf<G>>(std::move(game));
}

}  // namespace plyscale
