#include "engine/learn/net/self_play.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/learn/draws.hpp"
#include "engine/learn/inputs.hpp"
#include "engine/learn/net/network.hpp"
#include "engine/learn/net/sample.hpp"
#include "engine/learn/portable_math.hpp"

namespace plyscale::learning::net {
namespace {

constexpr float exploration = 1;         ///< Below the root, as `c` of puct.
constexpr float opening_goes_on = 0.8F;  ///< The chance of one more random ply at the start.
constexpr float random_moves = 0.03F;    ///< Their share after that.
constexpr int most_candidates = 16;
constexpr int simulations_per_candidate = 4;  ///< At least, so fewer simulations try fewer moves.

/// The logits that a whole win is worth against the prior, after the search that `arms` have had.
float trust_in(std::span<const puct::Arm> arms) {
  return 0.3F * static_cast<float>(50 + std::ranges::max(arms, {}, &puct::Arm::visits).visits);
}

/// What a move that was never tried counts as: the mean of those that were, by their priors.
float value_of_untried(std::span<const puct::Arm> arms) {
  float total = 0, weight = 0;
  for (const puct::Arm& arm : arms) {
    if (arm.visits == 0) continue;
    total += arm.prior * arm.value();
    weight += arm.prior;
  }
  return total / weight;
}

}  // namespace

SelfPlay::SelfPlay(const Rules& rules, const Spec& learner, const Model& player)
    : layout_(rules.input_layout()),
      shape_(layout_, learner.integer("width"), learner.integer("depth")),
      seeds_(learner),
      simulations_(learner.integer("simulations")),
      lambda_(static_cast<float>(learner.real("lambda"))),
      tree_(exploration, SIZE_MAX),
      worker_{rules.start(), load_arrays(player, layout_)(rules)},
      start_(rules.clone_on_thread(*worker_.position)),
      position_(rules.clone_on_thread(*start_)),
      seen_(layout_),
      returns_(layout_.seats),
      moves_(start_->ply_width()) {}

Episode SelfPlay::play(std::int64_t game, const std::stop_token& stop) {
  Random random(seeds_.of_game(game));
  Position& position = *position_;
  position.assign(*start_);
  returns_.clear();
  samples_.clear();
  plies_.clear();
  // A random opening, so that it also learns the positions that good play avoids.
  while (!position.over() && uniform(random) < opening_goes_on) {
    draw_moves(position, random, moves_);
    position.set_after(position, moves_);
  }
  while (!position.over() && returns_.plies() < Returns::most_plies) {
    position.observe_inputs(seen_);
    draw_moves(position, random, moves_);
    tree_.restart(position, random.next(), worker_, stop);
    totals_.assign(static_cast<std::size_t>(tree_.root_bandits().front().arms) * layout_.seats, 0);
    if (tree_.root_bandits().size() == 1) {
      search_by_halving(random, stop);
    } else {
      search_jointly(random, stop);
    }
    position.set_after(position, moves_);
  }
  returns_.finish(position, lambda_);
  for (std::size_t nth = 0; nth < samples_.size(); ++nth) {
    const auto parts = parts_of(samples_[nth], layout_);
    for (int output = 0; output < layout_.outputs(); ++output) {
      parts.scores[output] =
          word_of(returns_.at(plies_[nth], seat_of_output(output, parts.mover, layout_)));
    }
  }
  return std::move(samples_);
}

/// Draws some moves by their priors, and then halves them in rounds of equal simulations (Karnin,
/// Koren and Somekh 2013).
void SelfPlay::search_by_halving(Random& random, const std::stop_token& stop) {
  const puct::Bandit root = tree_.root_bandits().front();
  const auto arms = [&] { return tree_.arms_of(root); };
  logits_.clear();
  noise_.clear();
  for (const puct::Arm& arm : arms()) {
    logits_.push_back(portable_ln(arm.prior));
    noise_.push_back(-portable_ln(-portable_ln(uniform(random))));
  }
  candidates_.resize(root.arms);
  std::iota(candidates_.begin(), candidates_.end(), 0);
  const auto keep_best = [&](int count, float trust) {
    std::ranges::partial_sort(candidates_, candidates_.begin() + count, {}, [&](int move) {
      return std::pair(-(noise_[move] + logits_[move] + trust * arms()[move].value()), move);
    });
    candidates_.resize(count);
  };
  int left =
      std::min(root.arms, std::clamp(simulations_ / simulations_per_candidate, 2, most_candidates));
  keep_best(left, 0);
  const int rounds = std::max<int>(std::bit_width(static_cast<unsigned>(left - 1)), 1);
  for (int round = 0; round < rounds; ++round) {
    const bool is_forced = root.arms == 1 && position_->chance_outcomes() == 1;
    const int each = is_forced ? 1 : std::max(simulations_ / (rounds * left), 1);
    for (const int move : candidates_) {
      for (int nth = 0; nth < each && !arms()[move].is_proven(); ++nth) simulate(move, stop);
    }
    left = (left + 1) / 2;
    keep_best(left, trust_in(arms()));
  }

  const float trust = trust_in(arms());
  const float untried = value_of_untried(arms());
  int best = candidates_.front();
  policy_ = logits_;
  for (int move = 0; move < root.arms; ++move)
    policy_[move] += trust * (arms()[move].visits > 0 ? arms()[move].value() : untried);
  for (int move = 0; move < root.arms; ++move) {
    if (arms()[move].visits > 0 && policy_[move] > policy_[best]) best = move;
  }
  softmax(policy_);
  add_sample(root.seat, policy_);
  if (uniform(random) >= random_moves) moves_[root.seat] = candidates_.front();

  const std::span<float> scores = std::span(totals_).subspan(best * layout_.seats, layout_.seats);
  for (float& score : scores) score /= static_cast<float>(arms()[best].visits);
  if (!tree_.root_result().empty()) std::ranges::copy(tree_.root_result(), scores.begin());
  // A move that is about as good as the best does not spoil what follows.
  constexpr float as_good = 0.03F;
  const puct::Arm& played = arms()[moves_[root.seat]];
  returns_.add(scores, played.visits > 0 && played.value() >= arms()[best].value() - as_good);
}

/// Each seat's policy is its share of the visits, and it moves by that.
void SelfPlay::search_jointly(Random& random, const std::stop_token& stop) {
  for (int nth = 0; nth < simulations_; ++nth) simulate(puct::Tree::any_arm, stop);
  const auto count = static_cast<float>(simulations_);
  for (const puct::Bandit& bandit : tree_.root_bandits()) {
    policy_.clear();
    int drawn = random.below(simulations_);
    for (const puct::Arm& arm : tree_.arms_of(bandit)) {
      if (drawn >= 0) moves_[bandit.seat] = static_cast<int>(policy_.size());
      drawn -= arm.visits;
      policy_.push_back(static_cast<float>(arm.visits) / count);
    }
    add_sample(bandit.seat, policy_);
  }
  std::vector<float> scores(layout_.seats);
  for (std::size_t at = 0; at < totals_.size(); ++at) scores[at % scores.size()] += totals_[at];
  for (float& score : scores) score = std::min(score / count, 1.0F);
  returns_.add(scores, true);
}

void SelfPlay::simulate(int first_move, const std::stop_token& stop) {
  tree_.descend(simulation_, first_move);
  tree_.evaluate(simulation_, worker_, stop);
  tree_.back_up(simulation_);
  const int move = simulation_.moves[tree_.root_bandits().front().seat];
  for (int seat = 0; seat < layout_.seats; ++seat)
    totals_[move * layout_.seats + seat] += simulation_.prediction.scores[seat];
}

void SelfPlay::add_sample(int seat, std::span<const float> policy) {
  const std::span<const std::uint8_t> cells = seen_.cells();
  const auto inputs = static_cast<std::uint16_t>(cells.size() - std::ranges::count(cells, 0));
  Sample& sample = samples_.emplace_back(Sample{static_cast<std::uint16_t>(seen_.mover()), inputs});
  plies_.push_back(returns_.plies());
  sample.reserve(sample.size() + layout_.outputs() + inputs +
                 policy.size() * (layout_.slots_per_move + 1));
  sample.resize(sample.size() + layout_.outputs());
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (cells[cell] != 0)
      sample.push_back(static_cast<std::uint16_t>(shape_.input_of(cell, cells[cell])));
  }
  slots_.resize(policy.size());
  position_->move_slots(seat, seen_, slots_);
  for (std::size_t move = 0; move < policy.size(); ++move) {
    sample.insert(sample.end(), slots_[move].begin(),
                  slots_[move].begin() + layout_.slots_per_move);
    sample.push_back(word_of(policy[move]));
  }
}

}  // namespace plyscale::learning::net
