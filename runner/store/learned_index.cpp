#include "runner/store/learned_index.hpp"

#include <set>
#include <utility>

namespace plyscale {

std::vector<LearnedIndex::Training> LearnedIndex::useful_trainings(
    const std::vector<CheckpointRow>& checkpoints) const {
  using Name = std::pair<std::string, std::string>;
  std::set<Name> reached;
  for (const CheckpointRow& checkpoint : checkpoints) {
    if (!checkpoint.model.empty()) reached.emplace(checkpoint.game, checkpoint.learner);
  }
  std::map<Name, const Training*> furthest;
  for (const Training& training : trainings) {
    const auto offer = [&](const Name& name) {
      const Training*& best = furthest.try_emplace(name, &training).first->second;
      if (training.row.games > best->row.games) best = &training;
    };
    offer({training.row.game, training_of(training.row.goal)});
    if (const Name goal(training.row.game, training.row.goal); !reached.contains(goal)) offer(goal);
  }
  std::vector<Training> useful;
  std::set<const Training*> taken;
  for (const auto& [name, training] : furthest) {
    if (taken.insert(training).second) useful.push_back(*training);
  }
  return useful;
}

}  // namespace plyscale
