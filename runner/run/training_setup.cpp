#include "runner/run/training_setup.hpp"

#include <algorithm>

#include "engine/learn/library.hpp"
#include "runner/store/model_file.hpp"

namespace plyscale {

std::vector<Course> courses_of(const Tables& job, const Results& stored, Shard shard,
                               bool only_trains) {
  std::vector<CheckpointRow> wanted = job.checkpoints;
  if (only_trains) {
    // Dealt in turn, since a job may have no more trainings than shards.
    std::map<std::pair<std::string, std::string>, int> turns;
    std::erase_if(wanted, [&](const CheckpointRow& row) {
      const auto turn = turns.try_emplace({row.game, training_of(row.learner)}, turns.size()).first;
      return turn->second % shard.count != shard.number;
    });
  }
  return courses_for(wanted, stored);
}

TrainingScheduler schedule_training(const std::vector<Course>& courses, const Tables& job,
                                    const Results& stored, const Pulse& pulse) {
  TrainingScheduler scheduler;
  for (const Course& course : courses) {
    pulse();
    scheduler.add(course, job.row_of_game(course.game()),
                  course.start ? stored.read_state(*course.start) : "");
  }
  return scheduler;
}

Learned gather_models(const LoadedPlan& plan, const std::map<int, std::uint64_t>& pairings,
                      const Results& stored, const Pulse& pulse) {
  Learned imported;
  for (const auto& [number, matches] : pairings) {
    const PlanRow& pairing = plan.tables().plan[number];
    for (const Spec& evaluation : plan.learned_evaluations(pairing)) {
      pulse();
      load_stored_model(evaluation, plan.tables().games[pairing.game].spec, stored, plan.catalog());
      if (evaluation.has("hash") && !stored.has_model(evaluation.word("hash")))
        imported.models[evaluation.word("hash")] =
            plan.catalog().models().find(evaluation.word("hash"));
    }
  }
  return imported;
}

}  // namespace plyscale
