#include "engine/core/catalog.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/spec/advice.hpp"

namespace plyscale {
namespace {

template <class Kind>
const Kind* find_kind(const std::vector<Kind>& kinds, std::string_view name) {
  const auto found =
      std::ranges::find_if(kinds, [&](const Kind& kind) { return kind.declaration.name == name; });
  return found == kinds.end() ? nullptr : &*found;
}

template <class Kind>
const Kind& need_kind(const std::vector<Kind>& kinds, std::string_view noun,
                      std::string_view name) {
  if (const Kind* kind = find_kind(kinds, name)) return *kind;
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (const Kind& kind : kinds) names.push_back(kind.declaration.name);
  throw BadInput("there is no {} {}; {}", noun, in_quotes(name), suggestion(name, names));
}

std::vector<Spec> checked(const Declaration& declaration, const std::vector<Phrase>& phrases) {
  std::vector<Spec> specs;
  specs.reserve(phrases.size());
  for (const Phrase& phrase : phrases) specs.emplace_back(declaration, phrase);
  return specs;
}

/// Calls `read`, and adds to its complaint about `text` what was likely meant.
template <class Kind, class Read>
std::vector<Spec> with_advice(const std::vector<Kind>& kinds, std::string_view text, Read read) {
  try {
    return read();
  } catch (const BadInput& error) {
    const Kind* const kind = find_kind(kinds, leading_name(text));
    const auto likely = kind == nullptr ? std::nullopt : likely_spec(text, kind->declaration);
    if (!likely) throw;
    throw BadInput("{}; did you mean {}?", error.what(), in_quotes(*likely));
  }
}

std::string stem_of(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return std::string(path.substr(0, path.rfind('.')));
}

Spec only(std::vector<Spec> specs, std::string_view text) {
  if (specs.size() == 1) return std::move(specs.front());
  throw BadInput("{} is a sweep of {} specs; name just one here", in_quotes(text), specs.size());
}

/// The maker for the game's own type, or else the one for any game, or else null.
const auto* maker_for(const auto& makers, const std::string& name, const Rules& rules) {
  auto found = makers.find({name, typeid(rules)});
  if (found == makers.end()) found = makers.find({name, typeid(Rules)});
  return found == makers.end() ? nullptr : &found->second;
}

void offer(const evaluations::Kind& evaluation, AgentKind& agent) {
  using enum Parameter::OpenTo;
  for (Parameter& parameter : agent.declaration.parameters) {
    if (parameter.openness == nothing) continue;
    if (parameter.openness == estimates && evaluation.is_objective) continue;
    if (std::ranges::count(parameter.choices, evaluation.name) > 0) {
      throw std::logic_error("two evaluations are named " + evaluation.name);
    }
    parameter.offer({.name = evaluation.name,
                     .summary = evaluation.summary,
                     .parameters = evaluation.parameters});
  }
}

}  // namespace

void Catalog::make_way(const std::string& name, auto& kinds) {
  if (find_kind(kinds, name) != nullptr && std::erase(giving_way_, name) > 0)
    std::erase_if(kinds, [&](const auto& kind) { return kind.declaration.name == name; });
}

void Catalog::add_game(GameKind kind) {
  make_way(kind.declaration.name, games_);
  if (find_kind(games_, kind.declaration.name) != nullptr) {
    throw std::logic_error("two games are named " + kind.declaration.name);
  }
  games_.push_back(std::move(kind));
}

void Catalog::add_agent(AgentKind kind, PlayerMaker make) {
  add_agent(std::move(kind), typeid(Rules), std::move(make));
}

void Catalog::add_agent(AgentKind kind, std::type_index rules, PlayerMaker make) {
  const std::string& name = kind.declaration.name;
  make_way(name, agents_);
  const bool is_new = find_kind(agents_, name) == nullptr;
  if (is_new) makers_.erase({name, typeid(Rules)});
  if (!makers_.emplace(std::pair(name, rules), std::move(make)).second)
    throw std::logic_error("two agents are named " + name);
  if (!is_new) return;
  for (const evaluations::Kind& evaluation : evaluations_) offer(evaluation, kind);
  agents_.push_back(std::move(kind));
}

void Catalog::add_evaluation(const evaluations::Kind& kind, PositionValue value) {
  add_evaluation_maker(kind,
                       [value = std::move(value)](const Rules&, const Spec&) { return value; });
}

void Catalog::add_evaluation_maker(const evaluations::Kind& kind, ValueMaker make) {
  add_evaluator(
      kind, typeid(Rules),
      [kind, make = std::move(make)](const Catalog&, const Rules& rules, const Spec& spec) {
        const auto in_range = [value = make(rules, spec)](const Position& position) {
          return evaluations::in_range(value(position));
        };
        return evaluations::Evaluator{kind, in_range};
      });
}

void Catalog::add_evaluator(const evaluations::Kind& kind, std::type_index rules,
                            EvaluatorMaker make) {
  if (kind.name != lower_case(kind.name)) {
    throw std::logic_error("the name of an evaluation must be in lower case: " + kind.name);
  }
  if (!evaluators_.emplace(std::pair(kind.name, rules), std::move(make)).second) {
    throw std::logic_error("two evaluations are named " + kind.name);
  }
  if (find_evaluation(kind.name) != nullptr) return;
  for (AgentKind& agent : agents_) offer(kind, agent);
  evaluations_.push_back(kind);
}

const evaluations::Kind* Catalog::find_evaluation(std::string_view name) const {
  const auto found = std::ranges::find(evaluations_, name, &evaluations::Kind::name);
  return found == evaluations_.end() ? nullptr : &*found;
}

std::vector<Declaration> Catalog::evaluation_kinds() const {
  std::vector<Declaration> kinds;
  for (const AgentKind& agent : agents_) {
    for (const Parameter& parameter : agent.declaration.parameters) {
      if (parameter.openness == Parameter::OpenTo::nothing) continue;
      for (const auto& kind : parameter.kinds) {
        if (std::ranges::count(kinds, kind->name, &Declaration::name) == 0) kinds.push_back(*kind);
      }
    }
  }
  return kinds;
}

void Catalog::replace_maker(const std::string& agent, PlayerMaker make) {
  makers_[{agent, typeid(Rules)}] = std::move(make);
}

const GameKind& Catalog::game_kind(std::string_view name) const {
  return need_kind(games_, "game", name);
}

const AgentKind& Catalog::agent_kind(std::string_view name) const {
  const auto is_named = [&](const AgentKind& kind) { return kind.declaration.name == name; };
  if (std::ranges::none_of(agents_, is_named) &&
      std::ranges::count(evaluations_, name, &evaluations::Kind::name) > 0) {
    throw BadInput(
        "{0} is no agent but an evaluation; give it to a search, as in puct(ms=100,eval={0}(...))",
        name);
  }
  return need_kind(agents_, "agent", name);
}

std::vector<Spec> Catalog::sweep_games(std::string_view text, Warnings& warnings,
                                       const ReadFile& read) const {
  if (text.ends_with(".kif") || text.ends_with(".gdl") || text.ends_with(".hrf") ||
      text.ends_with(".pl")) {
    throw BadInput("{} is a path; the game is gdl(file={})", in_quotes(text), spell_value(text));
  }
  return with_advice(games_, text, [&] {
    const auto phrases = expand_spec(text, warnings);
    const GameKind& kind = game_kind(phrases.front().name);
    std::vector<Spec> games = checked(kind.declaration, phrases);
    if (kind.normalise == nullptr) return games;
    if (!read) throw BadInput("{} needs a file, and none can be read here", kind.declaration.name);
    for (Spec& game : games) {
      const std::string& file = game.word("file");
      game =
          Spec::of_sheet(game.name(), {stem_of(file), kind.normalise(read(file), file, warnings)});
    }
    return games;
  });
}

std::vector<Spec> Catalog::sweep_agents(std::string_view text, Warnings& warnings) const {
  return with_advice(agents_, text, [&] {
    const auto phrases = expand_spec(text, warnings);
    return checked(agent_kind(phrases.front().name).declaration, phrases);
  });
}

Spec Catalog::game(std::string_view text) const {
  Warnings ignored;
  return game(text, ignored, {});
}

Spec Catalog::game(std::string_view text, Warnings& warnings, const ReadFile& read) const {
  return only(sweep_games(text, warnings, read), text);
}

Spec Catalog::agent(std::string_view text) const {
  Warnings ignored;
  return only(sweep_agents(text, ignored), text);
}

std::shared_ptr<const Rules> Catalog::make_rules(const Spec& game) const {
  if (game.sheet() == nullptr) return make_own_rules(game);
  const std::scoped_lock lock(kept_->mutex);
  auto& rules = kept_->by_spec[game.text()];
  if (!rules) rules = make_own_rules(game);
  return rules;
}

std::unique_ptr<Rules> Catalog::make_own_rules(const Spec& game) const {
  auto rules = at_place(game.title(), [&] { return game_kind(game.name()).make(game); });
  rules->spec_ = game;
  return rules;
}

std::unique_ptr<Player> Catalog::make_player(const Spec& agent, const Rules& rules) const {
  const PlayerMaker* const make = maker_for(makers_, agent.name(), rules);
  if (make == nullptr) throw BadInput("{} is not written for this game", agent.name());
  const Spec* const evaluation = agent.inner("eval");
  const EvaluatorMaker* const make_evaluator =
      evaluation == nullptr ? nullptr : maker_for(evaluators_, evaluation->name(), rules);
  if (make_evaluator == nullptr) return (*make)(agent, rules);
  Spec equipped = agent;
  equipped.evaluator =
      std::make_shared<evaluations::Evaluator>((*make_evaluator)(*this, rules, *evaluation));
  // A model reads positions, which a search that is compiled for the game would have to make.
  if (equipped.evaluator->make_predictor && plays_every_game(agent.name()))
    return makers_.at({agent.name(), typeid(Rules)})(equipped, rules);
  return (*make)(equipped, rules);
}

std::unique_ptr<Solver> Catalog::make_solver(const Rules& rules, SolverLimits limits) const {
  if (!has_solver(rules)) throw BadInput("this game has no solver; {}", solver_hint_);
  return solvers_.at(typeid(rules))(rules, limits);
}

}  // namespace plyscale
