#include "runner/store/courses.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace plyscale {

std::vector<Course> courses_for(const std::vector<CheckpointRow>& wanted, const Results& stored) {
  using Name = std::pair<std::string, std::string>;
  std::map<Name, std::map<std::int64_t, LearnedIndex::Training>> states;
  for (const LearnedIndex::Training& training : stored.trainings())
    states[{training.row.game, training_of(training.row.goal)}][training.row.games] = training;

  std::map<std::pair<Name, std::int64_t>, Course> by_start;
  for (const CheckpointRow& checkpoint : wanted) {
    if (!stored.model_of(checkpoint.game, checkpoint.learner).empty()) continue;
    const Name name(checkpoint.game, training_of(checkpoint.learner));
    Course course;
    const auto beyond = states[name].upper_bound(games_of(checkpoint.learner));
    if (beyond != states[name].begin()) course.start = std::prev(beyond)->second;
    by_start.try_emplace({name, course.first_game()}, course)
        .first->second.checkpoints.push_back(checkpoint);
  }
  std::multimap<std::int64_t, Course, std::greater<>> by_length;
  for (auto& [start, course] : by_start) {
    std::ranges::sort(course.checkpoints, {},
                      [](const CheckpointRow& row) { return games_of(row.learner); });
    by_length.emplace(course.games_left(), course);
  }
  std::vector<Course> courses;
  courses.reserve(by_length.size());
  for (auto& [length, course] : by_length) courses.push_back(std::move(course));
  return courses;
}

std::int64_t games_left_in(const std::vector<Course>& courses) {
  std::int64_t games = 0;
  for (const Course& course : courses) games += course.games_left();
  return games;
}

}  // namespace plyscale
