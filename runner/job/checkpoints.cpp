#include "runner/job/checkpoints.hpp"

#include "engine/learn/learner.hpp"
#include "runner/store/learned.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {

void CheckpointList::add(const Spec& learner, const Rules& rules) {
  const std::string& game = rules.spec().text();
  if (!listed_.emplace(game, learner.text()).second) return;
  const learning::Learner& kind = *learning::find_learner(learner.name());
  const auto [size, is_new] = model_bytes_.try_emplace({game, training_of(learner.text())});
  if (is_new) size->second = kind.size(rules.input_layout(), learner).model;
  bytes_ += size->second;
  rows_.push_back({game, learner.text(), kind.declaration.revision});
  if (rows_.size() > most || bytes_ > most_bytes) {
    throw BadInput(
        "the job's models are more than {}, or take more than {}, which is the limit; split it",
        grouped(most), show_bytes(most_bytes));
  }
}

}  // namespace plyscale
