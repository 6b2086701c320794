#include "runner/cluster/model_gate.hpp"

#include "engine/learn/library.hpp"

namespace plyscale {

ModelGate::ModelGate(const LoadedPlan& plan, Scheduler& scheduler,
                     const std::vector<Course>& courses)
    : plan_(plan), scheduler_(scheduler) {
  for (const Course& course : courses) {
    for (const CheckpointRow& row : course.checkpoints) waiting_[{row.game, row.learner}];
  }
}

void ModelGate::admit(int number, const PlanRow& pairing) {
  if (waiting_.empty()) return;
  for (const Spec& evaluation : plan_.learned_evaluations(pairing)) {
    const auto found = waiting_.find({plan_.tables().games[pairing.game].spec, evaluation.text()});
    if (found == waiting_.end()) continue;
    found->second.push_back(number);
    if (lacking_[number]++ == 0) scheduler_.set_held(number, true);
  }
}

void ModelGate::take(const Learned& learned) {
  for (const CheckpointRow& row : learned.checkpoints) {
    const std::vector<int> pairings = std::move(waiting_.extract({row.game, row.learner}).mapped());
    if (!pairings.empty()) plan_.catalog().models().add_checkpoint(learned.models.at(row.model));
    for (const int pairing : pairings) {
      if (--lacking_[pairing] == 0) scheduler_.set_held(pairing, false);
    }
  }
}

}  // namespace plyscale
