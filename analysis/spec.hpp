// Questions about a spec's parameters.
#pragma once

#include <optional>
#include <string_view>

#include "analysis/tables.hpp"

namespace plyscale::analysis {

inline std::optional<double> number_of(const Spec& spec, std::string_view name) {
  for (const Parameter& parameter : spec.parameters) {
    if (parameter.name == name) return parameter.number;
  }
  return std::nullopt;
}

}  // namespace plyscale::analysis
