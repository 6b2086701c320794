#include "runner/store/learned.hpp"

#include <fmt/ranges.h>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "engine/base/text.hpp"
#include "runner/store/stored_spec.hpp"

namespace plyscale {

std::string hash_of_state(const std::string& state) {
  return fmt::format("{:016x}", hash_text(state));
}

std::size_t Learned::bytes() const {
  std::size_t bytes = 0;
  for (const auto& [hash, model] : models) bytes += model->bytes();
  for (const SavedTraining& training : trainings) bytes += training.state.size();
  return bytes;
}

void Learned::add(Learned more) {
  checkpoints.insert(checkpoints.end(), more.checkpoints.begin(), more.checkpoints.end());
  models.merge(more.models);
  std::ranges::move(more.trainings, std::back_inserter(trainings));
}

std::int64_t games_of(const std::string& learner) {
  const std::optional<Decimal> games = Decimal::parse(stored_phrase(learner).arguments["games"]);
  if (!games) throw BadInput("the stored learner {} has no games", in_quotes(learner));
  return games->whole();
}

std::string training_of(const std::string& learner) {
  const Phrase phrase = stored_phrase(learner);
  std::vector<std::string> arguments;
  for (const auto& [key, value] : phrase.arguments) {
    if (key != "games") arguments.push_back(fmt::format("{}={}", key, value));
  }
  return arguments.empty() ? phrase.name
                           : fmt::format("{}({})", phrase.name, fmt::join(arguments, ","));
}

}  // namespace plyscale
