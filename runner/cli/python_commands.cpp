// What the Python package asks of the program besides the commands that users run. The package
// carries its own copy of the program, so these may change from one release to the next.
#include <memory>

#include <nlohmann/json.hpp>

#include "runner/cli/command.hpp"
#include "runner/cli/console.hpp"
#include "runner/job/job.hpp"
#include "runner/query/export.hpp"
#include "runner/store/model_file.hpp"
#include "runner/store/stored_spec.hpp"
#include "runner/view/column_encoder.hpp"

namespace plyscale {
namespace {

Command frame_command() {
  struct Options : ExportOptions {
    fs::path file;
    bool per_move = false;
  };
  const auto o = std::make_shared<Options>();
  o->encoder = column_encoder;
  return {"_frame",
          "An export by columns",
          {file_argument(o->file), list("--only", "", o->only, ""),
           list("--column", "", o->columns, ""), flag("--per-move", o->per_move, ""),
           flag("--accuracy", o->accuracy, ""), flag("--no-moves", o->without_moves, "")},
          [o](const Context& context) {
            const Results stored = open_results(o->file, console());
            Output out("-");
            const TextSink sink = [&](std::string_view bytes) { out.write(bytes); };
            o->per_move ? export_moves(stored, *o, context.catalog, sink, console())
                        : export_matches(stored, *o, sink, console());
            out.close();
            return exit_done;
          }};
}

/// By spec: its name, its parameters, and the keys of those that the spec writes.
std::string agents_as_json(const Tables& tables) {
  auto agents = nlohmann::json::object();
  for (const AgentRow& row : tables.agents) {
    const analysis::Spec spec = stored_spec(row.spec, row.parameters);
    auto written = nlohmann::json::array();
    for (const analysis::Parameter& parameter : spec.parameters) {
      if (parameter.is_written) written.push_back(parameter.name);
    }
    agents[row.spec] = {{"name", spec.name},
                        {"parameters", nlohmann::json::parse(row.parameters)},
                        {"written", written}};
  }
  return agents.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// The spec, the title and the text of each.
std::string sheets_as_json(const Tables& tables) {
  auto sheets = nlohmann::json::array();
  for (const GameRow& row : tables.games) {
    if (!row.rules.empty()) sheets.push_back({row.spec, row.title, row.rules});
  }
  return sheets.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Prints what `answer` makes of a path, and of any word after it.
Command question(const char* name, const char* help,
                 std::string (*answer)(const fs::path&, const std::string&, const Catalog&)) {
  const auto o = std::make_shared<std::pair<fs::path, std::string>>();
  return {name,
          help,
          {file_argument(o->first), text("WORD", "", o->second, "")},
          [o, answer](const Context& context) {
            print(answer(o->first, o->second, context.catalog));
            return exit_done;
          }};
}

}  // namespace

std::vector<Command> python_commands() {
  return {frame_command(),
          question("_agents", "The agents of a results file",
                   [](const fs::path& file, const std::string&, const Catalog&) {
                     return agents_as_json(open_results(file, {}).tables());
                   }),
          question("_sheets", "The rule sheets of a results file",
                   [](const fs::path& file, const std::string&, const Catalog&) {
                     return sheets_as_json(open_results(file, {}).tables());
                   }),
          question("_model", "A model of a file, packed",
                   [](const fs::path& file, const std::string& hash, const Catalog&) {
                     return read_model_file(file, hash)->packed();
                   }),
          question("_output", "The usual results file of a job",
                   [](const fs::path& job, const std::string&, const Catalog& catalog) {
                     return read_job(job, catalog).results_file({}).string();
                   })};
}

}  // namespace plyscale
