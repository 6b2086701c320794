#include <memory>

#include "runner/cli/command.hpp"
#include "runner/exit_code.hpp"
#include "runner/web/serve.hpp"

namespace plyscale {

std::vector<Command> page_commands() {
  const auto o = std::make_shared<ServeOptions>();
  return {{"serve",
           "Watch, play and replay matches in a browser",
           {path("FILE", "", o->file, "results to show, even of a running job (default: OUT)"),
            path("-o,--output", "OUT", o->output, "the results file that matches can be saved to"),
            list("--sheet", "PATH", o->sheets, "offer this GDL rule sheet; may be repeated"),
            number("--port", o->port, 0, 65'535, "(default: any free one)"),
            text("--bind", "ADDRESS", o->bind, "the IP address to listen on (default: 127.0.0.1)"),
            number("--seconds", o->move_seconds, Decimal(1) / 1000, 3600,
                   "the longest that an agent may take for a move (default: 10)")},
           [o](const Context& context) {
             serve_page(*o, context.catalog);
             return exit_done;
           }}};
}

}  // namespace plyscale
