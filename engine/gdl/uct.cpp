#include "engine/agents/mcts/search.hpp"
#include "engine/agents/simulations.hpp"
#include "engine/gdl/game.hpp"

namespace plyscale::gdl {
namespace {

class LanePlayer final : public mcts::LinePlayer {
 public:
  explicit LanePlayer(const SheetRules& rules)
      : lanes_(rules.logic().lanes()), roles_(rules.sheet().roles.size()), seats_(rules.seats()) {}

  void play(const Position& root, std::span<const Line> lines, std::uint64_t seed,
            const std::stop_token& stop) override {
    lanes_->follow(static_cast<const SheetPosition&>(root).state(), lines, seed, [&] {
      throw_if_stopped(stop);
      return false;
    });
    counts_ = lanes_->move_counts();
    goals_ = lanes_->goals();
  }

  std::span<const std::uint64_t> move_counts(int line) const override {
    return counts_.subspan(line * roles_, roles_);
  }

  float score(int line, int seat) const override {
    return score_of(seats_, seat, [&](int role) { return goals_[role][line]; });
  }

 private:
  std::unique_ptr<Lanes> lanes_;
  std::size_t roles_;
  int seats_;
  std::span<const std::uint64_t> counts_;
  std::span<const Lanes::Goals> goals_;
};

}  // namespace

/// Lanes do not tell which moves they made, which a puzzle's best line and RAVE would need.
std::unique_ptr<Player> make_uct(const Spec& agent, const Rules& rules) {
  const auto& sheet = static_cast<const SheetRules&>(rules);
  const auto make_position = [&] { return rules.start(); };
  if (searches::batch_of(agent) == 1 || !sheet.is_grounded() || sheet.sheet().roles.size() == 1 ||
      agent.word("playout") != "random" || agent.flag("rave")) {
    return mcts::make_player(agent, make_position);
  }
  return mcts::make_player(agent, make_position,
                           [&] { return std::make_unique<LanePlayer>(sheet); });
}

}  // namespace plyscale::gdl
