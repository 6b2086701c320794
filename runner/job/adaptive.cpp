#include "runner/job/adaptive.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "analysis/ratings/model.hpp"
#include "engine/base/error.hpp"
#include "runner/store/stored_spec.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

const Node& budget_of(const Experiment& experiment) {
  if (const Node* node = experiment.block().find("matches"))
    node->refuse("adaptive pairing takes budget, the matches in all, in place of matches");
  return experiment.need("budget", "10000");
}

}  // namespace

AdaptiveKeys::AdaptiveKeys(const Experiment& experiment)
    : agents_(*experiment.find("agents")), budget_(budget_of(experiment)) {
  if (const Node* node = experiment.block().find("sprt"))
    node->refuse("sprt is a test of one pairing, and adaptive pairing stops only by precision");
  entry_.goal = seeks_best(experiment) ? "best" : "ratings";
  entry_.budget = experiment.filled(budget_).integer(1, most_matches);
  if (const Node* elo = experiment.find("precision")) {
    const Phrase phrase{"precision", {{"elo", experiment.filled(*elo).value}}};
    entry_.precision =
        at_place(elo->place, [&] { return Spec(precision_rule(), phrase).real("elo"); });
  }
}

void AdaptiveKeys::check_are_absent(const Experiment& experiment) {
  for (const char* key : {"goal", "budget"}) {
    if (const Node* node = experiment.block().find(key))
      node->refuse(fmt::format(R"({} needs pairing = "adaptive")", key));
  }
}

void AdaptiveKeys::check_size(std::size_t entrants, std::size_t opponents,
                              std::size_t settings) const {
  if (entrants < 2) agents_.refuse("adaptive pairing needs two agents or more to choose from");
  if (entrants + opponents > analysis::RatingModel::most_agents) {
    agents_.refuse(
        fmt::format("{} agents are more than {}, which is the limit for ratings; split them",
                    grouped(entrants + opponents), grouped(analysis::RatingModel::most_agents)));
  }
  // The first rounds are planned blindly, and a winner must still be measured.
  constexpr std::uint64_t least_rounds = 3;
  const std::uint64_t least =
      least_rounds * 2 * entrants * std::max<std::size_t>(opponents, 1) * settings;
  if (entry_.budget >= least) return;
  budget_.refuse(
      fmt::format("{} in {} need a budget of at least {} matches, and many more to tell them apart",
                  counted(entrants, "agent", "agents"), counted(settings, "setting", "settings"),
                  grouped(least)));
}

bool seeks_best(const Experiment& experiment) {
  return experiment.choice("goal", {"ratings", "best"}) == 1;
}

}  // namespace plyscale
