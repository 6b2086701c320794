#include "runner/cli/cli.hpp"

#include <algorithm>
#include <iostream>
#include <sstream>

#include <CLI/CLI.hpp>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/thread_stacks.hpp"
#include "runner/cli/command.hpp"
#include "runner/cli/console.hpp"
#include "runner/remote/programs.hpp"
#include "runner/remote/supervisor.hpp"
#include "runner/system/host.hpp"
#include "runner/system/signals.hpp"

namespace plyscale {
namespace {

void declare(CLI::App& parser, const Option& option) {
  if (option.count == Option::Count::flag) {
    parser.add_flag_callback(option.names, [&option] { option.take(""); }, option.help);
    return;
  }
  const auto take_all = [&option](const CLI::results_t& values) {
    for (const std::string& value : values) option.take(value);
    return true;
  };
  CLI::Option* const added = parser.add_option(option.names, take_all, option.help);
  added->type_name(option.value_name)->required(option.is_required);
  if (option.count == Option::Count::one) return;
  added->take_all();
  if (option.is_positional()) added->expected(1, -1)->allow_extra_args();
}

/// A flag that, like --version, prints something and needs no command.
void declare_document(CLI::App& app, const Synopsis& program, const char* name,
                      std::string (*write)(const Synopsis&), const char* help) {
  const auto print_and_end = [&program, write] {
    print(write(program));
    throw CLI::Success();
  };
  // Newer versions of the parser would first complain that there is no command.
  app.add_flag_callback(name, print_and_end, help)->trigger_on_parse();
}

void check_command_is_known(const std::vector<Command>& commands, const std::string& word) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.push_back(command.name);
  if (word.starts_with('-') || std::ranges::find(names, word) != names.end()) return;
  throw BadInput("there is no command {}; {}", in_quotes(word), suggestion(word, names));
}

std::vector<Command> commands_for(std::string_view first_word) {
  std::vector<Command> commands = python_commands();
  if (std::ranges::count(commands, first_word, &Command::name) > 0) return commands;
  commands.clear();
  for (const auto& group :
       {job_commands(), results_commands(), game_commands(), server_commands()}) {
    commands.insert(commands.end(), group.begin(), group.end());
  }
  return commands;
}

int parse_and_run(int argc, char** argv, const Catalog& catalog) {
  const std::vector<Command> commands = commands_for(argc < 2 ? "" : argv[1]);
  const Synopsis program{fs::path(argv[0]).filename(), commands, catalog};
  CLI::App app("Plays games between agents at scale, and tells who is stronger.", program.name);
  app.set_version_flag("--version",
                       fmt::format("plyscale {} ({})", program_version, program_commit));
  declare_document(app, program, "--man-page", manual_of, "Print the manual page, in roff");
  declare_document(app, program, "--bash-completion", completion_of, "Print a completion script");
  app.footer(fmt::format("Exit codes: {}", Synopsis::exit_codes));
  app.require_subcommand(1);
  for (const Command& command : commands) {
    CLI::App* const parser = app.add_subcommand(command.name, command.help);
    for (const Option& option : command.options) declare(*parser, option);
  }
  if (argc < 2) {
    std::cerr << app.help();
    return exit_bad_input;
  }

  const Context context{catalog, {argv, argv + argc}};
  const std::string& name = context.command_line[1];
  check_command_is_known(commands, name);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    print(text.str());
    return exit_done;
  } catch (const CLI::ParseError& error) {
    throw BadInput("{}; see `{} {}--help`", error.what(), program.name,
                   name.starts_with('-') ? "" : name + ' ');
  }
  return std::ranges::find(commands, app.get_subcommands().front()->get_name(), &Command::name)
      ->run(context);
}

}  // namespace

int run_command_line(int argc, char** argv, const Catalog& catalog) {
  serve_if_supervisor(argc, argv);
  reserve_standard_streams();
  survive_file_size_limit();
  reclaim_hangup();
  give_threads_large_stacks();
  return exit_code_of(
      [&] { return parse_and_run(argc, argv, with_programs_heard(console(), catalog)); });
}

}  // namespace plyscale
