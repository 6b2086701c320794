#include "analysis/scaling/sweeps.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "analysis/spec.hpp"

namespace plyscale::analysis {
namespace {

/// What the spec writes in brackets. `prefix` chooses an inner spec.
std::string arguments_of(const Spec& spec, const std::string& prefix = "") {
  std::string text;
  for (const Parameter& parameter : spec.parameters) {
    if (!parameter.name.starts_with(prefix)) continue;
    const std::string key = parameter.name.substr(prefix.size());
    if (key.find('.') != std::string::npos) continue;
    const std::string inner = arguments_of(spec, parameter.name + '.');
    if (!parameter.is_written && inner.empty()) continue;
    text += fmt::format("{}{}={}{}", text.empty() ? '(' : ',', key, parameter.text, inner);
  }
  return text.empty() ? text : text + ')';
}

/// The longest step between neighbours, as a multiple of the shortest.
double unevenness(const Sweep& sweep, Scale scale) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < sweep.values.size(); ++i) {
    steps.push_back(position_on(scale, sweep.values[i].x) -
                    position_on(scale, sweep.values[i - 1].x));
  }
  return std::ranges::max(steps) / std::ranges::min(steps);
}

/// A parameter of unknown meaning gets the scale on which its values are spread more evenly.
Scale scale_of(const Sweep& sweep) {
  const double least = sweep.values.front().x;
  if (least <= 0 || counts_plies(sweep.parameter)) return Scale::linear;
  if (is_budget(sweep.parameter) || sweep.parameter == "threads") return Scale::doubling;
  const bool geometric = sweep.values.back().x >= 4 * least &&
                         unevenness(sweep, Scale::doubling) < unevenness(sweep, Scale::linear);
  return geometric ? Scale::doubling : Scale::linear;
}

}  // namespace

std::string pattern_of(Spec spec, const std::vector<std::string>& starred,
                       const std::string& left_out) {
  for (Parameter& parameter : spec.parameters) {
    if (std::ranges::count(starred, parameter.name) > 0) parameter = {parameter.name, "*"};
    if (parameter.name == left_out) parameter.is_written = false;
  }
  return spec.name + arguments_of(spec);
}

bool counts_plies(const std::string& parameter) {
  return parameter == "depth" || parameter == "turns";
}

bool is_budget(const std::string& parameter) {
  return counts_plies(parameter) || parameter == "nodes" || parameter == "ms" ||
         parameter == "simulations" || parameter == "generations" || parameter == "clock" ||
         parameter == games_key;
}

std::vector<Sweep> find_sweeps(const std::vector<SweepCandidate>& candidates) {
  std::vector<Sweep> sweeps;
  std::map<std::string, std::size_t> rows;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const Spec& spec = *candidates[i].spec;
    for (const Parameter& parameter : spec.parameters) {
      if (!parameter.number || !std::isfinite(*parameter.number)) continue;
      // Defaults do not count, since an older file lacks those of parameters that came later.
      const std::string name = pattern_of(spec, {parameter.name});
      const auto [row, is_new] = rows.try_emplace(name + candidates[i].context, sweeps.size());
      if (is_new) sweeps.push_back({name, parameter.name});
      std::vector<Sweep::Value>& values = sweeps[row->second].values;
      const auto place = std::ranges::lower_bound(values, *parameter.number, {}, &Sweep::Value::x);
      if (place == values.end() || place->x != *parameter.number) {
        values.insert(place, {*parameter.number, i});
      }
    }
  }
  std::erase_if(sweeps, [](const Sweep& sweep) { return sweep.values.size() < 2; });
  for (Sweep& sweep : sweeps) sweep.scale = scale_of(sweep);
  return sweeps;
}

}  // namespace plyscale::analysis
