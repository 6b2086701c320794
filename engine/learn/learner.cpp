#include "engine/learn/learner.hpp"

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/learn/net/trainer.hpp"
#include "engine/learn/ntuple/trainer.hpp"
#include "engine/spec/advice.hpp"

namespace plyscale::learning {
namespace {

Spec with_games(const Spec& spec, std::int64_t games) {
  Phrase phrase{spec.name()};
  for (const Spec::Argument& argument : spec.arguments())
    phrase.arguments[argument.key] = argument.value;
  phrase.arguments["games"] = std::to_string(games);
  return {find_learner(spec.name())->declaration, phrase};
}

}  // namespace

Trainer::Trainer(const Rules& rules, const Spec& learner)
    : rules_(rules), learner_(learner), layout_(rules.input_layout()) {}

bool Trainer::train_until(std::int64_t games, const std::stop_token& stop) {
  try {
    while (games_ < games && !stop.stop_requested()) train(stop);
  } catch (const Stopped&) {
    return false;
  }
  return games_ >= games;
}

Model Trainer::model() const {
  return {rules_.spec().text(), with_games(learner_, std::max<std::int64_t>(games_, 1)).text(),
          find_learner(learner_.name())->declaration.revision, layout_.hash(), arrays()};
}

std::string Trainer::state() const {
  StateWriter out;
  out.write(games_);
  save(out);
  return std::move(out).take();
}

void Trainer::restore(std::string_view state) {
  StateReader in(state);
  games_ = in.count();
  load(in);
}

std::span<const Learner> learners() {
  static const std::array all{ntuple::learner(), net::learner()};
  return all;
}

const Learner* find_learner(std::string_view name) {
  for (const Learner& learner : learners()) {
    if (learner.declaration.name == name) return &learner;
  }
  return nullptr;
}

std::vector<Parameter> learner_parameters() {
  return {Parameter::integer("games", 1, 2'000'000'000, "of self-play").required(),
          Parameter::integer("seed", 0, 1'000'000'000, "of the training").by_default("0")};
}

Spec learner_spec(std::string_view text) {
  std::vector<Declaration> kinds;
  kinds.reserve(learners().size());
  for (const Learner& learner : learners()) kinds.push_back(learner.declaration);
  if (Warnings ignored; expand_spec(text, ignored).size() > 1)
    throw BadInput("{} is a sweep of models; name it in a job, and `run --train-only` that",
                   in_quotes(text));
  return Spec::of_value(Parameter::spec("the learner", kinds, ""), text);
}

LoadedModel load_model(const std::shared_ptr<const Model>& model, const Rules& rules) {
  if (model->game != rules.spec().text()) {
    throw BadInput("the model has learned {}, and cannot play {}", in_quotes(model->game),
                   in_quotes(rules.spec().text()));
  }
  const Learner* const learner = find_learner(leading_name(model->learner));
  if (learner == nullptr || learner->declaration.revision != model->revision) {
    throw BadInput("the model is of {} at revision {}, which this plyscale does not have",
                   in_quotes(model->learner), model->revision);
  }
  const Layout layout = rules.input_layout();
  if (layout.hash() != model->layout)
    throw BadInput("the game's inputs have changed since the model learned it; train a new one");
  return learner->load(model, layout);
}

}  // namespace plyscale::learning
