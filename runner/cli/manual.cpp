#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/agents/features.hpp"
#include "engine/base/text.hpp"
#include "runner/cli/command.hpp"
#include "runner/system/host.hpp"

namespace plyscale {
namespace {

constexpr std::string_view manual_page = R"roff(.TH "{name}" 1 "" "plyscale {version}"
.nh
.ad l
.SH NAME
{name} \- experiment cluster for game-playing agents
.SH SYNOPSIS
.B {name}
.I COMMAND
.RI [ ARGUMENT ]...
.br
.B {name}
.RI [ COMMAND ]
.B \-\-help
.br
.B {name}
.BR \-\-version " | " \-\-man\-page " | " \-\-bash\-completion
.SH DESCRIPTION
A job file names games and agents.
.B run
or
.B submit
plays their matches into one HDF5 file, and
.B report
tells which agent is stronger, by how much, and what more depth or time buys.
Running a job again plays only what the file lacks.
Results go to standard output; progress and warnings go to standard error.
.PP
A game or an agent is named by a spec:
.I name
or
.IR name ( key = value ,...).
In a job any value may be a sweep, such as 1..8, 2..12+2, 64..65536*4 or [none,lines].
.SH COMMANDS
{commands}.SH GAMES
{games}.SH AGENTS
An agent that has budgets takes exactly one.
{agents}.SH EVALUATIONS
An agent's
.B eval
is a spec inside its spec, and may have sweeps too:
.IR alphabeta(depth=4,eval=features(centre=0..8+2)) .
Each game's terms are listed under GAMES.
{evaluations}.SH EXIT STATUS
{exit_codes}
.SH EXAMPLES
With this in
.IR depth.toml :
.PP
.RS
.EX
games = ["connect4"]
agents = ["random", "alphabeta(depth=1..8)"]
matches = 200
opening_plies = 4
.EE
.RE
.PP
play it on two ranks, and write a report with figures:
.PP
.RS
.EX
{name} run depth.toml \-\-ranks 2
{name} report depth.h5 \-o depth.html
.EE
.RE
.SH FILES
Under the prefix that plyscale is installed in:
.TP
.I share/doc/plyscale/
The whole manual, from README.md on.
.TP
.I share/plyscale/
Example jobs, and a project that adds a game and an agent.
.SH SEE ALSO
.BR mpirun (1),
.BR sbatch (1),
.BR h5dump (1)
)roff";

/// Text that roff prints as it is, even at the start of a line.
std::string for_roff(std::string_view text) {
  static const std::map<char, std::string> escapes{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                                   {'"', "\\(dq"}, {'`', "\\(ga"}, {'\n', " "}};
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) escaped += escapes.contains(c) ? escapes.at(c) : std::string(1, c);
  return escaped;
}

std::string roff_item(std::string_view bold, std::string_view italic, std::string_view body) {
  return fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n\\&{}\n", for_roff(bold),
                     bold.empty() || italic.empty() ? "" : " ", for_roff(italic), for_roff(body));
}

/// `merge [OPTION]... FILE... -o OUT`
std::string synopsis_of(const Command& command) {
  std::string text;
  bool has_more = false;
  for (const Option& option : command.options) {
    if (option.is_positional()) {
      text += option.is_required ? ' ' + option.names : " [" + option.names + ']';
      if (option.count == Option::Count::many) text += "...";
    } else if (option.is_required) {
      text += fmt::format(" {} {}", split(option.names, ',').front(), option.value_name);
    } else {
      has_more = true;
    }
  }
  return command.name + (has_more ? " [OPTION]..." : "") + text;
}

std::string manual_section(const Command& command) {
  std::string text =
      fmt::format(".SS \"{}\"\n{}.\n", for_roff(synopsis_of(command)), for_roff(command.help));
  for (const Option& option : command.options) {
    const std::string names = fmt::format("{}", fmt::join(split(option.names, ','), ", "));
    text += roff_item(option.is_positional() ? "" : names, option.placeholder(), option.help);
  }
  return text;
}

std::string manual_entry(const Declaration& declaration, const std::vector<Parameter>& terms = {}) {
  std::string text = roff_item(declaration.name, "", declaration.summary);
  std::vector<Parameter> parameters = declaration.parameters;
  if (declaration.other_keys) parameters.push_back(*declaration.other_keys);
  if (parameters.empty() && terms.empty()) return text;
  text += ".RS\n";
  for (const Parameter& parameter : parameters) {
    std::string help = parameter.help;
    if (!parameter.default_value.empty()) help += " (default: " + parameter.default_value + ')';
    if (parameter.need == Parameter::Need::budget) help += " (budget)";
    if (parameter.need == Parameter::Need::required) help += " (required)";
    // A long list of choices needs places where it can break.
    text += roff_item(parameter.name,
                      fmt::to_string(fmt::join(split(parameter.domain(), '|'), " | ")), help);
  }
  for (const Parameter& term : terms) {
    text += roff_item(fmt::format("eval=features({}={})", term.name, term.default_value), "",
                      term.help);
  }
  return text + ".RE\n";
}

}  // namespace

std::string manual_of(const Synopsis& program) {
  std::string commands;
  std::string games;
  std::string agents;
  std::string evals;
  for (const Command& command : program.commands) commands += manual_section(command);
  for (const GameKind& kind : program.catalog.games())
    games += manual_entry(kind.declaration, evaluations::term_parameters(program.catalog, kind));
  for (const AgentKind& kind : program.catalog.agents()) agents += manual_entry(kind.declaration);
  for (const Declaration& kind : program.catalog.evaluation_kinds()) evals += manual_entry(kind);
  return fmt::format(manual_page, fmt::arg("name", for_roff(program.name)),
                     fmt::arg("version", program_version), fmt::arg("commands", commands),
                     fmt::arg("games", games), fmt::arg("agents", agents),
                     fmt::arg("evaluations", evals), fmt::arg("exit_codes", Synopsis::exit_codes));
}

}  // namespace plyscale
