// How a command declares its arguments, without compiling the parser into every file.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/text.hpp"
#include "engine/core/catalog.hpp"
#include "runner/system/files.hpp"

namespace plyscale {

struct Option {
  enum class Count { flag, one, many };

  /// `-o,--output`; a name without a dash is a positional argument.
  std::string names;
  /// Completion goes by this word: see `offer_for`.
  std::string value_name;
  std::string help;
  /// Takes each value that is given. Throws BadInput.
  std::function<void(const std::string&)> take;
  Count count = Count::one;
  bool is_required = false;

  bool is_positional() const { return !names.starts_with('-'); }
  /// What the help calls its value.
  const std::string& placeholder() const { return is_positional() ? names : value_name; }

  Option required() && {
    is_required = true;
    return std::move(*this);
  }
};

inline Option flag(std::string names, bool& target, std::string help) {
  return {std::move(names), "", std::move(help), [&target](const std::string&) { target = true; },
          Option::Count::flag};
}

/// `target` is a string or a path.
template <class Text>
Option text(std::string names, std::string value_name, Text& target, std::string help) {
  return {std::move(names), std::move(value_name), std::move(help),
          [&target](const std::string& value) { target = value; }};
}

inline Option choice(std::string names, std::string& target, std::vector<std::string> choices,
                     std::string help) {
  const Parameter parameter = Parameter::choice(names, std::move(choices), "");
  return {std::move(names), parameter.domain(), std::move(help),
          [&target, parameter](const std::string& value) { target = parameter.normalise(value); }};
}

template <class Text>
Option list(std::string names, std::string value_name, std::vector<Text>& target,
            std::string help) {
  return {std::move(names), std::move(value_name), std::move(help),
          [&target](const std::string& value) { target.emplace_back(value); }, Option::Count::many};
}

/// Each value is a list with commas.
inline Option comma_list(std::string names, std::string value_name,
                         std::vector<std::string>& target, std::string help) {
  const auto take = [&target](const std::string& value) {
    for (const std::string_view item : split(value, ',')) target.emplace_back(trimmed(item));
  };
  return {std::move(names), std::move(value_name), std::move(help), take, Option::Count::many};
}

/// Takes numbers as a spec does, `1e6` included.
template <class Number>
Option number(std::string names, Number& target, Decimal low, Decimal high, std::string help) {
  const auto declare = std::is_integral_v<Number> ? Parameter::integer : Parameter::real;
  const Parameter parameter = declare(names, low, high, "");
  return {std::move(names), "N", std::move(help), [&target, parameter](const std::string& value) {
            const Decimal given = Decimal::parse(parameter.normalise(value)).value();
            target = std::is_integral_v<Number> ? static_cast<Number>(given.whole())
                                                : static_cast<Number>(given.real());
          }};
}

inline Option game_argument(std::string& game) {
  return text("GAME", "", game, "a game's spec").required();
}

inline Option seed_option(std::uint64_t& seed) {
  return number("--seed", seed, 0, INT64_MAX, "(default: 0)");
}

inline Option file_argument(fs::path& file) {
  return text("FILE", "", file, "the results file").required();
}

inline Option mix_hardware_flag(bool& target) {
  return flag("--mix-hardware", target, "let a timed pairing have matches from several CPU models");
}

/// What a command may need besides its options.
struct Context {
  const Catalog& catalog;
  std::vector<std::string> command_line;
};

struct Command {
  std::string name;
  std::string help;
  std::vector<Option> options;
  /// Keeps alive what the options write to. Returns the exit code.
  std::function<int(const Context&)> run;
};

/// The whole command line, from which come the help, the manual page and the completion.
struct Synopsis {
  static constexpr const char* exit_codes =
      "0 done, 1 failed, 2 bad input, 75 stopped early and resumable.";

  std::string name;  ///< As it was started, since users link programs of their own.
  const std::vector<Command>& commands;
  const Catalog& catalog;
};

/// The manual page, in roff.
std::string manual_of(const Synopsis& program);

/// A bash script that completes commands, options, files, and the names of games and agents.
std::string completion_of(const Synopsis& program);

/// Those that play jobs, those that read results, those that need neither, and the servers.
std::vector<Command> job_commands();
std::vector<Command> results_commands();
std::vector<Command> game_commands();
std::vector<Command> server_commands();

/// Those for the Python package, whose names begin with `_`. No help lists them.
std::vector<Command> python_commands();

/// Those among them that have a file of their own.
Command play_command();
Command replay_command();
Command solve_command();

}  // namespace plyscale
