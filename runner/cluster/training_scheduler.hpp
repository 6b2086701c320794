#pragma once

#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/cluster/training_task.hpp"
#include "runner/store/courses.hpp"

namespace plyscale {

/// Decides who trains what, knowing nothing of MPI, disks or clocks.
///
/// A course is at home on one rank, which has its lessons, and a rank is home to at most as many as
/// it has cores. Cores that no lesson needs play the rounds of courses with shared self-play. Those
/// games reach the lessons in their order, wherever and whenever they were played.
class TrainingScheduler {
 public:
  struct Progress {
    std::int64_t games = 0;
    std::int64_t total = 0;
  };

  /// Adds a course, with the row of its game and the bytes of its start.
  void add(Course course, int setting, std::string state);

  /// A task for one idle core of a rank that has `cores` of the run's `total_cores`.
  std::optional<TrainingTask> next(int rank, int cores, int total_cores);

  /// Gives what is to be stored.
  Learned finish(TrainingResult result);

  bool is_done() const { return begun_ == courses_.size() && active_.empty(); }
  Progress progress() const { return progress_; }

  /// The games that the states given out for storing have gained.
  std::int64_t saved_games() const { return saved_games_; }

  const Course& course(int number) const { return courses_[number].course; }

 private:
  struct Arrival {
    std::vector<learning::Episode> episodes;
    double cpu_seconds = 0;
    std::size_t bytes = 0;
  };

  struct Underway {
    Course course;
    int setting = 0;
    std::string state;  ///< Until the first lesson.
    bool shares_self_play = false;
    int home = -1;
    bool has_lesson = false;
    std::size_t next_checkpoint = 0;
    std::vector<std::int64_t> stops;  ///< The games of each checkpoint.
    std::int64_t games = 0;
    std::int64_t saved_games = 0;
    double seconds = 0;

    // For shared self-play.
    std::deque<learning::Round> rounds;  ///< Those that have games to hand out.
    std::int64_t rounds_end = 0;
    std::int64_t handed_out = 0;
    std::map<std::int64_t, Arrival> arrivals;  ///< By first game.
    std::size_t arrived_bytes = 0;
    double seconds_per_game = 0;  ///< 0 until it has been measured.

    bool can_take_lesson() const;
    bool can_hand_out_games() const;
  };

  TrainingTask lesson_for(int number);
  TrainingTask games_for(int number, int total_cores);
  Learned take(Underway& underway, LessonResult result);

  std::vector<Underway> courses_;
  std::size_t begun_ = 0;
  std::list<int> active_;  ///< Whichever handed out games last is at the back.
  Progress progress_;
  std::int64_t saved_games_ = 0;
};

}  // namespace plyscale
