#include "runner/job/planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "analysis/stopping.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/core/position_reader.hpp"
#include "engine/learn/evaluations.hpp"
#include "runner/job/adaptive.hpp"
#include "runner/job/experiments.hpp"
#include "runner/job/keys.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/job/pairings.hpp"
#include "runner/remote/programs.hpp"
#include "runner/store/entries.hpp"
#include "runner/store/format.hpp"
#include "runner/store/model_file.hpp"
#include "runner/store/stored_spec.hpp"

namespace plyscale {
namespace {

constexpr std::size_t most_rows = 10'000;  // Of agents, and of settings.
constexpr std::size_t most_work = 500'000;
constexpr std::size_t most_book_bytes = 64 << 20;
constexpr std::size_t longest_label = 200;

void check_limit(std::size_t count, std::size_t limit, std::string_view what, const Node& node) {
  if (count > limit) {
    node.refuse(
        fmt::format("the job has more than {} {}, which is the limit; split it", limit, what));
  }
}

std::uint64_t count_of(const Experiment& experiment, const Node* node, int least) {
  return node == nullptr ? 0 : experiment.filled(*node).integer(least, most_matches);
}

std::uint64_t graded_positions_in(const Experiment& experiment) {
  const std::uint64_t positions = count_of(experiment, experiment.find("accuracy"), 0);
  if (const Node* node = experiment.block().find("accuracy_reference");
      node != nullptr && positions == 0)
    node->refuse("accuracy_reference needs a number of positions, such as accuracy = 1000");
  return positions;
}

std::uint64_t matches_of(const Experiment& experiment, std::uint64_t graded_positions) {
  return graded_positions > 0 ? count_of(experiment, experiment.find("matches"), 0)
                              : count_of(experiment, &experiment.need("matches", "1000"), 1);
}

/// The value of an agent's parameter may stand in its label, and in the paths that it watches.
Variables variables_for(const Spec& agent, const Experiment& experiment) {
  Variables variables = experiment.variables();
  for (const Spec::Argument& argument : agent.arguments())
    variables.emplace(argument.key, argument.value);
  for (const Spec::Argument& argument : agent.flat_arguments())
    variables.emplace(argument.key, argument.value);
  return variables;
}

/// Braces that name no variable stay as they are.
std::string label_for(const Spec& agent, const Node& label, const Experiment& experiment,
                      Warnings& warnings) {
  std::string text = label.text();
  try {
    text = fill_in(text, variables_for(agent, experiment));
  } catch (const BadInput& error) {
    warnings.push_back(
        fmt::format("{}: the label is kept as written: {}", label.place, error.what()));
  }
  if (trimmed(text).empty() || text.size() > longest_label) {
    label.refuse(fmt::format("a label takes 1 to {} bytes", longest_label));
  }
  return text;
}

/// A default at the top level may serve only some of the blocks.
bool shuffles_book(const Experiment& experiment) {
  if (experiment.find("opening_book", "opening_plies") == nullptr) {
    const Node* const own = experiment.block().find("shuffle_book");
    if (own != nullptr && own->text() != "false") own->refuse("shuffle_book needs an opening_book");
    return false;
  }
  const Node* const node = experiment.find("shuffle_book");
  if (node == nullptr) return false;
  const std::string value = experiment.filled(*node).value;
  if (value != "true" && value != "false") {
    node->refuse(fmt::format("shuffle_book must be true or false, not {}", in_quotes(value)));
  }
  return value == "true";
}

std::string sprt_of(const Node& table, const Experiment& experiment) {
  Phrase phrase{"sprt", {{"alpha", "0.05"}, {"beta", "0.05"}}};
  for (const Node& entry : table.entries(sprt_keys())) {
    phrase.arguments[entry.key] = experiment.filled(entry).value;
  }
  for (const char* key : {"elo0", "elo1"}) {
    if (!phrase.arguments.contains(key)) table.refuse("write it as sprt = { elo0 = 0, elo1 = 10 }");
  }
  const Spec rule = at_place(table.place, [&] { return Spec(sprt_rule(), phrase); });
  if (rule.real("elo0") >= rule.real("elo1")) table.refuse("sprt needs elo0 below elo1");
  return rule.text();
}

/// `precision(elo=10)`, `sprt(alpha=0.05,beta=0.05,elo0=0,elo1=10)`, or empty.
std::string stop_rule_of(const Experiment& experiment) {
  if (const Node* table = experiment.find("sprt", "precision")) return sprt_of(*table, experiment);
  const Node* const elo = experiment.find("precision", "sprt");
  if (elo == nullptr) return "";
  const Phrase phrase{"precision", {{"elo", experiment.filled(*elo).value}}};
  return at_place(elo->place, [&] { return Spec(precision_rule(), phrase).text(); });
}

void warn_if_never_applied(const PlanRow& pairing, const Experiment& experiment,
                           Warnings& warnings) {
  if (pairing.stop.empty() || pairing.target == 0) return;
  const analysis::Pairing rule = pairing_of(pairing);
  const std::uint64_t fewest = 2 * analysis::next_checkpoint(rule, 0);
  if (pairing.target >= fewest) return;
  const Node& key = *experiment.find(rule.sprt ? "sprt" : "precision");
  warnings.push_back(fmt::format("{}: {} is first applied after {} matches, and matches is only {}",
                                 key.place, key.key, fewest, pairing.target));
}

}  // namespace

void Planner::add(const Experiment& experiment) {
  const Node& games = experiment.need("games", R"(["connect4"])");
  const PairingScheme scheme(experiment);
  std::vector<Entrant> field = entrants(experiment, *experiment.find("agents"));
  std::vector<Entrant> opponents;
  if (scheme.has_opponents())
    opponents = entrants(experiment, experiment.need("opponents", R"(["random"])"));
  // An opponent that a sweep of entrants happens to include cannot be measured against itself.
  std::erase_if(field, [&](const Entrant& agent) {
    return scheme.is_adaptive() && std::ranges::count(opponents, agent.row, &Entrant::row) > 0;
  });
  const std::size_t agents = field.size();
  field.insert(field.end(), opponents.begin(), opponents.end());
  const int anchor = field[opponents.empty() ? 0 : agents].row;

  const std::uint64_t positions = graded_positions_in(experiment);
  PlanRow pattern{.record = static_cast<int>(experiment.choice("record", {"matches", "moves"}))};
  if (!scheme.is_adaptive()) {
    pattern.target = matches_of(experiment, positions);
    pattern.stop = stop_rule_of(experiment);
    warn_if_never_applied(pattern, experiment, job_.warnings);
  }
  const AdjudicationKey adjudication(experiment);

  std::set<std::int32_t> settings;
  for (const Node& node : games.items()) {
    for (const Spec& game : specs(experiment, node, true)) {
      const int seats = rules_for(game, node).seats();
      scheme.check_seats(seats, game.title(), node);
      for (const Entrant& agent : field) check_can_play(agent, game);
      for (const std::int32_t setting : add_settings(experiment, game, anchor, adjudication)) {
        settings.insert(setting);
        for (const Entrant& agent : field) check_can_open(agent, setting);
        if (positions > 0) add_graded_positions(experiment, setting, field, positions);
        if (pattern.target == 0) continue;
        for (const auto [a, b] : scheme.pairs(agents, field.size() - agents, seats)) {
          adjudication.check_pairing(catalog_, field[a].spec, field[b].spec, job_.warnings);
          PlanRow pairing = pattern;
          pairing.game = setting;
          pairing.agents = {field[a].row, field[b].row};
          add_pairing(experiment, pairing);
        }
      }
    }
  }
  if (scheme.is_adaptive())
    add_entries(experiment, field, agents, settings, adjudication, pattern.record);
}

/// The first `agents` of the field are the entrants.
void Planner::add_entries(const Experiment& experiment, const std::vector<Entrant>& field,
                          std::size_t agents, const std::set<std::int32_t>& settings,
                          const AdjudicationKey& adjudication, int record) {
  const AdaptiveKeys keys(experiment);
  keys.check_size(agents, field.size() - agents, settings.size());
  check_limit(entries_.size() + field.size() * settings.size(), most_pairings,
              "agents times settings in adaptive experiments", experiment.block());
  for (std::size_t nth = 1; nth < field.size(); ++nth)
    adjudication.check_pairing(catalog_, field[nth - 1].spec, field[nth].spec, job_.warnings);
  EntryRow entry = keys.entry();
  entry.experiment = entries_.empty() ? 0 : entries_.back().experiment + 1;
  entry.record = record;
  for (const std::int32_t setting : settings) {
    const GameSize size = size_of(*rules_.at(tables().games[setting].spec));
    for (std::size_t nth = 0; nth < field.size(); ++nth) {
      constexpr double least_seconds = 1e-4;  // Less than this is no reason to prefer an agent.
      const double seconds = guess_match_cost(catalog_, field[nth].spec, size).seconds;
      entry.game = setting;
      entry.agent = field[nth].row;
      entry.role = nth == 0 ? "first" : nth < agents ? "entrant" : "opponent";
      entry.cost = std::ldexp(1, std::ilogb(std::clamp(seconds, least_seconds, 1e6)));
      entries_.push_back(entry);
    }
  }
}

std::vector<Planner::Entrant> Planner::entrants(const Experiment& experiment, const Node& list) {
  std::vector<Entrant> found;
  std::set<std::int32_t> rows;
  for (const Node& item : list.items()) {
    const Node* node = &item;
    if (item.kind == Node::Kind::table) {
      item.entries(agent_keys());
      node = item.find("spec");
      if (node == nullptr) item.refuse(R"(write it as { spec = "random", label = "Chance" })");
    }
    const Node* const label = item.find("label");
    for (const Spec& written : specs(experiment, *node, false)) {
      Spec spec = with_model(written, *node);
      const std::int32_t row = add_agent(
          spec,
          label == nullptr ? spec.text() : label_for(written, *label, experiment, job_.warnings),
          *node);
      if (const Node* paths = item.find("watch"))
        pinned_.watch(spec, *paths, variables_for(spec, experiment));
      if (rows.insert(row).second) found.push_back({std::move(spec), row, node});
    }
  }
  return found;
}

std::int32_t Planner::add_agent(const Spec& spec, const std::string& label, const Node& node) {
  const std::string& owner = spec_by_label_.try_emplace(label, spec.text()).first->second;
  if (owner != spec.text()) {
    node.refuse(
        fmt::format("{} and {} would both be labelled {}; put what differs in the label, as "
                    "in \"Depth {{depth}}\"",
                    owner, spec.text(), in_quotes(label)));
  }
  AgentRow row = agent_row(catalog_, spec);
  row.label = label;
  if (label != spec.text()) {
    const std::string& first = label_by_spec_.try_emplace(spec.text(), label).first->second;
    if (first != label) {
      node.refuse(fmt::format("{} is one agent, and cannot be labelled both {} and {}", spec.text(),
                              in_quotes(first), in_quotes(label)));
    }
  }
  const std::int32_t number = union_.add(row);
  job_.agent_places.resize(tables().agents.size(), node.place);
  check_limit(tables().agents.size(), most_rows, "agents", node);
  return number;
}

std::vector<Spec> Planner::specs(const Experiment& experiment, const Node& node, bool are_games) {
  const std::string text = experiment.filled(node).value;
  Warnings own;
  const auto read = [&](const std::string& path) { return job_.inputs.read(path); };
  std::vector<Spec> found = at_place(node.place, [&] {
    return are_games ? catalog_.sweep_games(text, own, read) : catalog_.sweep_agents(text, own);
  });
  for (const std::string& warning : own) job_.warnings.push_back(node.place + ": " + warning);
  count_work(found.size(), node);
  return found;
}

Spec Planner::with_model(const Spec& agent, const Node& node) {
  Spec loaded = at_place(node.place, [&] {
    return with_model_loaded(agent, catalog_,
                             [&](const std::string& path) { return job_.inputs.locate(path); });
  });
  if (loaded.text() == agent.text()) return loaded;
  written_.try_emplace(loaded.text(), agent.text());
  job_.inputs.use_model(learning::stored_model_of(agent)->word("file"),
                        learning::stored_model_of(loaded)->word("hash"));
  return loaded;
}

const Rules& Planner::rules_for(const Spec& game, const Node& node) {
  auto& rules = rules_[game.text()];
  if (rules) return *rules;
  rules = at_place(node.place, [&] { return catalog_.make_rules(game); });
  if (rules->seats() > most_seats) {
    node.refuse(fmt::format("{} has {} seats, and a results file has room for {}", game.title(),
                            rules->seats(), most_seats));
  }
  for (const std::string& note : rules->notes())
    job_.warnings.push_back(fmt::format("{}: {}: {}", node.place, game.title(), note));
  return *rules;
}

void Planner::check_can_play(const Entrant& agent, const Spec& game) {
  if (!can_play_.emplace(game.text(), agent.row).second) return;
  at_place(fmt::format("{}: {} cannot play {}", agent.node->place, agent.spec.text(), game.title()),
           [&] {
             const Rules& rules = *rules_.at(game.text());
             catalog_.make_player(agent.spec, rules);
             if (const Spec* learner = learning::learner_of(agent.spec))
               checkpoints_.add(*learner, rules);
           });
}

void Planner::check_can_open(const Entrant& agent, std::int32_t setting) const {
  const auto book = job_.book_files.find(setting);
  if (book == job_.book_files.end()) return;
  at_place(
      fmt::format("{}: {} cannot play from {}", agent.node->place, agent.spec.text(), book->second),
      [&] { check_can_follow_book(agent.spec, tables().games[setting].book); });
}

/// The experiment's opening rules. Each is made once for a game.
std::vector<const Planner::OpeningSource*> Planner::openings(const Experiment& experiment,
                                                             const Spec& game) {
  const Rules& rules = *rules_.at(game.text());
  std::vector<const OpeningSource*> found;
  const auto add = [&](const Node& node, auto&& make) {
    const std::pair key(game.text(), node.key + node.value);
    if (!openings_.contains(key)) openings_.emplace(key, make());
    found.push_back(&openings_.at(key));
  };
  if (const Node* books = experiment.find("opening_book", "opening_plies")) {
    for (const Node& item : experiment.need(books->key, R"("book.txt")").items()) {
      const Node book = experiment.filled(item);
      add(book, [&] {
        const std::string_view text = at_place(book.place, [&] {
          return std::string_view(job_.inputs.read(book.value, Inputs::largest_book));
        });
        const std::string path = job_.inputs.locate(book.value).string();
        const std::string lines = read_book(rules, text, path, job_.warnings);
        return OpeningSource{Opening::restore({}, lines), book.value};
      });
    }
  } else if (const Node* lengths = experiment.find("opening_plies", "opening_book")) {
    for (const Node& length : experiment.swept(*lengths, job_.warnings)) {
      const auto plies = static_cast<int>(length.integer(0, Opening::most_plies));
      add(length, [&] {
        return OpeningSource{at_place(length.place + ": " + game.title(),
                                      [&] { return Opening::random(rules, plies); })};
      });
    }
  } else {
    add(Node(), [] { return OpeningSource(); });
  }
  return found;
}

std::vector<std::int32_t> Planner::add_settings(const Experiment& experiment, const Spec& game,
                                                int anchor, const AdjudicationKey& adjudication) {
  std::vector<Node> seeds{Node{.value = "0"}};
  if (const Node* node = experiment.find("seed")) seeds = experiment.swept(*node, job_.warnings);
  const Rules& rules = *rules_.at(game.text());
  const bool shuffles = shuffles_book(experiment);
  std::vector<std::int32_t> settings;
  for (const OpeningSource* source : openings(experiment, game)) {
    GameRow row = game_row(catalog_, game, rules, source->opening);
    adjudication.check_setting(row);
    for (const Node& node : seeds) {
      const std::uint64_t seed = node.integer(0, std::numeric_limits<std::int64_t>::max());
      if (shuffles) row = game_row(catalog_, game, rules, source->opening.shuffled(seed));
      row.seed = seed;
      row.anchor = anchor;
      row.adjudicate = adjudication.text();
      settings.push_back(add_setting(row, experiment.block()));
      if (!source->book_file.empty())
        job_.book_files.try_emplace(settings.back(), source->book_file);
    }
  }
  return settings;
}

std::int32_t Planner::add_setting(const GameRow& row, const Node& block) {
  const std::size_t settings_before = tables().games.size();
  const std::int32_t setting = union_.add(row);
  if (tables().games.size() > settings_before) book_bytes_ += row.book.size() + row.rules.size();
  check_limit(tables().games.size(), most_rows, "settings", block);
  check_limit(book_bytes_, most_book_bytes, "bytes of books and rule sheets over all its settings",
              block);
  return setting;
}

void Planner::add_graded_positions(const Experiment& experiment, std::int32_t setting,
                                   const std::vector<Entrant>& field, std::uint64_t positions) {
  const Node* place = experiment.find("accuracy_reference");
  std::optional<Spec> reference;
  if (place != nullptr) {
    const std::string text = experiment.filled(*place).value;
    reference = with_model(at_place(place->place, [&] { return catalog_.agent(text); }), *place);
    const std::int32_t agent = add_agent(*reference, reference->text(), *place);
    if (learning::learner_of(*reference) != nullptr)
      check_can_play({*reference, agent, place}, game_of(catalog_, tables().games[setting]));
  } else {
    place = experiment.find("accuracy");
  }
  const GameRow row = graded_positions_of(tables().games[setting], reference);
  at_place(fmt::format("{}: cannot grade moves in {}", place->place, row.spec), [&] {
    task_of(row).runner(catalog_, row, setting_of(catalog_, row), {field.front().spec});
  });
  const std::int32_t graded = add_setting(row, experiment.block());
  for (const Entrant& agent : field)
    add_pairing(experiment, {graded, {agent.row, agent.row}, positions});
}

/// A pairing that is asked for again gets the most of what was asked.
void Planner::add_pairing(const Experiment& experiment, PlanRow pairing) {
  count_work(1, experiment.block());
  const int seats = tables().games[pairing.game].seats;
  const int seatings = seating_count(seats, pairing.agents);
  pairing.target = (pairing.target + seatings - 1) / seatings * seatings;
  const auto [entry, is_new] = plan_rows_.try_emplace(pairing.identity(), plan_.size());
  if (is_new) plan_.push_back(pairing);
  check_limit(plan_.size(), most_pairings, "pairings", experiment.block());
  PlanRow& row = plan_[entry->second];
  row.target = std::max(row.target, pairing.target);
  row.record = std::max(row.record, pairing.record);
  if (pairing.stop.empty()) {
    row.least = std::max(row.least, pairing.target);
    return;
  }

  const Node& rule = *experiment.find(pairing.stop.substr(0, pairing.stop.find('(')));
  const auto described = [&] { return tables().describe(tables().seatings(row).front()); };
  if (seats != 2 || seatings != 2) {
    rule.refuse(fmt::format("{} needs two different agents in a game of two seats, unlike {}",
                            rule.key, described()));
  }
  // A test is about the agent that is named first.
  if (!row.stop.empty() &&
      (row.stop != pairing.stop || (rule.key == "sprt" && row.agents != pairing.agents))) {
    rule.refuse(
        fmt::format("{} already stops by {}, and can have only one rule", described(), row.stop));
  }
  row.stop = pairing.stop;
  row.agents = pairing.agents;
}

void Planner::finish() && {
  job_.tables = tables();
  job_.tables.plan = std::move(plan_);
  job_.tables.entries = std::move(entries_);
  add_stand_ins(job_.tables);
  job_.tables.checkpoints = std::move(checkpoints_).rows();
  // A file's name says more than a hash.
  for (AgentRow& agent : job_.tables.agents) {
    if (agent.label == agent.spec && written_.contains(agent.spec))
      agent.label = written_[agent.spec];
  }
}

void Planner::count_work(std::size_t amount, const Node& node) {
  check_limit(work_ += amount, most_work, "specs and pairings, repeats included", node);
}

}  // namespace plyscale
