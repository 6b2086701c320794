#include "engine/learn/evaluations.hpp"

#include <array>

#include <tbb/enumerable_thread_specific.h>

#include "engine/base/text.hpp"

namespace plyscale::learning {
namespace {

constexpr std::string_view stored_model = "model";

std::string spell_hash(std::string_view text) {
  constexpr std::size_t digits = 16;
  std::string hash = lower_case(text);
  if (hash.size() == digits && hash.find_first_not_of("0123456789abcdef") == std::string::npos)
    return hash;
  throw BadInput("a model's hash has {} hexadecimal digits, unlike {}", digits, in_quotes(text));
}

Declaration stored_model_declaration() {
  Parameter hash = Parameter::text("hash", "which model, if the file has several");
  hash.spell = spell_hash;
  return {.name = std::string(stored_model),
          .summary = "a stored model",
          .parameters = {Parameter::text("file", "from `plyscale train`, or any results"), hash}};
}

/// Throws BadInput if the evaluation could never play the game.
LoadedModel model_for(const Catalog& catalog, const Rules& rules, const Spec& evaluation) {
  const std::string hash = catalog.models().hash_of(rules.spec().text(), evaluation);
  if (!hash.empty()) return catalog.models().loaded(hash, rules);
  if (evaluation.name() == stored_model) {
    throw BadInput("{} is not at hand; name the file that holds it, as in model(file=best.h5)",
                   evaluation.text());
  }
  rules.input_layout();
  return [text = evaluation.text()](const Rules&) -> std::unique_ptr<Predictor> {
    throw Failure("{} has not been trained; `learning::train_for` does that", text);
  };
}

evaluations::Evaluator evaluator_of_model(const evaluations::Kind& kind, const LoadedModel& model,
                                          const Rules& rules) {
  const auto make_predictor = [model, &rules] { return model(rules); };
  using ByThread = tbb::enumerable_thread_specific<std::unique_ptr<Predictor>>;
  const auto of_position = [make_predictor,
                            predictors = std::make_shared<ByThread>()](const Position& position) {
    std::unique_ptr<Predictor>& own = predictors->local();
    if (!own) own = make_predictor();
    std::array<float, 2> scores{};
    own->estimate(position, scores, {});
    return estimate_of_score(scores[0]);
  };
  return {kind, of_position, {}, make_predictor};
}

void add_learned(Catalog& catalog, const Declaration& declaration) {
  const evaluations::Kind kind{.name = declaration.name,
                               .summary = declaration.summary,
                               .parameters = declaration.parameters,
                               .reported = score_of_estimate,
                               .even_value = 0.5};
  catalog.add_evaluator(kind, [kind](const Catalog& owner, const Rules& rules, const Spec& spec) {
    return evaluator_of_model(kind, model_for(owner, rules, spec), rules);
  });
}

}  // namespace

void add_learners(Catalog& catalog) {
  catalog.set_models(std::make_shared<ModelLibrary>());
  for (const Learner& learner : learners()) add_learned(catalog, learner.declaration);
  add_learned(catalog, stored_model_declaration());
}

Catalog with_own_models(Catalog catalog) {
  catalog.set_models(std::make_shared<ModelLibrary>());
  return catalog;
}

const Spec* learner_of(const Spec& agent) {
  const Spec* const evaluation = agent.inner("eval");
  return evaluation != nullptr && find_learner(evaluation->name()) != nullptr ? evaluation
                                                                              : nullptr;
}

const Spec* stored_model_of(const Spec& agent) {
  const Spec* const evaluation = agent.inner("eval");
  return evaluation != nullptr && evaluation->name() == stored_model ? evaluation : nullptr;
}

const Spec* learned_evaluation_of(const Spec& agent) {
  const Spec* const learner = learner_of(agent);
  return learner != nullptr ? learner : stored_model_of(agent);
}

Spec with_model(const Spec& agent, const std::string& hash, const Catalog& catalog) {
  Warnings none;
  Phrase phrase = expand_spec(agent.text(), none).front();
  phrase.arguments["eval"] = fmt::format("{}(hash={})", stored_model, hash);
  return {catalog.agent_kind(agent.name()).declaration, phrase};
}

void train_for(const Spec& agent, const Rules& rules, const Catalog& catalog,
               const std::stop_token& stop) {
  const Spec* const learner = learner_of(agent);
  if (learner == nullptr || !catalog.models().hash_of(rules.spec().text(), *learner).empty())
    return;
  const std::unique_ptr<Trainer> trainer = find_learner(learner->name())->trainer(rules, *learner);
  if (!trainer->train_until(learner->count("games"), stop)) throw Stopped();
  catalog.models().add_checkpoint(std::make_shared<const Model>(trainer->model()));
}

}  // namespace plyscale::learning
