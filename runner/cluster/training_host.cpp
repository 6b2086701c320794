#include "runner/cluster/training_host.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/base/cpu_time.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/learn/duel.hpp"

namespace plyscale {
namespace {

constexpr double seconds_per_lesson = 0.5;
constexpr double seconds_to_first_save = 2;

// The learning curve is only shown, so it may depend on the clock.
constexpr std::uint64_t games_of_first_rival = 512;
constexpr std::size_t curve_openings = 100;
constexpr double most_curve_seconds = 2;

double thread_seconds() { return timing::cpu_seconds_on(CLOCK_THREAD_CPUTIME_ID); }

}  // namespace

/// A trainer, with what a run does around it.
class TrainingHost::Pupil {
 public:
  Pupil(const Rules& rules, const Spec& learner, const std::string& state)
      : rules_(rules),
        learner_(*learning::find_learner(learner.name())),
        trainer_(learner_.trainer(rules, learner)) {
    if (state.empty()) return;
    trainer_->restore(state);
    take_as_rival(load_latest());
  }

  /// Trains towards a checkpoint at `games`. Adds the time of that alone to `cpu_seconds`.
  LessonResult take(Lesson& lesson, std::int64_t games, double& cpu_seconds,
                    const std::stop_token& stop) {
    LessonResult result;
    cpu_seconds -= thread_seconds();
    const auto after_game = [&] {
      const auto played = static_cast<std::uint64_t>(trainer_->games());
      if (played < games_of_first_rival || !std::has_single_bit(played)) return;
      cpu_seconds += thread_seconds();
      measure(result.curve, stop);
      cpu_seconds -= thread_seconds();
    };
    for (learning::Episode& episode : lesson.episodes) {
      throw_if_stopped(stop);
      trainer_->train(std::move(episode));
      after_game();
    }
    for (const Stopwatch stopwatch; learner_.self_play == nullptr && trainer_->games() < games &&
                                    stopwatch.seconds() < seconds_per_lesson;) {
      trainer_->train(stop);
      after_game();
    }
    cpu_seconds += thread_seconds();

    result.games = trainer_->games();
    result.rounds = trainer_->open_rounds(lesson.rounds_end);
    if (result.games == games) result.checkpoint = trainer_->model();
    if ((result.checkpoint && lesson.is_for_last_checkpoint) ||
        since_save_.seconds() >= seconds_to_save_) {
      result.state = trainer_->state();
      since_save_.restart();
      seconds_to_save_ = std::min(2 * seconds_to_save_, most_seconds_between_saves);
    }
    return result;
  }

 private:
  learning::LoadedModel load_latest() const {
    return learning::load_model(std::make_shared<const learning::Model>(trainer_->model()), rules_);
  }

  void take_as_rival(learning::LoadedModel model) {
    rival_ = std::move(model);
    rival_games_ = trainer_->games();
  }

  void measure(std::vector<CurvePoint>& curve, const std::stop_token& stop) {
    learning::LoadedModel latest = load_latest();
    if (rival_) {
      CurvePoint& point = curve.emplace_back(CurvePoint{trainer_->games(), rival_games_});
      learning::Duel duel(rules_, latest, rival_);
      for (const Stopwatch stopwatch;
           point.scores.size() < curve_openings && stopwatch.seconds() < most_curve_seconds;)
        point.scores.push_back(duel.play(point.scores.size(), stop));
    }
    take_as_rival(std::move(latest));
  }

  const Rules& rules_;
  const learning::Learner& learner_;
  std::unique_ptr<learning::Trainer> trainer_;
  learning::LoadedModel rival_;
  std::int64_t rival_games_ = 0;
  Stopwatch since_save_;
  double seconds_to_save_ = seconds_to_first_save;
};

TrainingHost::TrainingHost(const LoadedPlan& plan) : plan_(plan) {}
TrainingHost::~TrainingHost() = default;

TrainingResult TrainingHost::run(TrainingTask task, const std::stop_token& stop) {
  const auto* const round = std::get_if<learning::Round>(&task.work);
  if (round == nullptr) return teach(task, stop);
  const double before = thread_seconds();
  const Spec learner = learning::learner_spec(task.learner);
  PlayedGames played{round->first,
                     learning::find_learner(learner.name())
                         ->self_play(plan_.setting(task.setting).rules(), learner, *round, stop)};
  return {task.course, thread_seconds() - before, std::move(played)};
}

TrainingResult TrainingHost::teach(TrainingTask& task, const std::stop_token& stop) {
  auto& lesson = std::get<Lesson>(task.work);
  const Spec learner = learning::learner_spec(task.learner);
  std::unique_lock lock(mutex_);
  std::unique_ptr<Pupil> pupil = std::move(pupils_[task.course]);
  lock.unlock();
  if (!pupil)
    pupil = std::make_unique<Pupil>(plan_.setting(task.setting).rules(), learner, lesson.state);
  double cpu_seconds = 0;
  LessonResult result = pupil->take(lesson, learner.count("games"), cpu_seconds, stop);
  if (!result.checkpoint || !lesson.is_for_last_checkpoint) {
    lock.lock();
    pupils_[task.course] = std::move(pupil);
  }
  return {task.course, cpu_seconds, std::move(result)};
}

}  // namespace plyscale
