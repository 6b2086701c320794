// Learners and stored models as the `eval` of an agent.
#pragma once

#include <memory>
#include <stop_token>

#include "engine/core/catalog.hpp"
#include "engine/learn/library.hpp"

namespace plyscale::learning {

/// Adds an evaluation for each learner, and `model`, with an empty library. A player can be made
/// before its model is in the library, but cannot move.
void add_learners(Catalog& catalog);

/// A copy whose library is empty, and its own.
Catalog with_own_models(Catalog catalog);

/// The agent's `eval` if that is a learner, or `model(...)`, or either of them. Else null.
const Spec* learner_of(const Spec& agent);
const Spec* stored_model_of(const Spec& agent);
const Spec* learned_evaluation_of(const Spec& agent);

/// The agent with `model(hash=...)` as its `eval`.
Spec with_model(const Spec& agent, const std::string& hash, const Catalog& catalog);

/// Puts the model of the agent's learner in the catalog's library, unless it is there or the agent
/// has no learner. It trains on the calling thread.
void train_for(const Spec& agent, const Rules& rules, const Catalog& catalog,
               const std::stop_token& stop = {});

}  // namespace plyscale::learning
