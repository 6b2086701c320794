#pragma once

#include <memory>
#include <mutex>
#include <stop_token>

#include "engine/core/catalog.hpp"
#include "engine/learn/library.hpp"

namespace plyscale::ggp {

/// Trains a served agent's learner in the start clock of each match. It keeps the last training,
/// which the next match on that sheet takes further. Threads may share it.
class StartClockLearner {
 public:
  /// Trains until the learner has its `games`, or until `stop`. From then on, `learner` stands in
  /// the catalog's library for what has been learned. Gives the games so far.
  std::int64_t learn(const Spec& learner, std::shared_ptr<const Rules> rules,
                     const Catalog& catalog, const std::stop_token& stop) {
    const std::scoped_lock lock(mutex_);
    if (rules != rules_ || !trainer_) {
      trainer_.reset();
      rules_ = std::move(rules);
      trainer_ = learning::find_learner(learner.name())->trainer(*rules_, learner);
    }
    trainer_->train_until(learner.count("games"), stop);
    learning::ModelLibrary& library = catalog.models();
    library.assign(rules_->spec().text(), learner.text(),
                   library.add(std::make_shared<const learning::Model>(trainer_->model())));
    return trainer_->games();
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const Rules> rules_;
  std::unique_ptr<learning::Trainer> trainer_;
};

}  // namespace plyscale::ggp
