#pragma once

#include <functional>

#include "engine/spec/syntax.hpp"
#include "runner/job/node.hpp"
#include "runner/job/placeholders.hpp"

namespace plyscale {

inline constexpr std::int64_t most_matches = 1'000'000'000'000;

/// One block of a job, for one choice of its `for` variables.
class Experiment {
 public:
  /// `block` may be the top level itself.
  Experiment(const Node& top, const Node& block, Variables variables)
      : top_(top), block_(block), variables_(std::move(variables)) {}

  const Node& block() const { return block_; }
  const Variables& variables() const { return variables_; }

  /// The block's value for `key`, or else the top level's, or null. A block that gives `rival`
  /// does not inherit `key`, and one table may not give both.
  const Node* find(std::string_view key, std::string_view rival = "") const;

  /// Throws BadInput, which shows `example`, if there is no such key.
  const Node& need(std::string_view key, std::string_view example) const;

  /// A single value with the variables filled in.
  Node filled(const Node& node) const;

  /// The place among `names` of the key's value, however it is capitalised; 0 without the key.
  std::size_t choice(std::string_view key, const std::vector<std::string>& names) const;

  /// Every value of a sweep, or of a list of sweeps.
  std::vector<Node> swept(const Node& node, Warnings& warnings) const;

 private:
  const Node& top_;
  const Node& block_;
  Variables variables_;
};

/// Checks the keys of a job and of its blocks, and visits its experiments in order.
void for_each_experiment(const Node& top, Warnings& warnings,
                         const std::function<void(const Experiment&)>& visit);

}  // namespace plyscale
