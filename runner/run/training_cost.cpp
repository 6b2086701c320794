#include "runner/run/training_cost.hpp"

#include <algorithm>
#include <map>

#include "engine/learn/library.hpp"
#include "runner/store/stored_spec.hpp"
#include "runner/system/clocks.hpp"

namespace plyscale {
namespace {

constexpr double training_sample_seconds = 4;
constexpr double least_sample_seconds = 0.05;

struct TrainingSample {
  double seconds_per_game = 0;
  std::int64_t games = 0;
  learning::Learner::Size size;
  std::string model;  ///< Its hash.
};

/// The seed says nothing of the cost.
std::pair<std::string, std::map<std::string, std::string>> kind_of(const Course& course) {
  Phrase phrase = stored_phrase(course.goal());
  phrase.arguments.erase("games");
  phrase.arguments.erase("seed");
  return {course.game() + phrase.name, phrase.arguments};
}

TrainingSample sample_training(const LoadedPlan& plan, const Course& course, double seconds) {
  const Rules& rules = plan.setting(plan.tables().row_of_game(course.game())).rules();
  const Spec spec = learning::learner_spec(course.goal());
  const learning::Learner& learner = *learning::find_learner(spec.name());
  const auto trainer = learner.trainer(rules, spec);
  const Alarm alarm(seconds);
  const Stopwatch stopwatch;
  trainer->train_until(spec.count("games"), alarm.token());
  return {stopwatch.seconds() / static_cast<double>(std::max<std::int64_t>(trainer->games(), 1)),
          trainer->games(), learner.size(rules.input_layout(), spec),
          plan.catalog().models().add(std::make_shared<const learning::Model>(trainer->model()))};
}

}  // namespace

std::vector<CourseEstimate> estimate_training(const LoadedPlan& plan, std::vector<Course> courses) {
  std::map<decltype(kind_of(courses.front())), std::optional<TrainingSample>> samples;
  for (const Course& course : courses) samples[kind_of(course)];
  const double seconds = std::clamp(training_sample_seconds / static_cast<double>(samples.size()),
                                    least_sample_seconds, training_sample_seconds / 2);
  std::vector<CourseEstimate> estimates;
  for (Course& course : courses) {
    std::optional<TrainingSample>& sample = samples[kind_of(course)];
    if (!sample) sample = sample_training(plan, course, seconds);
    for (const CheckpointRow& row : course.checkpoints)
      plan.catalog().models().assign(row.game, row.learner, sample->model);
    // A training that has come further than the sample knows its cost better.
    const double each = course.first_game() > sample->games
                            ? course.start->row.seconds / static_cast<double>(course.first_game())
                            : sample->seconds_per_game;
    const std::int64_t games = course.games_left();
    estimates.push_back({std::move(course), each * static_cast<double>(games), sample->size.model,
                         sample->size.trainer, games > sample->games});
  }
  std::ranges::sort(estimates, std::greater(), &CourseEstimate::core_seconds);
  return estimates;
}

}  // namespace plyscale
