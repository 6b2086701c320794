#include "runner/cluster/training_scheduler.hpp"

#include <algorithm>
#include <utility>

#include "engine/spec/advice.hpp"

namespace plyscale {
namespace {

constexpr double seconds_per_slice = 0.25;

// Self-play waits while this much of it has yet to be learned, and a lesson takes about this much.
constexpr std::size_t most_arrived_bytes = 64 << 20;
constexpr std::size_t most_lesson_bytes = 4 << 20;

std::size_t bytes_of(const std::vector<learning::Episode>& episodes) {
  std::size_t bytes = 0;
  for (const learning::Episode& episode : episodes) {
    for (const learning::Sample& sample : episode)
      bytes += sizeof(learning::Sample) + sample.size() * sizeof sample[0];
  }
  return bytes;
}

}  // namespace

bool TrainingScheduler::Underway::can_take_lesson() const {
  return !has_lesson && (!shares_self_play || arrivals.contains(games));
}

bool TrainingScheduler::Underway::can_hand_out_games() const {
  return !rounds.empty() && handed_out < stops.back() && arrived_bytes < most_arrived_bytes;
}

void TrainingScheduler::add(Course course, int setting, std::string state) {
  Underway& added = courses_.emplace_back(Underway{std::move(course), setting, std::move(state)});
  added.shares_self_play =
      learning::find_learner(leading_name(added.course.goal()))->self_play != nullptr;
  for (const CheckpointRow& checkpoint : added.course.checkpoints)
    added.stops.push_back(games_of(checkpoint.learner));
  added.games = added.saved_games = added.rounds_end = added.handed_out = added.course.first_game();
  if (added.course.start) added.seconds = added.course.start->row.seconds;
  progress_.total += added.course.games_left();
}

std::optional<TrainingTask> TrainingScheduler::next(int rank, int cores, int total_cores) {
  int at_home = 0;
  for (const int number : active_) {
    if (courses_[number].home != rank) continue;
    if (courses_[number].can_take_lesson()) return lesson_for(number);
    ++at_home;
  }
  if (at_home < cores && begun_ < courses_.size()) {
    courses_[begun_].home = rank;
    return lesson_for(active_.emplace_back(begun_++));
  }
  const auto found = std::ranges::find_if(
      active_, [&](int number) { return courses_[number].can_hand_out_games(); });
  if (found == active_.end()) return std::nullopt;
  active_.splice(active_.end(), active_, found);
  return games_for(active_.back(), total_cores);
}

TrainingTask TrainingScheduler::lesson_for(int number) {
  Underway& underway = courses_[number];
  underway.has_lesson = true;
  Lesson lesson{.state = std::exchange(underway.state, {}),
                .rounds_end = underway.rounds_end,
                .is_for_last_checkpoint = underway.next_checkpoint + 1 == underway.stops.size()};
  std::size_t bytes = 0;
  for (std::int64_t game = underway.games; game < underway.stops[underway.next_checkpoint] &&
                                           bytes < most_lesson_bytes &&
                                           underway.arrivals.contains(game);) {
    Arrival arrival = std::move(underway.arrivals.extract(game).mapped());
    game += std::ssize(arrival.episodes);
    bytes += arrival.bytes;
    underway.seconds += arrival.cpu_seconds;
    std::ranges::move(arrival.episodes, std::back_inserter(lesson.episodes));
  }
  underway.arrived_bytes -= bytes;
  return {number, underway.setting, underway.course.checkpoints[underway.next_checkpoint].learner,
          std::move(lesson)};
}

/// A slice of a round is small enough for every core to get two, and ends at any checkpoint.
TrainingTask TrainingScheduler::games_for(int number, int total_cores) {
  Underway& underway = courses_[number];
  learning::Round slice = underway.rounds.front();
  const auto fair = static_cast<double>(slice.end - slice.first) / (2 * total_cores);
  const double quick =
      underway.seconds_per_game > 0 ? seconds_per_slice / underway.seconds_per_game : 1;
  slice.first = underway.handed_out;
  slice.end = std::min({slice.end, *std::ranges::upper_bound(underway.stops, slice.first),
                        slice.first + static_cast<std::int64_t>(std::min(fair, quick)) + 1});
  underway.handed_out = slice.end;
  if (slice.end == underway.rounds.front().end) underway.rounds.pop_front();
  return {number, underway.setting, underway.course.goal(), std::move(slice)};
}

Learned TrainingScheduler::finish(TrainingResult result) {
  Underway& underway = courses_[result.course];
  if (auto* const played = std::get_if<PlayedGames>(&result.outcome)) {
    const std::size_t bytes = bytes_of(played->episodes);
    underway.seconds_per_game = result.cpu_seconds / static_cast<double>(played->episodes.size());
    underway.arrived_bytes += bytes;
    underway.arrivals[played->first] = {std::move(played->episodes), result.cpu_seconds, bytes};
    return {};
  }
  underway.seconds += result.cpu_seconds;
  Learned learned = take(underway, std::get<LessonResult>(std::move(result.outcome)));
  if (underway.next_checkpoint == underway.stops.size()) {
    active_.remove(result.course);
    underway.rounds.clear();
  }
  return learned;
}

Learned TrainingScheduler::take(Underway& underway, LessonResult result) {
  underway.has_lesson = false;
  progress_.games += result.games - std::exchange(underway.games, result.games);
  for (learning::Round& round : result.rounds) {
    underway.rounds_end = round.end;
    underway.rounds.push_back(std::move(round));
  }
  Learned learned;
  if (result.checkpoint) {
    CheckpointRow& row =
        learned.checkpoints.emplace_back(underway.course.checkpoints[underway.next_checkpoint++]);
    row.model = result.checkpoint->hash();
    row.seconds = underway.seconds;
    learned.models[row.model] =
        std::make_shared<const learning::Model>(std::move(*result.checkpoint));
  }
  if (!result.state.empty()) {
    const TrainingRow row{underway.course.game(), underway.course.goal(), underway.games,
                          underway.seconds, hash_of_state(result.state)};
    learned.trainings.push_back({row, std::move(result.state)});
    saved_games_ += underway.games - std::exchange(underway.saved_games, underway.games);
  }
  return learned;
}

}  // namespace plyscale
