#include "runner/web/menu.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include <nlohmann/json.hpp>

#include "engine/agents/features.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/learn/evaluations.hpp"
#include "runner/system/wording.hpp"
#include "runner/web/limits.hpp"

namespace plyscale::web {
namespace {

Json parameter_json(const Parameter& parameter) {
  return {{"name", parameter.name},
          {"help", parameter.help},
          {"domain", parameter.domain()},
          {"default", parameter.default_value},
          {"choices", parameter.type == Parameter::Type::boolean
                          ? std::vector<std::string>{"true", "false"}
                          : parameter.choices},
          {"numeric", parameter.is_numeric()},
          {"evaluation", parameter.openness != Parameter::OpenTo::nothing},
          {"required", parameter.need == Parameter::Need::required},
          {"budget", parameter.need == Parameter::Need::budget}};
}

Json parameters_json(const std::vector<Parameter>& parameters) {
  Json list = Json::array();
  for (const Parameter& parameter : parameters) list.push_back(parameter_json(parameter));
  return list;
}

Json kind_json(const Declaration& kind, const std::string& title) {
  return {{"name", kind.name},
          {"title", title},
          {"summary", kind.summary},
          {"parameters", parameters_json(kind.parameters)}};
}

Declaration series_declaration() {
  return {.name = "series",
          .parameters = {
              Parameter::integer("matches", 1, limits::series_matches, "to play").by_default("1"),
              Parameter::integer("opening_plies", 0, Opening::most_plies, "played at random")
                  .by_default("0"),
              Parameter::integer("seed", 0, INT64_MAX, "of all random choices").by_default("0")}};
}

Decimal most_allowed(const Parameter& parameter, double move_seconds) {
  Decimal most = parameter.high;
  if (parameter.name == "threads") most = limits::search_threads;
  if (parameter.name == "ms") most = static_cast<std::int64_t>(std::floor(1000 * move_seconds));
  if (parameter.name.ends_with("_mb")) most = static_cast<std::int64_t>(limits::search_bytes) >> 20;
  return std::min(most, parameter.high);
}

/// How many times the agents can move a seat on before they sit as they did at first.
int distinct_seatings(const std::vector<Spec>& agents) {
  std::vector<Spec> moved = agents;
  for (int count = 1;; ++count) {
    std::ranges::rotate(moved, moved.begin() + 1);
    if (std::ranges::equal(moved, agents, {}, &Spec::text, &Spec::text)) return count;
  }
}

}  // namespace

std::vector<Spec> SeriesOrder::seated(int match) const {
  std::vector<Spec> seats = agents;
  std::ranges::rotate(seats, seats.end() - seat_of(0, match));
  return seats;
}

Menu::Menu(const Catalog& catalog, std::vector<Setting> sheets, double move_seconds)
    : catalog_(catalog), sheets_(std::move(sheets)), move_seconds_(move_seconds) {}

/// The page trains nothing, and has only the models that it was started with.
bool Menu::is_withheld(const std::string& evaluation) const {
  return learning::find_learner(evaluation) != nullptr ||
         (evaluation == "model" && catalog_.models().hashes().empty());
}

std::vector<Declaration> Menu::offered_evaluations() const {
  std::vector<Declaration> kinds = catalog_.evaluation_kinds();
  std::erase_if(kinds, [&](const Declaration& kind) { return is_withheld(kind.name); });
  const auto model = std::ranges::find(kinds, "model", &Declaration::name);
  if (model != kinds.end())
    model->parameters = {
        Parameter::choice("hash", catalog_.models().hashes(), "which model").required()};
  return kinds;
}

std::vector<Declaration> Menu::offered(const std::string& group) const {
  if (group == "series") return {series_declaration()};
  if (group == "evaluations") return offered_evaluations();
  std::vector<Declaration> kinds;
  if (group == "games") {
    for (const GameKind& kind : catalog_.games()) {
      if (kind.normalise == nullptr) kinds.push_back(kind.declaration);
    }
    return kinds;
  }
  for (const AgentKind& kind : catalog_.agents()) {
    if (kind.declaration.mind == Mind::outside) continue;
    for (Parameter& parameter : kinds.emplace_back(kind.declaration).parameters) {
      parameter.high = most_allowed(parameter, move_seconds_);
      if (parameter.takes_specs())
        std::erase_if(parameter.choices, std::bind_front(&Menu::is_withheld, this));
    }
  }
  return kinds;
}

Json Menu::to_json() const {
  Json menu{{"limits",
             {{"seconds", move_seconds_},
              {"threads", limits::search_threads},
              {"matches", limits::series_matches}}}};
  for (const char* group : {"games", "agents", "evaluations", "series"}) {
    for (const Declaration& kind : offered(group))
      menu[group].push_back(kind_json(kind, kind.name));
  }
  for (const Declaration& game : offered("games")) {
    menu["terms"][game.name] =
        parameters_json(evaluations::term_parameters(catalog_, catalog_.game_kind(game.name)));
  }
  menu["models"] = Json::array();
  for (const std::string& hash : catalog_.models().hashes()) {
    const auto model = catalog_.models().find(hash);
    menu["models"].push_back({{"hash", hash}, {"game", model->game}, {"learner", model->learner}});
  }
  for (const Setting& sheet : sheets_) {
    menu["games"].push_back(
        kind_json({sheet.game().text(), "a rule sheet"},
                  fmt::format("{} ({})", sheet.game().title(), sheet.game().name())));
  }
  return menu;
}

std::string Menu::value(const std::string& group, const std::string& kind, const std::string& name,
                        const std::string& typed) const {
  for (const Declaration& declaration : offered(group)) {
    if (declaration.name != kind) continue;
    for (const Parameter& parameter : declaration.parameters) {
      if (parameter.name != name) continue;
      // The fields of an inner spec come later, so this one is only its name.
      return spell_value(
          typed_value(parameter.takes_specs() ? parameter.by_name() : parameter, typed));
    }
    if (std::optional<Parameter> other = declaration.other_keys) {
      other->name = name;
      return spell_value(typed_value(*other, typed));
    }
  }
  throw BadInput("the form has no field {} for {}", in_quotes(name), in_quotes(kind));
}

Setting Menu::game(const std::string& text) const {
  for (const Setting& sheet : sheets_) {
    if (sheet.game().text() == text) return sheet;
  }
  Warnings ignored;
  const Spec game = catalog_.game(text, ignored, [](const std::string&) -> std::string {
    throw BadInput("the page reads no file; offer a sheet with `plyscale serve --sheet`");
  });
  return {game, catalog_.make_rules(game), std::make_shared<Opening>(), 0};
}

Spec Menu::agent(const std::string& text) const {
  Spec agent = catalog_.agent(text);
  if (agent.mind() == Mind::outside) {
    throw BadInput("{} is another program, which the page may not reach; use `plyscale play`",
                   agent.name());
  }
  const Spec* const model = learning::stored_model_of(agent);
  if (learning::learner_of(agent) != nullptr || (model != nullptr && model->has("file"))) {
    throw BadInput(
        "the page trains nothing and reads no file; make a model with `plyscale train`, and offer "
        "it with `plyscale serve --model`");
  }
  if (width_of(agent) > limits::search_threads)
    throw BadInput("{}: the page allows {} threads", agent.text(), limits::search_threads);
  if (is_timed(agent) && agent.real("ms") > 1000 * move_seconds_) {
    throw BadInput("{}: the page allows {} s a move; serve with more --seconds", agent.text(),
                   move_seconds_);
  }
  return agent;
}

/// A guess may fall short, so a size that the user gave counts in full.
double Menu::bytes_of(const Spec& agent, GameSize size) const {
  const AgentKind& kind = catalog_.agent_kind(agent.name());
  double bytes = kind.guess_cost(agent, size).bytes;
  for (const Parameter& parameter : kind.declaration.parameters) {
    const std::string& name = parameter.name;
    if (name.ends_with("_mb") && agent.has(name) && agent.word(name) != parameter.default_value)
      bytes = std::max(bytes, agent.real(name) * (1 << 20) * width_of(agent));
  }
  return bytes;
}

SeriesOrder Menu::order(const Json& fields) const {
  const Setting plain = game(text_field(fields, "game"));
  const Rules& rules = plain.rules();
  const auto plies =
      static_cast<int>(number_field(fields, "opening_plies", 0, Opening::most_plies));
  SeriesOrder order{
      {plain.game(), catalog_.make_rules(plain.game()),
       std::make_shared<Opening>(plies == 0 ? Opening() : Opening::random(rules, plies)),
       static_cast<std::uint64_t>(number_field(fields, "seed", 0, INT64_MAX))}};
  order.matches = static_cast<int>(number_field(fields, "matches", 1, limits::series_matches));

  const auto agents = fields.find("agents");
  if (agents == fields.end() || !agents->is_array() || std::ssize(*agents) != rules.seats() ||
      !std::all_of(agents->begin(), agents->end(), std::mem_fn(&Json::is_string))) {
    throw BadInput("{} takes a list of {}, one for each seat", plain.game().title(),
                   counted(rules.seats(), "agent", "agents"));
  }
  const GameSize size = size_of(rules);
  for (const Json& text : *agents)
    order.bytes += bytes_of(order.agents.emplace_back(agent(text.get<std::string>())), size);
  if (order.bytes > limits::search_bytes) {
    throw BadInput("these agents may take {}, and the page allows {}; give them smaller tables",
                   show_bytes(order.bytes), show_bytes(limits::search_bytes));
  }
  if (!flag_field(fields, "keep_seats")) order.seatings = distinct_seatings(order.agents);
  return order;
}

}  // namespace plyscale::web
