#include "engine/learn/batch/actions.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "engine/base/text.hpp"

namespace plyscale::learning {

Actions::Actions(const Rules& rules) {
  std::unordered_map<std::string, std::uint32_t> by_notation;
  for (const auto& [id, notation] : rules.listed_moves()) {
    const auto [entry, is_new] = by_notation.try_emplace(notation, notations_.size());
    if (is_new) notations_.push_back(notation);
    by_id_.resize(std::max<std::size_t>(by_id_.size(), id + 1));
    by_id_[id] = entry->second;
  }
}

std::vector<std::uint32_t> Actions::of_legal_moves(const Position& position, int seat) const {
  std::vector<std::uint32_t> actions(position.move_count(seat));
  if (!actions.empty()) position.listed_ids(seat, actions);
  for (std::uint32_t& action : actions) action = of_id(action);
  return actions;
}

std::string Actions::complaint_about(std::int64_t action, const Position& position,
                                     int seat) const {
  if (action < 0 || action >= size())
    return fmt::format("there is no action {}; they are numbered from 0 to {}", action, size() - 1);
  return fmt::format("action {}, which is {}, is illegal; the legal moves of seat {} are {}",
                     action, in_quotes(notations_[action]), seat,
                     legal_moves_in_brief(position, seat));
}

}  // namespace plyscale::learning
