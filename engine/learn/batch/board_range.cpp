// Games whose plies take less time than the virtual calls of a Position would.
#include <algorithm>

#include "engine/core/position_of.hpp"
#include "engine/games/breakthrough/breakthrough.hpp"
#include "engine/games/connect4/connect4.hpp"
#include "engine/games/hex/hex.hpp"
#include "engine/games/othello/othello.hpp"
#include "engine/games/sowing/sowing.hpp"
#include "engine/games/tictactoe/tictactoe.hpp"
#include "engine/learn/batch/game_range.hpp"

namespace plyscale::learning {
namespace {

template <Game G>
class BoardRange final : public GameRange {
 public:
  explicit BoardRange(Plan plan)
      : GameRange(std::move(plan)),
        game_(static_cast<const RulesOf<G>&>(plan_.rules).game()),
        every_move_(game_.every_move()),
        states_(size(), game_.start()),
        is_over_(size(), game_.over(game_.start())),
        chosen_(size()),
        histories_(size()) {}

  void copy_out(int game, Position& position) const override {
    std::string record = histories_[game].beginning;
    for (const Move& move : histories_[game].moves) game_.write(move, record += ' ');
    position.restart();
    play_line(position, record);
  }

  void assign(int game, const Position& position) override {
    begin(game, static_cast<const PositionOf<G>&>(position).state());
    histories_[game].beginning = position.record();
  }

  void take_actions(Table<const std::int64_t> actions) override {
    for_each_unfinished([&](int game, const State& state) {
      const std::int64_t action = actions[game][actions.width > 1 ? game_.mover(state) : 0];
      if (static_cast<std::uint64_t>(action) >= every_move_.size()) refuse_action(game, action);
      const Move wanted = chosen_[game] = every_move_[action];
      bool is_legal = false;
      for_each_move(state, [&](const Move& move) { is_legal |= move == wanted; });
      if (!is_legal) refuse_action(game, action);
    });
  }

  void play() override {
    for_each_unfinished([&](int game, State before) {
      // Made in place, since copying a state that was just written stalls.
      is_over_[game] = game_.over(*new (&states_[game]) State(game_.after(before, chosen_[game])));
      histories_[game].moves.push_back(chosen_[game]);
    });
  }

  void restart(Table<const bool> chosen) override {
    for (int game = 0; game < size(); ++game) {
      if (chosen[game][0]) begin(game, game_.start());
    }
  }

  void write_over(Table<bool> over) const override { std::ranges::copy(is_over_, over.values); }

  void write_movers(Table<std::int64_t> movers) const override {
    for (int game = 0; game < size(); ++game)
      movers[game][0] = is_over_[game] ? -1 : game_.mover(states_[game]);
  }

  void draw_actions(int seat, Table<std::int64_t> actions) override {
    std::fill_n(actions.values, size(), -1);
    for_each_unfinished([&](int game, const State& state) {
      if (!is_to_move(seat, state)) return;
      const auto moves = game_.moves(state);
      actions[game][0] = action_of(moves[plan_.streams[game].below(length_of(moves))]);
    });
  }

  void write_scores(Table<float> scores) const override {
    for (int game = 0; game < size(); ++game) {
      for (int seat = 0; seat < game_.seats() && is_over_[game]; ++seat)
        scores[game][seat] = game_.score(states_[game], seat);
    }
  }

  void write_legal_masks(int seat, Table<bool> masks) const override {
    for_each_unfinished([&](int game, const State& state) {
      if (!is_to_move(seat, state)) return;
      for_each_move(state,
                    [&, mask = masks[game]](const Move& move) { mask[action_of(move)] = true; });
    });
  }

  void write_features(const Layout& layout, Table<std::uint8_t> cells) const override {
    Observation seen(layout);
    for_each_unfinished([&](int game, const State& state) {
      seen.begin(game_.mover(state));
      game_.observe(state, seen);
      std::ranges::copy(seen.cells(), cells[game].begin());
    });
  }

 private:
  using State = typename G::State;
  using Move = typename G::Move;
  static_assert(std::is_trivially_copyable_v<State>);

  /// A game's record, which is written out only when it is asked for.
  struct History {
    std::string beginning;
    std::vector<Move> moves;
  };

  void begin(int game, const State& state) {
    states_[game] = state;
    is_over_[game] = game_.over(state);
    histories_[game].beginning.clear();
    histories_[game].moves.clear();
  }

  [[gnu::flatten]] void for_each_unfinished(const auto& visit) const {
    for (int game = 0, end = size(); game < end; ++game) {
      if (!is_over_[game]) visit(game, states_[game]);
    }
  }

  void for_each_move(const State& state, const auto& visit) const {
    visit_moves(game_.moves(state), visit);
  }

  bool is_to_move(int seat, const State& state) const {
    return seat == its_mover || seat == game_.mover(state);
  }

  std::uint32_t action_of(const Move& move) const {
    return plan_.actions.of_id(id_of_move(game_, move));
  }

  [[noreturn, gnu::noinline]] void refuse_action(int game, std::int64_t action) const {
    const std::unique_ptr<Position> position = plan_.rules.start();
    copy_out(game, *position);
    refuse(game, plan_.actions.complaint_about(action, *position, position->first_mover()));
  }

  const G& game_;
  std::vector<Move> every_move_;  ///< By action.
  std::vector<State> states_;
  std::vector<std::uint8_t> is_over_;
  std::vector<Move> chosen_;
  std::vector<History> histories_;
};

template <Game G, Game... More>
std::unique_ptr<GameRange> range_among(GameRange::Plan& plan) {
  if (dynamic_cast<const RulesOf<G>*>(&plan.rules) != nullptr)
    return std::make_unique<BoardRange<G>>(std::move(plan));
  if constexpr (sizeof...(More) > 0) return range_among<More...>(plan);
  return range_of_positions(std::move(plan));
}

}  // namespace

std::unique_ptr<GameRange> fastest_range(GameRange::Plan plan) {
  return range_among<TicTacToe, UsualConnect4, SmallConnect4, Kalah, Mancala,
                     classics::othello::SmallOthello, classics::hex::Hex<Bits64>,
                     classics::hex::Hex<Bits128>, classics::breakthrough::Breakthrough<Bits64>>(
      plan);
}

}  // namespace plyscale::learning
