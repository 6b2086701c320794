#include "engine/learn/lookahead.hpp"

#include <algorithm>

#include "engine/learn/draws.hpp"

namespace plyscale::learning {
namespace {

constexpr int most_replies = 36;
constexpr int sampled_replies = 12;

/// The ways in which all but the seat can move, or any number above `most_replies`.
int replies_to(const Position& position, int seat) {
  std::int64_t replies = 1;
  for (int other = 0; position.is_joint() && other < position.ply_width(); ++other) {
    if (other != seat)
      replies = std::min<std::int64_t>(replies * position.move_count(other), most_replies + 1);
  }
  return static_cast<int>(replies);
}

void set_reply(const Position& position, int seat, int reply, std::span<int> moves) {
  for (int other = 0; other < position.ply_width(); ++other) {
    const int count = other == seat ? 1 : std::max(position.move_count(other), 1);
    moves[other] = reply % count;
    reply /= count;
  }
}

}  // namespace

void Lookahead::rate(const Position& position, int seat, Predictor& values, std::uint64_t seed,
                     const std::stop_token& stop) {
  const int count = position.move_count(seat);
  const int seats = position.seats();
  const int possible = replies_to(position, seat);
  const int replies = possible > most_replies ? sampled_replies : possible;
  const float share = 1 / static_cast<float>(replies);
  Random random(seed);
  moves_.resize(position.ply_width());
  scores_.assign(static_cast<std::size_t>(count) * seats, 0);
  for (int reply = 0; reply < replies; ++reply) {
    throw_if_stopped(stop);
    if (possible > most_replies) {
      draw_moves(position, random, moves_);
    } else {
      set_reply(position, seat, reply, moves_);
    }
    for (int move = 0; move < count; ++move) {
      moves_[seat] = move;
      next_->set_after(position, moves_);
      if (!next_->over()) values.estimate(*next_, leaf_, stop);
      for (int each = 0; each < seats; ++each)
        scores_[move * seats + each] += share * (next_->over() ? next_->score(each) : leaf_[each]);
    }
  }
}

int Lookahead::best_move(int seat, Random& random) const {
  const auto count = static_cast<int>(scores_.size() / leaf_.size());
  int best = 0;
  for (int move = 1, equals = 1; move < count; ++move) {
    const float lead = scores_after(move)[seat] - scores_after(best)[seat];
    if (lead > 0) equals = 0;
    if (lead < 0) continue;
    ++equals;
    if (equals == 1 || random.below(equals) == 0) best = move;
  }
  return best;
}

}  // namespace plyscale::learning
