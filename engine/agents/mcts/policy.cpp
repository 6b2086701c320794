#include "engine/agents/mcts/policy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/agents/mcts/node.hpp"

namespace plyscale::mcts {
namespace {

/// exp(x) as exp(x / 64)^64, to four digits from -10 to 0, and rising from -50 on; libm's last bit
/// varies by CPU.
double portable_exp(double x) {
  const double y = x / 64;
  double power = 1 + y * (1 + y * (1 / 2.0 + y * (1 / 6.0 + y * (1 / 24.0))));
  for (int squarings = 0; squarings < 6; ++squarings) power *= power;
  return power;
}

std::optional<evaluations::Config> evaluation_for(const Spec& agent, const Position& position) {
  if (position.seats() == 2) return evaluations::Config(agent, 2, position.game_traits());
  const std::string name = agent.has("eval") ? agent.word("eval") : "none";
  if (name == "none" || (name == "material" && position.game_traits().has_points)) return {};
  throw BadInput("eval={} needs a game of two seats; leave it out", name);
}

}  // namespace

void Mast::learn(MoveKey move, float score) {
  if (move >= records_.size()) records_.resize(move + 1);
  Record& record = records_[move];
  record.total += score;
  record.count += 1;
  record.weight = portable_exp((record.total / record.count - 1) * coldness_);
}

int Mast::draw(std::span<const MoveKey> moves, Dice& dice) const {
  constexpr int grain = 1 << 30;
  double total = 0;
  for (const MoveKey move : moves) total += weight(move);
  const double drawn = total * dice.below(grain) / grain;
  // Counting the sums that fall short needs no branch. The last is `total`, which never does.
  int place = 0;
  double sum = 0;
  for (const MoveKey move : moves) {
    sum += weight(move);
    place += static_cast<int>(sum <= drawn);
  }
  return place;
}

Policy::Policy(const Spec& agent, Position& position, const PositionMaker& make_position)
    : position_(position),
      evaluation_(evaluation_for(agent, position)),
      counts_points_(!agent.has("eval") || agent.word("eval") == "material"),
      kind_(kind_of(agent)),
      seats_(position.seats()),
      ply_width_(position.ply_width()),
      needs_keys_(kind_ == Kind::mast || agent.flag("rave")),
      has_rule_(position.game_traits().has_playout_rule),
      mast_(agent.real("mast_temperature")),
      counts_(seats_),
      guess_(ply_width_),
      next_(kind_ == Kind::greedy ? make_position() : nullptr) {}

std::span<const MoveKey> Policy::keys_of(int seat) {
  const std::size_t count = position_.move_count(seat);
  if (count > keys_.size()) {
    codes_.resize(count);
    keys_.resize(count);
  }
  position_.move_codes(seat, 0, {codes_.data(), count});
  for (std::size_t i = 0; i < count; ++i) keys_[i] = known_.of(seat, codes_[i]);
  return {keys_.data(), count};
}

MoveKey Policy::key_of(int seat, int place) {
  std::uint64_t code = 0;
  position_.move_codes(seat, place, {&code, 1});
  return known_.of(seat, code);
}

Policy::Kind Policy::kind_of(const Spec& agent) {
  if (agent.sets("rave_k") && !agent.flag("rave")) throw BadInput("rave_k needs rave=true");
  if (agent.sets("mast_temperature") && agent.word("playout") != "mast")
    throw BadInput("mast_temperature needs playout=mast");
  if (agent.word("playout") == "greedy") return Kind::greedy;
  if (agent.has("eval")) {
    throw BadInput("uct uses eval only in greedy playouts; add playout=greedy, or leave it out");
  }
  return agent.word("playout") == "mast" ? Kind::mast : Kind::random;
}

void Policy::play_out(Trajectory& trajectory, Dice& dice, const std::stop_token& stop) {
  if (kind_ == Kind::random && !needs_keys_ && ply_width_ > 1) {
    position_.play_out(dice, stop);
    return;
  }
  for (; !position_.over(); throw_if_stopped(stop)) {
    const std::span<int> places = trajectory.add_ply(ply_width_);
    for (int seat = 0; seat < seats_; ++seat) {
      counts_[seat] = position_.move_count(seat);
      if (counts_[seat] > 1) places[seat] = draw(seat, dice);
    }
    if (kind_ == Kind::greedy) improve(places, dice);
    draw_chance(places, dice);
    for (int seat = 0; needs_keys_ && seat < seats_; ++seat) {
      if (counts_[seat] > 1) trajectory.moves.push_back({key_of(seat, places[seat]), seat});
    }
    position_.set_after(position_, places);
  }
}

void Policy::learn(const Trajectory& trajectory, std::span<const float> scores) {
  if (kind_ != Kind::mast) return;
  for (const auto [key, seat] : trajectory.moves) mast_.learn(key, scores[seat]);
}

int Policy::draw(int seat, Dice& dice) {
  if (kind_ == Kind::mast) return draw_by_mast(seat, dice);
  int place = dice.below(counts_[seat]);
  while (!suits(place)) place = dice.below(counts_[seat]);
  return place;
}

/// A move that does not suit is left out of the next draw, since its weight may dwarf the others.
int Policy::draw_by_mast(int seat, Dice& dice) {
  const std::span<const MoveKey> keys = keys_of(seat);
  if (!has_rule_) return mast_.draw(keys, dice);
  candidates_.resize(keys.size());
  std::iota(candidates_.begin(), candidates_.end(), 0);
  for (std::size_t count = keys.size();; --count) {
    const int drawn = mast_.draw(keys.first(count), dice);
    if (suits(candidates_[drawn])) return candidates_[drawn];
    candidates_[drawn] = candidates_[count - 1];
    keys_[drawn] = keys_[count - 1];
  }
}

void Policy::draw_chance(std::span<int> places, Dice& dice) const {
  if (ply_width_ > seats_) places[seats_] = dice.below(position_.chance_outcomes());
}

/// Each seat answers random moves of the others and of chance, and so cannot see the real ones.
void Policy::improve(std::span<int> places, Dice& dice) {
  std::ranges::copy(places, guess_.begin());
  draw_chance(guess_, dice);
  for (int seat = 0; seat < seats_; ++seat) {
    if (counts_[seat] > 1) places[seat] = greedy_move(seat, dice);
  }
}

/// A win at once is always taken (Teytaud and Teytaud 2010). Otherwise the choice is ε-greedy
/// (Sturtevant 2008), since playouts that never stray would all tell the same.
int Policy::greedy_move(int seat, Dice& dice) {
  constexpr int strays_once_in = 4;
  const int drawn = guess_[seat];
  Best<int> best;
  for (int place = 0; place < counts_[seat] && best.rating() < win_value; ++place) {
    if (!suits(place)) continue;
    guess_[seat] = place;
    best.offer(place, worth_of_guess(seat), dice);
  }
  guess_[seat] = drawn;
  return best.rating() < win_value && dice.below(strays_once_in) == 0 ? drawn : best.place();
}

int Policy::worth_of_guess(int seat) {
  Position& next = *next_;
  next.set_after(position_, guess_);
  if (next.over()) return static_cast<int>((2 * next.score(seat) - 1) * win_value);
  if (evaluation_) return evaluation_->estimate(next, seat);
  const float points = counts_points_ ? next.points(seat) : 0;
  return std::isnan(points) ? 0 : static_cast<int>(points);
}

}  // namespace plyscale::mcts
