#include "engine/match.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>

#include "engine/error.hpp"
#include "engine/stopwatch.hpp"

namespace plyscale {
namespace {

[[noreturn]] void refuse(const Position& position, int seat, int move) {
  throw Failure("the agent in seat {} chose move {} of {}", seat, move, position.move_count(seat));
}

}  // namespace

Seating::Seating(const Catalog& catalog, const Setting& setting, const std::vector<Spec>& agents)
    : setting_(setting),
      identity_(setting.identity()),
      position_(setting.rules().start()),
      moves_(agents.size()),
      moves_made_(agents.size()) {
  // A prime, so that the timed moves fall on every stage of a game.
  constexpr int instant_timing_period = 251;
  for (const Spec& agent : agents) {
    identity_ = derive(identity_, hash_text(agent.text()));
    Seat& seat = seats_.emplace_back();
    seat.player = catalog.make_player(agent, setting.rules());
    if (seat.player->is_instant()) seat.timing_period = instant_timing_period;
    all_uniform_ = all_uniform_ && seat.player->is_uniform();
  }
  result_.seats.resize(agents.size());
}

const MatchResult& Seating::play(std::uint64_t index, const std::stop_token& stop) {
  setting_.opening().set_up(*position_, setting_.identity(), index);
  std::ranges::fill(moves_made_, 0);
  const Random random(derive(identity_, index));
  if (all_uniform_) {
    play_uniformly(random, stop);
  } else {
    play_by_asking(random, stop);
  }
  close();
  return result_;
}

void Seating::play_uniformly(Random random, const std::stop_token& stop) {
  constexpr int timing_period = 31;
  constexpr int plies_per_poll = 4096;
  std::optional<Stopwatch> stopwatch;
  if (--until_timed_match_ < 0) stopwatch.emplace();
  while (!position_->over()) {
    if (stop.stop_requested()) throw Stopped();
    position_->play_uniformly(position_->plies() + plies_per_poll, random, moves_made_);
  }
  if (!stopwatch) return;
  const double seconds = stopwatch->seconds();
  const int moves = std::max(std::reduce(moves_made_.begin(), moves_made_.end()), 1);
  for (Seat& seat : seats_) seat.move_seconds = seconds / moves;
  until_timed_match_ = timing_period - 1;
}

void Seating::play_by_asking(Random seeds, const std::stop_token& stop) {
  for (Seat& seat : seats_) {
    seat.tally = {};
    seat.player->begin_match();
  }
  Position& position = *position_;
  const std::span<int> moves = moves_;
  while (!position.over()) {
    if (stop.stop_requested()) throw Stopped();
    for (int seat = 0; seat < std::ssize(moves); ++seat) {
      if (position.move_count(seat) > 0) moves[seat] = ask({seat, seeds.next(), stop});
    }
    position.play(moves);
  }
}

inline int Seating::ask(const Turn& turn) {
  Seat& seat = seats_[turn.seat];
  const int move =
      --seat.until_timed < 0 ? ask_and_measure(turn) : seat.player->decide(*position_, turn).move;
  if (move < 0 || move >= position_->move_count(turn.seat)) refuse(*position_, turn.seat, move);
  ++moves_made_[turn.seat];
  return move;
}

int Seating::ask_and_measure(const Turn& turn) {
  Seat& seat = seats_[turn.seat];
  const Stopwatch stopwatch;
  const Decision decision = seat.player->decide(*position_, turn);
  seat.move_seconds = stopwatch.seconds();
  seat.until_timed = seat.timing_period - 1;
  Tally& tally = seat.tally;
  ++tally.timed_moves;
  tally.nodes += decision.nodes;
  tally.depths += decision.depth;
  tally.seconds += seat.move_seconds;
  tally.slowest = std::max(tally.slowest, seat.move_seconds);
  return decision.move;
}

void Seating::close() {
  result_.plies = position_->plies();
  result_.moves = position_->record();
  result_.trace = hash_text(result_.moves);
  for (int number = 0; number < position_->seats(); ++number) {
    const Seat& seat = seats_[number];
    const Tally& tally = seat.tally;
    const int moves = moves_made_[number];
    SeatResult& result = result_.seats[number];
    result = {.score = position_->score(number),
              .points = position_->points(number),
              .moves_made = moves,
              .nodes = tally.nodes};
    if (moves == 0) continue;
    const double untimed_seconds = (moves - tally.timed_moves) * seat.move_seconds;
    result.depth = static_cast<float>(tally.depths) / static_cast<float>(moves);
    result.seconds = static_cast<float>(tally.seconds + untimed_seconds);
    result.slowest = static_cast<float>(std::max(tally.slowest, seat.move_seconds));
  }
}

}  // namespace plyscale
