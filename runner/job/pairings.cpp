#include "runner/job/pairings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/job/adaptive.hpp"

namespace plyscale {

PairingScheme::PairingScheme(const Experiment& experiment)
    : agents_(experiment.need("agents", R"x(["random", "alphabeta(depth=1..4)"])x")) {
  kind_ = static_cast<Kind>(
      experiment.choice("pairing", {"round-robin", "ladder", "self-play", "gauntlet", "adaptive"}));
  const auto has = [&](const char* key) { return experiment.find(key) != nullptr; };
  if (!has("pairing") && has("goal") && has("budget")) kind_ = Kind::adaptive;
  if (!is_adaptive()) AdaptiveKeys::check_are_absent(experiment);
  has_opponents_ =
      kind_ == Kind::gauntlet || (is_adaptive() && seeks_best(experiment) && has("opponents"));
  if (const Node* node = kind_ == Kind::ladder ? experiment.find("reach") : nullptr)
    reach_ = experiment.filled(*node).integer(1, 10'000);

  // A default from the top level may be meant for another block.
  if (const Node* node = experiment.block().find("reach");
      node != nullptr && kind_ != Kind::ladder) {
    node->refuse(R"(reach needs pairing = "ladder")");
  }
  if (const Node* node = experiment.block().find("opponents"); node != nullptr && !has_opponents_) {
    node->refuse(R"(opponents needs pairing = "gauntlet", or goal = "best")");
  }
}

void PairingScheme::check_seats(int seats, const std::string& game, const Node& node) const {
  if (is_adaptive() && seats != 2)
    node.refuse(fmt::format("adaptive pairing needs two seats, and {} has {}", game, seats));
}

std::vector<std::array<std::size_t, 2>> PairingScheme::pairs(std::size_t agents,
                                                             std::size_t opponents,
                                                             int seats) const {
  std::vector<std::array<std::size_t, 2>> pairs;
  const std::size_t all = agents + opponents;
  if (seats == 1 || kind_ == Kind::self_play) {
    for (std::size_t a = 0; a < all; ++a) pairs.push_back({a, a});
    return pairs;
  }
  for (std::size_t a = 0; a < agents; ++a) {
    const std::size_t end = kind_ == Kind::ladder ? std::min(all, a + 1 + reach_) : all;
    for (std::size_t b = has_opponents_ ? agents : a + 1; b < end; ++b) pairs.push_back({a, b});
    if (pairs.size() > most_pairings) {
      agents_.refuse(fmt::format(R"({} agents make more than {} pairings, which is the limit; )"
                                 R"(try pairing = "ladder" or "adaptive")",
                                 all, most_pairings));
    }
  }
  if (pairs.empty())
    agents_.refuse(R"(one agent has nobody to meet; add another, or pairing = "self-play")");
  return pairs;
}

}  // namespace plyscale
