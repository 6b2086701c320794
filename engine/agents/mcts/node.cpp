#include "engine/agents/mcts/node.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "engine/agents/confidence.hpp"

namespace plyscale::mcts {
namespace {

/// How far RAVE trusts a move's mean as if played first: sqrt(k / (3 N + k)) after N visits of the
/// node (Gelly and Silver 2007). That is a half at N = k.
float rave_share(std::uint32_t visits, float k) {
  return std::sqrt(k / (3 * static_cast<float>(visits) + k));
}

}  // namespace

/// UCB1 (Auer, Cesa-Bianchi and Fischer 2002), after each move has been tried. Ties fall at random,
/// so that seats which move at once do not mirror each other. A proven move has nothing more to
/// teach.
int select(const Node& node, const Bandit& bandit, Selection selection, Dice& dice) {
  static const Confidence& confidence = Confidence::table();
  constexpr float untried = std::numeric_limits<float>::max();
  const float weight = selection.exploration * confidence.sqrt_log(node.visits);
  const float share = selection.rave ? rave_share(node.visits, selection.rave_k) : 0;
  const auto for_each_bound = [&](const auto& visit) {
    for (int place = 0; const Arm& arm : bandit.arms) {
      const float mean = arm.mean + share * (arm.mean_as_first - arm.mean);
      const float bound = mean + weight * confidence.inverse_sqrt(arm.visits);
      if (!arm.proven || node.all_proven) visit(place, arm.visits == 0 ? untried : bound);
      ++place;
    }
  };
  // Ties are rare once every move has been tried, and without them no branch is needed.
  if (node.visits > bandit.arms.size()) {
    std::uint64_t best = 0;  // Floats of one sign compare as their bits do.
    bool has_tie = false;
    for_each_bound([&](int place, float bound) {
      const auto bits = std::bit_cast<std::uint32_t>(bound);
      has_tie |= bits == best >> 32 || bound < 0;
      best = std::max(best, std::uint64_t{bits} << 32 | static_cast<std::uint32_t>(place));
    });
    if (!has_tie) return static_cast<int>(static_cast<std::uint32_t>(best));
  }
  Best<float> best;
  for_each_bound([&](int place, float bound) { best.offer(place, bound, dice); });
  return best.place();
}

/// MCTS-Solver (Winands, Björnsson and Saito 2008), for any scores: a seat takes its best result.
/// Among three seats or more, moves that are equal for it may differ for the rest, and then nothing
/// is proved.
void prove(Node& node, int seats) {
  const auto [arms, seat] = node.bandits.front();
  const float* best = nullptr;
  bool agreed = true;
  node.all_proven = true;
  for (const Arm& arm : arms) {
    node.all_proven = node.all_proven && arm.proven;
    if (!arm.proven) continue;
    const float* const result = arm.child->result;
    if (best == nullptr || result[seat] > best[seat]) {
      best = result;
      agreed = true;
    } else if (result[seat] == best[seat]) {
      agreed = agreed && std::equal(best, best + seats, result);
    }
  }
  node.assured = best;
  const bool won = seats <= 2 && best != nullptr && best[seat] == 1;
  if (won || (node.all_proven && agreed)) node.result = best;
}

}  // namespace plyscale::mcts
