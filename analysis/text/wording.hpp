// Numbers and lists as a reader wants them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/math/estimate.hpp"
#include "analysis/tables.hpp"

namespace plyscale::analysis {

using NumberFormat = std::string (*)(double);

std::string grouped(std::uint64_t count);  ///< `12,345`
std::string elo_text(double elo);          ///< `+120`, `-3.4`
std::string percent(double share);         ///< `55.2%`
std::string duration(double seconds);      ///< `1.25 ms`
std::string rounded(double x);             ///< Three digits: `0.125`, `21.3`, `4.10M`.
std::string exact(double x);               ///< As a spec writes it: `0.2`, `65536`.

/// One unit for all the numbers of an axis or a column.
struct Unit {
  double factor = 1;
  std::string_view name;  ///< Empty for a plain number.

  /// `Time (ms)`
  std::string after(const std::string& title) const;
};

/// For numbers that `format` would write, of which `typical` is one.
Unit unit_for(NumberFormat format, double typical);

/// With no exponent and no suffix, and with so many significant digits at least: `0.00125`,
/// `4,096`.
std::string positional(double x, int digits);

/// `1 match`, `2,000 matches`
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

/// `a, b and c`, or `a, b, c and 4 more` for a list that is longer than `most`.
std::string listed(const std::vector<std::string>& items, std::size_t most = 3);

/// For a table: `+120 [+95, +146]`, with `-` for an absent value and `?` for an absent limit.
std::string bracketed(const Estimate& estimate, NumberFormat format);

/// For a sentence: `+120 Elo (+95 to +146)`, or `at least +480 Elo`.
std::string spelled(const Estimate& estimate, NumberFormat format, std::string_view unit = "");

std::vector<std::string> labels(const std::vector<Agent>& agents, const std::vector<int>& rows);

/// `a vs b`, or `a` for an agent that plays itself or alone.
std::string pairing_name(const std::vector<Agent>& agents, int a, int b);

}  // namespace plyscale::analysis
