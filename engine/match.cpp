#include "engine/match.hpp"

#include <algorithm>

#include "engine/error.hpp"
#include "engine/stopwatch.hpp"

namespace plyscale {

Seating::Seating(const Catalog& catalog, const Setting& setting, const std::vector<Spec>& agents)
    : setting_(setting),
      identity_(setting.identity()),
      position_(setting.rules().start()),
      moves_(agents.size()) {
  constexpr int one_in_32 = 31;
  for (const Spec& agent : agents) {
    identity_ = derive(identity_, hash_text(agent.text()));
    Seat& seat = seats_.emplace_back();
    seat.player = catalog.make_player(agent, setting.rules());
    seat.timing_mask = seat.player->is_instant() ? one_in_32 : 0;
  }
  result_.seats.resize(agents.size());
}

const MatchResult& Seating::play(std::uint64_t index, const std::stop_token& stop) {
  setting_.opening().set_up(*position_, setting_.identity(), index);
  std::ranges::fill(result_.seats, SeatResult{});
  for (Seat& seat : seats_) {
    seat.seconds = 0;
    seat.player->begin_match();
  }
  Random seeds(derive(identity_, index));
  while (!position_->over()) {
    if (stop.stop_requested()) throw Stopped();
    for (int seat = 0; seat < position_->seats(); ++seat) {
      if (position_->move_count(seat) > 0) moves_[seat] = ask({seat, seeds.next(), stop});
    }
    position_->play(moves_);
  }
  close();
  return result_;
}

int Seating::ask(const Turn& turn) {
  Seat& seat = seats_[turn.seat];
  SeatResult& result = result_.seats[turn.seat];
  std::optional<Stopwatch> stopwatch;
  if ((result.moves_made++ & seat.timing_mask) == 0) stopwatch.emplace();
  const Decision decision = seat.player->decide(*position_, turn);
  if (stopwatch) {
    const double seconds = stopwatch->seconds();
    seat.seconds += seconds;
    result.slowest = std::max(result.slowest, static_cast<float>(seconds));
  }
  if (decision.move < 0 || decision.move >= position_->move_count(turn.seat)) {
    throw Failure("the agent in seat {} chose move {} of {}", turn.seat, decision.move,
                  position_->move_count(turn.seat));
  }
  result.nodes += decision.nodes;
  result.depth += static_cast<float>(decision.depth);
  return decision.move;
}

void Seating::close() {
  result_.plies = position_->plies();
  result_.moves = position_->record();
  result_.trace = hash_text(result_.moves);
  for (int number = 0; number < position_->seats(); ++number) {
    const Seat& seat = seats_[number];
    SeatResult& result = result_.seats[number];
    result.score = position_->score(number);
    result.points = position_->points(number);
    if (result.moves_made > 0) {
      result.depth /= static_cast<float>(result.moves_made);
      const int timed_moves = (result.moves_made + seat.timing_mask) / (seat.timing_mask + 1);
      result.seconds = static_cast<float>(seat.seconds * result.moves_made / timed_moves);
    }
  }
}

}  // namespace plyscale
