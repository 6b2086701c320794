#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/gdl/ground/network.hpp"

namespace plyscale::gdl::ground {

inline std::string_view without_last_argument(std::string_view fact) {
  return fact.substr(0, fact.rfind(' '));
}

/// Facts that differ only in their last argument, such as the contents of a cell or the values of
/// a counter.
struct Siblings {
  Id first, count;

  /// The place of the first that holds, or else `count`.
  Id holder(const State& state) const {
    Id place = 0;
    while (place < count && !holds(state, first + place)) ++place;
    return place;
  }
};

/// All the facts, in groups of at most `most`.
inline std::vector<Siblings> siblings_in(const std::vector<std::string>& facts, std::size_t most) {
  std::vector<Siblings> all;
  for (Id fact = 0; fact < facts.size(); ++fact) {
    if (fact == 0 || all.back().count == most ||
        without_last_argument(facts[fact]) != without_last_argument(facts[fact - 1])) {
      all.push_back({fact, 0});
    }
    ++all.back().count;
  }
  return all;
}

}  // namespace plyscale::gdl::ground
