#include "runner/query/replayer.hpp"

#include "engine/base/error.hpp"
#include "engine/learn/evaluations.hpp"
#include "runner/store/model_file.hpp"

namespace plyscale {
namespace {

void check_is_replayable(const Spec& agent, const AgentRow& stored, const Catalog& catalog) {
  if (agent.mind() == Mind::human) throw BadInput("it is a person");
  if (agent.mind() == Mind::outside) throw BadInput("it is an outside program");
  if (is_timed(agent)) throw BadInput("it plays on a clock");
  if (!is_reproducible(agent))
    throw BadInput("its threads share {}", agent.has("nodes") ? "a budget of nodes" : "a tree");
  if (agent_row(catalog, agent).revision != stored.revision)
    throw BadInput("it has another revision");
}

}  // namespace

Replayer::Replayer(const Catalog& catalog, const Results& results)
    : catalog_(learning::with_own_models(catalog)), results_(results) {}

const Setting& Replayer::setting(int game) {
  if (const auto known = settings_.find(game); known != settings_.end()) return known->second;
  const GameRow& row = tables_.games[game];
  const Setting& found = settings_.emplace(game, setting_of(catalog_, row)).first->second;
  // The game has a row, with a revision, for each kind of task.
  for (const GameRow& same : tables_.games) {
    const int revision = task_of(same).revision(catalog_, found.game());
    if (same.spec != row.spec || same.revision == revision) continue;
    throw BadInput(
        "{} was played at revision {}, and this program has {}; use the version that "
        "/runs names",
        row.spec, same.revision, revision);
  }
  return found;
}

/// Throws BadInput if the agent has a model that is missing, or that cannot play any more.
void Replayer::load_model(const Spec& agent, int game) {
  const Spec* const evaluation = learning::learned_evaluation_of(agent);
  if (evaluation == nullptr) return;
  const std::string& spec = tables_.games[game].spec;
  load_stored_model(*evaluation, spec, results_, catalog_);
  const std::string hash = catalog_.models().hash_of(spec, *evaluation);
  if (hash.empty()) throw BadInput("its model is not in the file");
  catalog_.models().loaded(hash, setting(game).rules());
}

Spec Replayer::agent(int agent, int game) {
  const AgentRow& row = tables_.agents[agent];
  return at_place(row.spec, [&] {
    Spec spec = catalog_.agent(row.spec);
    check_is_replayable(spec, row, catalog_);
    load_model(spec, game);
    return spec;
  });
}

std::vector<Spec> Replayer::agents(const SeatingKey& key) {
  std::vector<Spec> seated;
  seated.reserve(key.agents.size());
  for (const int row : key.agents) seated.push_back(agent(row, key.game));
  const GameRow& game = tables_.games[key.game];
  if (const auto assistant = task_of(game).assistant(catalog_, game))
    load_model(*assistant, key.game);
  return seated;
}

}  // namespace plyscale
