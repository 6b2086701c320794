#include "runner/job/named_agent.hpp"

#include "engine/learn/evaluations.hpp"
#include "runner/store/model_file.hpp"

namespace plyscale {

Spec named_agent(const Catalog& catalog, const std::string& text, const Rules& rules,
                 const Notices& notices, const fs::path& results) {
  Spec agent = with_model_loaded(catalog.agent(text), catalog);
  const Spec* const learner = learning::learner_of(agent);
  if (learner == nullptr) return agent;
  at_place(fmt::format("{} cannot play {}", agent.text(), rules.spec().title()),
           [&] { catalog.make_player(agent, rules); });
  if (!results.empty()) {
    Results stored;
    stored.add_with_segments(results);
    load_stored_model(*learner, rules.spec().text(), stored, catalog);
  }
  if (catalog.models().hash_of(rules.spec().text(), *learner).empty()) {
    notices.note(fmt::format("training {} first; `plyscale train` would keep it", learner->text()));
    learning::train_for(agent, rules, catalog);
  }
  return agent;
}

}  // namespace plyscale
