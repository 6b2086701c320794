#include "analysis/text/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace plyscale::analysis {
namespace {

std::string three_digits(double x) {
  const double size = std::abs(x);
  if (size < 0.9995) return fmt::format("{:.3g}", x);
  return fmt::format("{:.{}f}", x, size < 9.995 ? 2 : size < 99.95 ? 1 : 0);
}

/// Divides by 1000 for each unit after the first, until three digits are enough.
std::string scaled(double x, const std::array<std::string_view, 4>& units) {
  std::size_t unit = 0;
  for (; std::abs(x) >= 999.5 && unit + 1 < units.size(); ++unit) x /= 1000;
  return three_digits(x).append(units[unit]);
}

}  // namespace

std::string grouped(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (auto place = std::ssize(text) - 3; place > 0; place -= 3) text.insert(place, 1, ',');
  return text;
}

std::string elo_text(double elo) {
  if (std::abs(elo) < 0.05) return "0";
  return fmt::format("{:+.{}f}", elo, std::abs(elo) < 9.95 ? 1 : 0);
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string duration(double seconds) { return scaled(seconds * 1e9, {" ns", " µs", " ms", " s"}); }

std::string rounded(double x) { return scaled(x, {"", "k", "M", "G"}); }

std::string exact(double x) { return fmt::format("{}", x); }

std::string Unit::after(const std::string& title) const {
  return name.empty() ? title : fmt::format("{} ({})", title, name);
}

Unit unit_for(NumberFormat format, double typical) {
  if (format == percent) return {100, "%"};
  if (format != duration) return {};
  return typical < 5e-5 ? Unit{1e6, "µs"} : typical < 0.5 ? Unit{1e3, "ms"} : Unit{1, "s"};
}

std::string positional(double x, int digits) {
  if (x == 0) return "0";
  const int decimals = digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(x))));
  if (std::abs(x) < 999.5 || std::abs(x) > 1e18 || decimals > 0)
    return fmt::format("{:.{}f}", x, std::max(decimals, 0));
  return (x < 0 ? "-" : "") + grouped(static_cast<std::uint64_t>(std::llround(std::abs(x))));
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", grouped(count), count == 1 ? one : many);
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
  const std::size_t shown = std::min(items.size(), most);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  if (shown < items.size()) text += fmt::format(" and {} more", grouped(items.size() - shown));
  return text;
}

std::string bracketed(const Estimate& estimate, NumberFormat format) {
  std::string value = estimate.value ? format(*estimate.value) : "-";
  if (estimate.low == estimate.high) return value;
  const auto limit = [format](std::optional<double> x) {
    std::string text = x ? format(*x) : "?";
    if (text.ends_with('%')) text.pop_back();
    return text;
  };
  return fmt::format("{} [{}, {}]", value, limit(estimate.low), limit(estimate.high));
}

std::string spelled(const Estimate& estimate, NumberFormat format, std::string_view unit) {
  if (estimate.bounded() && estimate.value) {
    return fmt::format("{}{} ({} to {})", format(*estimate.value), unit, format(*estimate.low),
                       format(*estimate.high));
  }
  if (estimate.low) return fmt::format("at least {}{}", format(*estimate.low), unit);
  if (estimate.high) return fmt::format("at most {}{}", format(*estimate.high), unit);
  if (estimate.value) return fmt::format("{}{} (no interval)", format(*estimate.value), unit);
  return "an unknown amount";
}

std::vector<std::string> labels(const std::vector<Agent>& agents, const std::vector<int>& rows) {
  std::vector<std::string> texts;
  texts.reserve(rows.size());
  for (const int row : rows) texts.push_back(agents[row].label);
  return texts;
}

std::string pairing_name(const std::vector<Agent>& agents, int a, int b) {
  return a == b ? agents[a].label : fmt::format("{} vs {}", agents[a].label, agents[b].label);
}

}  // namespace plyscale::analysis
