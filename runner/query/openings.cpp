#include "runner/query/openings.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>
#include <vector>

#include "engine/agents/evaluation.hpp"
#include "engine/agents/team.hpp"
#include "engine/base/error.hpp"
#include "engine/core/opening.hpp"
#include "engine/core/position_reader.hpp"
#include "runner/job/inputs.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/job/named_agent.hpp"
#include "runner/system/cpus.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

/// Up to `wanted` lines to distinct positions. It gives up once new ones have become very rare.
std::vector<std::string> distinct_lines(const Rules& rules, int plies, std::size_t wanted,
                                        std::uint64_t seed) {
  const Opening opening = Opening::random(rules, plies);
  const auto position = rules.start();
  std::unordered_set<std::uint64_t> seen;
  std::vector<std::string> lines;
  for (std::uint64_t index = 0, last_new = 0;
       lines.size() < wanted && index < last_new + 2000 + 20 * lines.size(); ++index) {
    opening.set_up(*position, seed, index);
    if (!seen.insert(position->board_hash()).second) continue;
    lines.push_back(position->record());
    last_new = index;
  }
  return lines;
}

/// The file's lines to distinct, unfinished positions.
std::vector<std::string> lines_in_file(const Rules& rules, const OpeningsOptions& options,
                                       const Notices& notices) {
  const std::string text = read_text(options.from, Inputs::largest_book);
  std::unordered_set<std::uint64_t> seen;
  std::vector<std::string> lines;
  std::size_t finished = 0, repeated = 0;
  Warnings warnings;
  for_each_opening(rules, {options.from, text, options.plies}, warnings,
                   [&](const Position& position, int /*line*/) {
                     if (position.over()) {
                       ++finished;
                     } else if (seen.insert(position.board_hash()).second) {
                       lines.push_back(position.record());
                     } else {
                       ++repeated;
                     }
                   });
  notices.warn(warnings);
  if (finished + repeated > 0) {
    notices.note(fmt::format("{}: left out {} and {}", options.from,
                             counted(finished, "finished game", "finished games"),
                             counted(repeated, "repeated position", "repeated positions")));
  }
  if (lines.empty()) {
    throw BadInput("{} has no unfinished position{}", options.from,
                   finished > 0 ? "; cut its games short with --plies" : "");
  }
  return lines;
}

/// Up to `wanted` of the lines, in random order.
void keep_sample(std::vector<std::string>& lines, std::size_t wanted, std::uint64_t seed) {
  Random random(seed);
  wanted = std::min(wanted, lines.size());
  for (std::size_t i = 0; i < wanted; ++i)
    std::swap(lines[i], lines[i + random.below(static_cast<int>(lines.size() - i))]);
  lines.resize(wanted);
}

/// Up to `wanted` lines and at least `options.count`, from the file or from random play.
std::vector<std::string> candidates(const Rules& rules, const OpeningsOptions& options,
                                    std::size_t wanted, const Notices& notices) {
  if (options.from.empty()) {
    auto lines = distinct_lines(rules, options.plies, wanted, options.seed);
    if (lines.size() >= options.count) return lines;
    throw BadInput(
        "random play finds only {} distinct positions of {} after {} plies; lower --count, or "
        "raise --plies",
        lines.size(), rules.spec().title(), options.plies);
  }
  auto lines = lines_in_file(rules, options, notices);
  if (lines.size() < options.count) {
    throw BadInput("{} has only {}; lower --count, or leave it out", options.from,
                   counted(lines.size(), "distinct position", "distinct positions"));
  }
  if (wanted > 0) keep_sample(lines, wanted, options.seed);
  return lines;
}

void check_is_complete(const OpeningsOptions& options) {
  if (options.from.empty() && (options.plies == 0 || options.count == 0)) {
    throw BadInput("{} is required, unless --from names a file",
                   options.plies == 0 ? "--plies" : "--count");
  }
  if (!options.balanced.empty() && options.count == 0)
    throw BadInput("--balanced needs --count, which is the number of lines to keep");
}

/// How far from even `agent` finds each line.
std::vector<double> imbalances(const std::vector<std::string>& lines, const Rules& rules,
                               const Spec& agent, const Catalog& catalog, std::uint64_t seed) {
  const std::optional<double> even = even_value_of(catalog, agent);
  if (!even)
    throw BadInput("{} does not value positions; try uct(simulations=20000)", agent.name());
  std::vector<double> found(lines.size());
  const Team team(std::max(usable_cpu_count() / width_of(agent), 1));
  team.for_each(team.size(), [&](int thread) {
    const auto player = catalog.make_player(agent, rules);
    const auto position = rules.start();
    for (std::size_t i = thread; i < lines.size(); i += team.size()) {
      position->restart();
      play_line(*position, lines[i]);
      player->begin_match({});
      const Decision decision =
          player->decide(*position, {position->first_mover(), derive(seed, i), {}});
      found[i] = std::abs(decision.value.value_or(*even) - *even);
    }
  });
  return found;
}

/// Keeps the `count` most even lines in their random order, so that any prefix is a fair sample.
void keep_most_even(std::vector<std::string>& lines, const std::vector<double>& imbalances,
                    std::size_t count, const Notices& notices) {
  std::vector<std::pair<double, std::size_t>> ranking;
  ranking.reserve(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) ranking.emplace_back(imbalances[i], i);
  std::ranges::sort(ranking);
  for (const auto& [imbalance, i] : std::span(ranking).subspan(count)) lines[i].clear();
  notices.note(
      fmt::format("kept the {} most even of {} positions, whose values are within {:.3g} of even",
                  grouped(count), grouped(lines.size()), ranking[count - 1].first));
  std::erase(lines, "");
}

}  // namespace

std::string make_book(const OpeningsOptions& options, const Catalog& catalog,
                      const Notices& notices) {
  check_is_complete(options);
  const Setting setting = named_game(catalog, options.game, notices);
  const Rules& rules = setting.rules();
  std::optional<Spec> judge;
  if (!options.balanced.empty()) judge = named_agent(catalog, options.balanced, rules, notices);

  auto lines = candidates(rules, options, options.count * (judge ? options.pool : 1), notices);
  if (judge) {
    const auto found = at_place(
        "--balanced", [&] { return imbalances(lines, rules, *judge, catalog, options.seed); });
    keep_most_even(lines, found, options.count, notices);
  }
  std::string book;
  for (const std::string& line : lines) book.append(line).push_back('\n');
  return book;
}

}  // namespace plyscale
