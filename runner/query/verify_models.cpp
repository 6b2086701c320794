#include "runner/query/verify_models.hpp"

#include <algorithm>

#include "engine/agents/team.hpp"
#include "engine/learn/learner.hpp"
#include "engine/spec/advice.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/store/courses.hpp"
#include "runner/system/cpus.hpp"

namespace plyscale {
namespace {

/// The first checkpoint that comes out differently, since all later ones must too.
std::string difference_in(const Course& course, const Tables& tables, const Catalog& catalog) {
  const auto rules =
      catalog.make_rules(game_of(catalog, tables.games[tables.row_of_game(course.game())]));
  const Spec learner = learning::learner_spec(course.goal());
  const auto trainer = learning::find_learner(learner.name())->trainer(*rules, learner);
  for (const CheckpointRow& row : course.checkpoints) {
    trainer->train_until(games_of(row.learner));
    if (const std::string hash = trainer->model().hash(); hash != row.model) {
      return fmt::format("{} in {}: training again gives model {}, and not the stored {}",
                         row.learner, row.game, hash, row.model);
    }
  }
  return "";
}

bool can_train_again(const CheckpointRow& row) {
  const learning::Learner* const learner = learning::find_learner(leading_name(row.learner));
  return !row.model.empty() && learner != nullptr && learner->declaration.revision == row.revision;
}

}  // namespace

ModelVerification verify_models(const Results& results, bool trains, const Catalog& catalog) {
  const std::vector<std::string> hashes = results.model_hashes();
  for (const std::string& hash : hashes) results.read_model(hash);
  for (const LearnedIndex::Training& training : results.trainings()) results.read_state(training);
  ModelVerification found{.stored = hashes.size(), .differences = results.model_conflicts()};
  if (!trains) return found;

  std::vector<CheckpointRow> checkpoints = results.tables().checkpoints;
  std::erase_if(checkpoints, std::not_fn(can_train_again));
  found.trained_again = checkpoints.size();
  const std::vector<Course> courses = courses_for(checkpoints, Results());
  std::vector<std::string> differences(courses.size());
  Team(usable_cpu_count()).for_each(static_cast<int>(courses.size()), [&](int nth) {
    differences[nth] = difference_in(courses[nth], results.tables(), catalog);
  });
  std::erase(differences, "");
  found.differences.insert(found.differences.end(), differences.begin(), differences.end());
  return found;
}

}  // namespace plyscale
