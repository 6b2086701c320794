#include "runner/job/experiments.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "runner/job/keys.hpp"

namespace plyscale {
namespace {

constexpr std::size_t most_experiments = 10'000;

void check_count(std::size_t count, const Node& node) {
  if (count > most_experiments) {
    node.refuse(fmt::format("{} stands for more than {} values, which is the limit", node.key,
                            most_experiments));
  }
}

/// Whether some text under `node` has `name` after a brace.
bool mentions(const Node& node, const std::string& name) {
  return lower_case(node.value).find(name, node.value.find('{')) != std::string::npos ||
         std::ranges::any_of(node.children,
                             [&](const Node& child) { return mentions(child, name); });
}

std::vector<Variables> choices_of(const Node& top, const Experiment& plain, Warnings& warnings) {
  std::vector<Variables> choices(1);
  const Node* loop = plain.find("for");
  if (loop == nullptr) return choices;
  if (loop->kind != Node::Kind::table) loop->refuse(R"(write it as for = { t = "1..8" })");
  for (const Node& variable : loop->children) {
    if (!mentions(top, lower_case(variable.key))) {
      const bool is_key = std::ranges::count(experiment_keys(), variable.key) > 0;
      warnings.push_back(
          variable.place + ": " +
          (is_key ? slipped_under(*loop, variable)
                  : fmt::format("nothing uses {0}; write it as {{{0}}}", variable.key)));
    }
    const std::vector<Node> values = plain.swept(variable, warnings);
    check_count(choices.size() * values.size(), *loop);
    std::vector<Variables> product;
    for (const Variables& choice : choices) {
      for (const Node& value : values) {
        product.emplace_back(choice)[lower_case(variable.key)] = value.value;
      }
    }
    choices = std::move(product);
  }
  return choices;
}

/// Throws BadInput if a key that the experiment lacks stands where it does not reach it.
void refuse_if_elsewhere(std::string_view key, const Node& top, const Experiment& experiment) {
  if (const Node* loop = experiment.find("for"); loop != nullptr && loop->find(key) != nullptr)
    loop->find(key)->refuse(slipped_under(*loop, *loop->find(key)));
  const Node* const blocks = top.find("experiment");
  if (blocks == nullptr) return;
  for (const Node& other : blocks->items()) {
    if (other.find(key) == nullptr) continue;
    experiment.block().refuse(fmt::format(
        "{} is missing. The one at {} is inside another [[experiment]]; add one here, or move "
        "that one above the first such heading",
        key, other.find(key)->place));
  }
}

}  // namespace

const Node* Experiment::find(std::string_view key, std::string_view rival) const {
  for (const Node* table : {&block_, &top_}) {
    const Node* const node = table->find(key);
    const bool has_rival = !rival.empty() && table->find(rival) != nullptr;
    if (node != nullptr && has_rival)
      node->refuse(fmt::format("give {} or {}, not both", key, rival));
    if (node != nullptr) node->was_used = true;
    if (node != nullptr || has_rival) return node;
  }
  return nullptr;
}

const Node& Experiment::need(std::string_view key, std::string_view example) const {
  const Node* const node = find(key);
  if (node == nullptr) {
    refuse_if_elsewhere(key, top_, *this);
    block_.refuse(fmt::format("{0} is missing; add {0} = {1}", key, example));
  }
  if (node->items().empty())
    node->refuse(fmt::format("{0} is empty; write {0} = {1}", key, example));
  return *node;
}

Node Experiment::filled(const Node& node) const {
  Node copy{.key = node.key, .place = node.place, .value = node.text()};
  if (!variables_.empty()) {
    copy.value = at_place(node.place, [&] { return fill_in(copy.value, variables_); });
  }
  return copy;
}

std::size_t Experiment::choice(std::string_view key, const std::vector<std::string>& names) const {
  const Node* const node = find(key);
  if (node == nullptr) return 0;
  const std::string written = filled(*node).value;
  std::string name = lower_case(trimmed(written));
  std::ranges::replace_if(name, [](char c) { return c == '_' || c == ' '; }, '-');
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    node->refuse(
        fmt::format("there is no {} {}; {}", key, in_quotes(written), suggestion(name, names)));
  }
  return found - names.begin();
}

std::vector<Node> Experiment::swept(const Node& node, Warnings& warnings) const {
  std::vector<Node> values;
  for (const Node& item : node.items()) {
    const Node sweep = filled(item);
    Warnings own;
    for (std::string& value :
         at_place(item.place + ": " + item.key, [&] { return expand_sweep(sweep.value, own); })) {
      values.emplace_back(sweep).value = std::move(value);
    }
    for (const std::string& warning : own) warnings.push_back(item.place + ": " + warning);
    check_count(values.size(), node);
  }
  if (values.empty()) node.refuse(fmt::format("{} is empty; give it a value", node.key));
  return values;
}

void for_each_experiment(const Node& top, Warnings& warnings,
                         const std::function<void(const Experiment&)>& visit) {
  top.entries(top_level_keys());

  const Node* const blocks = top.find("experiment");
  const bool has_blocks = blocks != nullptr && !blocks->items().empty();
  std::vector<Experiment> experiments;
  for (const Node& block : has_blocks ? blocks->items() : std::span(&top, 1)) {
    if (has_blocks) block.entries(experiment_keys());
    for (Variables& choice : choices_of(top, {top, block, {}}, warnings)) {
      experiments.emplace_back(top, block, std::move(choice));
    }
    check_count(experiments.size(), block);
  }
  for (const Experiment& experiment : experiments) visit(experiment);
  for (const std::string& key : experiment_keys()) {
    const Node* const node = top.find(key);
    if (node != nullptr && !node->was_used)
      warnings.push_back(fmt::format("{}: no experiment uses this {}", node->place, key));
  }
}

}  // namespace plyscale
