// One state at a time.
#include <bit>
#include <optional>

#include "engine/gdl/faults.hpp"
#include "engine/gdl/ground/grounded_sheet.hpp"
#include "engine/gdl/limits.hpp"

namespace plyscale::gdl::ground {
namespace {

using Bits = Propagator::Bits;

int count_of(Bits bits) {
  int count = 0;
  for (const std::uint64_t word : bits) count += std::popcount(word);
  return count;
}

/// Where the nth one is. It has no branch that depends on `nth`, which is random.
Id place_of_bit(Bits bits, int nth) {
  Id place = 0;
  int left = nth;
  for (const std::uint64_t word : bits.first(bits.size() - 1)) {
    left -= std::popcount(word);
    place += left >= 0 ? 64 : 0;
    nth = left >= 0 ? left : nth;
  }
  const std::uint64_t word = bits[place / 64];
  Id bit = 0;
  for (Id step = 32; step != 0; step /= 2) {
    bit += step * Id{std::popcount(word << (64 - bit - step)) <= nth};
  }
  return place + bit;
}

class NetworkReasoner final : public Reasoner {
 public:
  explicit NetworkReasoner(const GroundedSheet& grounded)
      : grounded_(grounded),
        symbols_(grounded.symbols),
        seats_(symbols_.seats()),
        state_(symbols_.start),
        propagators_(grounded.phases.size()),
        made_(seats_),
        moves_(seats_) {}

  int seats() const override { return seats_; }

  void go_to(const State& state) override {
    state_ = state;
    shown_ = nullptr;
    visited_ = 0;
  }

  const State& state() override { return state_; }
  bool over() override { return shown().view(seats_).front() != 0; }

  std::span<const MoveId> moves(int seat) override {
    const Bits legal = shown().view(seat);
    std::vector<MoveId>& moves = moves_[seat];
    if ((listed_ >> seat & 1) != 0) return moves;
    moves.clear();
    for_each_bit(legal, [&](Id bit) { moves.push_back(phase_->candidates[seat][bit]); });
    if (moves.empty()) refuse_idle(seat);
    listed_ |= std::uint64_t{1} << seat;
    return moves;
  }

  void play(std::span<const int> places) override {
    for (int seat = 0; seat < seats_; ++seat) make(seat, [&](int) { return places[seat]; });
    advance();
  }

  int goal(int seat) override {
    if (!goals_) goals_.emplace(grounded_.goals.propagator);
    goals_->show(state_);
    const Bits goals = goals_->view(seat);
    const int count = count_of(goals);
    if (count != 1) {
      if (over()) refuse_goals({symbols_.source, symbols_.roles[seat], facts()}, count);
      return -1;
    }
    const Id goal = symbols_.first_goal[seat] + place_of_bit(goals, 0);
    if (grounded_.goal_values[goal] < 0 && over()) {
      refuse_goal_value({symbols_.source, symbols_.roles[seat], facts()}, symbols_.goals[goal]);
    }
    return grounded_.goal_values[goal];
  }

  void play_out(Dice& dice, const std::stop_token& stop) override {
    for (int plies = 0; !over(); ++plies) {
      throw_if_stopped(stop);
      if (plies == most_plies) refuse_endless_game(symbols_.source);
      for (int seat = 0; seat < seats_; ++seat) {
        make(seat, [&](int count) { return count == 1 ? 0 : dice.below(count); });
      }
      advance();
    }
  }

  std::uint64_t hash() override {
    std::uint64_t hash = 0;
    for_each_bit(state_, [&](Id fact) { hash += grounded_.fact_hashes[fact]; });
    return hash;
  }

  std::string text(MoveId move) const override { return symbols_.moves[move]; }

  std::vector<std::string> facts() override {
    std::vector<std::string> facts;
    for_each_bit(state_, [&](Id fact) { facts.push_back(symbols_.facts[fact]); });
    return facts;
  }

  std::int64_t steps() const override {
    std::int64_t sum = 0;
    for (const auto& propagator : propagators_) sum += propagator ? propagator->steps() : 0;
    return sum;
  }

 private:
  [[noreturn]] void refuse_idle(int seat) {
    refuse_role_without_move({symbols_.source, symbols_.roles[seat], facts()});
  }

  /// The propagator of the state's phase, with the state in it.
  Propagator& shown() {
    if (shown_ == nullptr) show();
    return *shown_;
  }

  void show() {
    const std::size_t phase = grounded_.phase_with(key_of(state_, grounded_.turn_facts));
    phase_ = &grounded_.phases[phase];
    if (!propagators_[phase]) propagators_[phase].emplace(phase_->ply.propagator);
    shown_ = &*propagators_[phase];
    if ((visited_ >> phase & 1) != 0) {
      shown_->show(state_);
    } else {
      shown_->jump_to(state_);
    }
    visited_ |= Id{1} << phase;
    listed_ = 0;
  }

  /// `choose` is given the number of legal moves, and gives a place among them.
  template <class Choose>
  void make(int seat, const Choose& choose) {
    const Bits legal = shown().view(seat);
    const int count = count_of(legal);
    if (count == 0) refuse_idle(seat);
    const int place = choose(count);
    const std::vector<Id>& candidates = phase_->candidates[seat];
    const Id bit = candidates.size() == 1 ? 0 : place_of_bit(legal, place);
    made_[seat] = symbols_.input_of_move(candidates[bit]);
  }

  void advance() {
    std::ranges::copy(shown_->next(made_), state_.begin());
    shown_ = nullptr;
  }

  const GroundedSheet& grounded_;
  const SymbolTable& symbols_;
  int seats_;
  State state_;
  std::vector<std::optional<Propagator>> propagators_;  ///< By phase, and copied on first use.
  std::optional<Propagator> goals_;
  Propagator* shown_ = nullptr;  ///< Null once the cursor has moved.
  const Phase* phase_ = nullptr;
  Id visited_ = 0;        ///< A bit for each phase that has been shown since `go_to`.
  std::vector<Id> made_;  ///< By seat, as inputs.
  std::vector<std::vector<MoveId>> moves_;
  std::uint64_t listed_ = 0;  ///< A bit for each seat whose `moves_` are up to date.
  static_assert(most_roles <= 64);
};

}  // namespace

std::unique_ptr<Reasoner> reasoner_on(const GroundedSheet& grounded) {
  return std::make_unique<NetworkReasoner>(grounded);
}

}  // namespace plyscale::gdl::ground
