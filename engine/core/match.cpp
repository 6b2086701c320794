#include "engine/core/match.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>

#include "engine/base/cpu_time.hpp"
#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"

namespace plyscale {
namespace {

[[noreturn]] void refuse(const Position& position, int seat, int move) {
  throw Failure("the agent in seat {} chose move {} of {}", seat, move, position.move_count(seat));
}

int checked(const Position& position, int seat, int move) {
  if (move < 0 || move >= position.move_count(seat)) refuse(position, seat, move);
  return move;
}

}  // namespace

std::unique_ptr<Player> player_for(const Catalog& catalog, const Setting& setting,
                                   const Spec& agent) {
  try {
    return catalog.make_player(agent, setting.rules());
  } catch (const BadInput& error) {
    throw BadInput("{} cannot play {}: {}", agent.text(), setting.game().title(), error.what());
  }
}

Choice lone_decision(Player& player, const Position& position, int seat, std::uint64_t seed,
                     const std::stop_token& stop) {
  player.begin_match({.seat = seat, .match = seed, .stop = stop, .record = position.record()});
  const Stopwatch stopwatch;
  Choice choice{seat, player.decide(position, {seat, scramble(seed), stop})};
  choice.seconds = stopwatch.seconds() - choice.decision.excused_seconds;
  player.end_match(position);
  return choice;
}

Seating::Seating(const Catalog& catalog, const Setting& setting, const std::vector<Spec>& agents,
                 const std::optional<endings::Adjudicator>& adjudicator)
    : setting_(setting),
      identity_(setting.identity()),
      position_(setting.rules().start()),
      moves_(position_->ply_width()),
      all_uniform_(!position_->has_chance()) {
  // A prime, so that the timed moves fall on every stage of a game.
  constexpr int instant_timing_period = 251;
  for (const Spec& agent : agents) {
    identity_ = derive(identity_, hash_text(agent.text()));
    Seat& seat = seats_.emplace_back();
    if (agent.mind() == Mind::human) {
      all_uniform_ = false;
      continue;
    }
    seat.player = player_for(catalog, setting, agent);
    seat.follows_every_ply = seat.player->follows_every_ply();
    if (seat.player->is_instant()) seat.timing_period = instant_timing_period;
    all_uniform_ = all_uniform_ && seat.player->is_uniform();
  }
  progress_.adjudicator = adjudicator;
  progress_.moves_made.resize(agents.size());
  progress_.tallies.resize(agents.size());
  result_.seats.resize(agents.size());
}

const MatchResult& Seating::play(std::uint64_t index, const std::stop_token& stop) {
  set_up(index);
  if (all_uniform_) {
    play_uniformly(stop);
  } else {
    greet_players(stop);
    play_by_asking(stop);
  }
  return finish();
}

void Seating::begin(std::uint64_t index, const std::stop_token& stop) {
  set_up(index);
  greet_players(stop);
}

void Seating::take_back(const std::string& record, const Progress& progress,
                        const std::stop_token& stop) {
  position_->restart();
  play_line(*position_, record);
  progress_ = progress;
  greet_players(stop);
}

void Seating::set_up(std::uint64_t index) {
  setting_.opening().set_up(*position_, setting_.identity(), index);
  match_ = derive(identity_, index);
  if (position_->has_chance())
    chance_seed_ = derive(derive(setting_.identity(), hash_text("chance")), index);
  progress_.seeds = Random(match_);
  std::ranges::fill(progress_.moves_made, 0);
  std::ranges::fill(progress_.tallies, Tally{});
  progress_.incidents.clear();
  progress_.is_forfeited = false;
  progress_.verdict.reset();
  if (progress_.adjudicator) progress_.adjudicator->begin_match();
}

void Seating::greet_players(const std::stop_token& stop) {
  for (int seat = 0; seat < std::ssize(seats_) && !progress_.verdict; ++seat) {
    try {
      if (seats_[seat].player)
        seats_[seat].player->begin_match({seat, match_, stop, position_->record()});
    } catch (const Fault& fault) {
      enter(seat, fault);
    }
  }
}

void Seating::play_uniformly(const std::stop_token& stop) {
  constexpr int timing_period = 31;
  constexpr int plies_per_poll = 4096;
  std::vector<int>& moves_made = progress_.moves_made;
  std::optional<Stopwatch> stopwatch;
  if (--until_timed_match_ < 0) stopwatch.emplace();
  while (!over()) {
    throw_if_stopped(stop);
    int plies = position_->plies() + plies_per_poll;
    if (progress_.adjudicator) plies = std::min(plies, progress_.adjudicator->max_plies());
    position_->play_uniformly(plies, progress_.seeds, moves_made);
    adjudicate();
  }
  if (!stopwatch) return;
  const double seconds = stopwatch->seconds();
  const int moves = std::max(std::reduce(moves_made.begin(), moves_made.end()), 1);
  for (Seat& seat : seats_) seat.move_seconds = seconds / moves;
  until_timed_match_ = timing_period - 1;
}

void Seating::play_by_asking(const std::stop_token& stop) {
  const std::span<int> moves(moves_.data(), seats_.size());
  while (!over()) {
    throw_if_stopped(stop);
    for (int seat = 0; seat < std::ssize(moves); ++seat) {
      moves[seat] = is_asked(seat) ? ask({seat, progress_.seeds.next(), stop}) : 0;
      if (progress_.verdict) return;
    }
    play_ply();
  }
}

std::vector<Choice> Seating::step(std::span<const Choice> given, const std::stop_token& stop) {
  if (all_uniform_) return step_uniformly();
  std::vector<Choice> choices;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    moves_[seat] = 0;
    if (!is_asked(seat)) continue;
    const Turn turn{seat, progress_.seeds.next(), stop};
    if (seats_[seat].player) {
      choices.push_back(ask_and_measure(turn));
    } else {
      const auto choice = std::ranges::find(given, seat, &Choice::seat);
      if (choice == given.end()) throw Failure("the human in seat {} has not chosen", seat);
      enter(choices.emplace_back(*choice));
    }
    if (progress_.verdict) return {};
    moves_[seat] = checked(*position_, seat, choices.back().decision.move);
  }
  std::erase_if(choices, [&](const Choice& choice) { return !position_->has_choice(choice.seat); });
  play_ply();
  return choices;
}

/// Draws as `Position::play_uniformly` does.
std::vector<Choice> Seating::step_uniformly() {
  std::vector<Choice> choices;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    moves_[seat] = 0;
    if (!position_->has_choice(seat)) continue;
    const Stopwatch stopwatch;
    moves_[seat] = progress_.seeds.below(position_->move_count(seat));
    const double seconds = stopwatch.seconds();
    enter(choices.emplace_back(Choice{seat, {.move = moves_[seat]}, seconds, seconds}));
  }
  play_ply();
  return choices;
}

/// Chance owes nothing to the agents, so all matches of an index have the same luck.
inline void Seating::play_ply() {
  if (position_->has_chance()) {
    Random random(derive(chance_seed_, position_->plies()));
    moves_.back() = random.below(position_->chance_outcomes());
  }
  position_->play(moves_);
  adjudicate();
}

inline void Seating::adjudicate() {
  if (progress_.adjudicator && !position_->over())
    progress_.verdict = progress_.adjudicator->verdict(position_->plies());
}

inline bool Seating::is_asked(int seat) const {
  return position_->has_choice(seat) ||
         (seats_[seat].follows_every_ply && position_->move_count(seat) > 0);
}

inline int Seating::ask(const Turn& turn) {
  Seat& seat = seats_[turn.seat];
  if (--seat.until_timed < 0)
    return checked(*position_, turn.seat, ask_and_measure(turn).decision.move);
  ++progress_.moves_made[turn.seat];
  return checked(*position_, turn.seat, seat.player->decide(*position_, turn).move);
}

Choice Seating::ask_and_measure(const Turn& turn) {
  Seat& seat = seats_[turn.seat];
  Choice choice{.seat = turn.seat, .seed = turn.seed};
  const timing::MoveTimer timer;
  try {
    choice.decision = seat.player->decide(*position_, turn);
  } catch (const Fault& fault) {
    enter(turn.seat, fault);
    choice.decision = {.move = Random(turn.seed).below(position_->move_count(turn.seat))};
  }
  const timing::Usage usage = timer.usage();
  choice.seconds = seat.move_seconds = usage.seconds - choice.decision.excused_seconds;
  choice.cpu_seconds = usage.cpu_seconds;
  seat.until_timed = seat.timing_period - 1;
  if (!progress_.verdict && position_->has_choice(turn.seat)) enter(choice);
  return choice;
}

void Seating::enter(const Choice& choice) {
  ++progress_.moves_made[choice.seat];
  Tally& tally = progress_.tallies[choice.seat];
  ++tally.timed_moves;
  tally.nodes += choice.decision.nodes;
  tally.depths += choice.decision.depth;
  tally.seconds += choice.seconds;
  tally.cpu_seconds += choice.cpu_seconds;
  tally.slowest = std::max(tally.slowest, choice.seconds);
  if (progress_.adjudicator) progress_.adjudicator->note_move(choice.seat, choice.decision.value);
}

void Seating::enter(int seat, const Fault& fault) {
  const bool loses = fault.penalty() == Fault::Penalty::forfeit;
  if (loses) progress_.verdict = {fault.kind(), seat};
  if (fault.kind() == End::resignation) return;
  progress_.incidents.push_back({seat, fault.kind(), fault.what()});
  progress_.is_forfeited = loses;
}

void Seating::take_leave_of_players() {
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    try {
      if (seats_[seat].player) seats_[seat].player->end_match(*position_);
    } catch (const Fault& fault) {
      if (!progress_.is_forfeited) enter(seat, fault);
    }
  }
}

const MatchResult& Seating::finish() {
  if (!all_uniform_) take_leave_of_players();
  const std::optional<endings::Verdict>& verdict = progress_.verdict;
  result_.plies = position_->plies();
  result_.end = verdict ? verdict->end : End::rules;
  result_.moves = position_->record();
  result_.trace = hash_text(result_.moves);
  result_.incidents = progress_.incidents;
  for (int number = 0; number < position_->seats(); ++number) {
    const Seat& seat = seats_[number];
    const Tally& tally = progress_.tallies[number];
    const int moves = progress_.moves_made[number];
    SeatResult& result = result_.seats[number];
    result = {.moves_made = moves, .nodes = tally.nodes};
    if (verdict) {
      result.score = verdict->score(number);
      result.points = std::numeric_limits<float>::quiet_NaN();
    } else {
      result.score = position_->score(number);
      result.points = position_->points(number);
    }
    if (moves == 0) continue;
    const int untimed_moves = moves - tally.timed_moves;
    result.depth = static_cast<float>(tally.depths) / static_cast<float>(moves);
    result.seconds = static_cast<float>(tally.seconds + untimed_moves * seat.move_seconds);
    result.cpu_seconds = static_cast<float>(tally.cpu_seconds + untimed_moves * seat.move_seconds);
    result.slowest =
        static_cast<float>(std::max(tally.slowest, untimed_moves > 0 ? seat.move_seconds : 0));
  }
  for (const Incident& incident : progress_.incidents) ++result_.seats[incident.seat].faults;
  return result_;
}

}  // namespace plyscale
