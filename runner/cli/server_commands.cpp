#include <chrono>
#include <cstdlib>
#include <memory>
#include <thread>

#include "runner/cli/command.hpp"
#include "runner/cli/console.hpp"
#include "runner/remote/ggp/service.hpp"
#include "runner/system/signals.hpp"
#include "runner/web/serve.hpp"

namespace plyscale {
namespace {

void announce_and_await_a_signal(const std::string& url) {
  catch_stop_signals();
  print(url + '\n');
  while (!stop_signalled()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

Command serve_command() {
  const auto o = std::make_shared<web::ServeOptions>();
  return {"serve",
          "Watch, play and replay matches in a browser",
          {text("FILE", "", o->file, "results to show, even of a running job (default: OUT)"),
           text("-o,--output", "OUT", o->output, "the results file that matches can be saved to"),
           list("--sheet", "PATH", o->sheets, "offer this GDL rule sheet; may be repeated"),
           list("--model", "FILE", o->models, "offer the models of this file; may be repeated"),
           number("--port", o->port, 0, 65'535, "(default: any free one)"),
           text("--bind", "ADDRESS", o->bind, "the IP address to listen on (default: 127.0.0.1)"),
           text("--token-file", "PATH", o->token_file,
                "keep the address's token here, for the next start"),
           number("--seconds", o->move_seconds, Decimal(1) / 1000, 3600,
                  "the longest that an agent may take for a move (default: 10)")},
          [o](const Context& context) {
            web::serve_page(*o, context.catalog, console(), announce_and_await_a_signal);
            return exit_done;
          }};
}

Command ggp_player_command() {
  const auto o = std::make_shared<ggp::ServerOptions>();
  return {"ggp-player",
          "Serve an agent to a General Game Playing manager",
          {text("AGENT", "", o->agent, "an agent's spec").required(),
           number("--port", o->port, 0, 65'535, "the port to listen on (9147); 0 takes a free one"),
           text("--bind", "ADDRESS", o->bind, "the address to listen on (127.0.0.1)")},
          [o](const Context& context) {
            ggp::serve_player(*o, context.catalog, console(), [](const std::string& url) {
              announce_and_await_a_signal(url);
              // There is nothing to save, and neither a slow client nor a large sheet may hold up
              // the exit.
              std::_Exit(exit_done);
            });
            return exit_done;
          }};
}

}  // namespace

std::vector<Command> server_commands() { return {serve_command(), ggp_player_command()}; }

}  // namespace plyscale
