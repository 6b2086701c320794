#include <memory>

#include "runner/cli/command.hpp"
#include "runner/remote/ggp/server.hpp"

namespace plyscale {

std::vector<Command> ggp_commands() {
  const auto o = std::make_shared<ggp::ServerOptions>();
  return {
      {"ggp-player",
       "Serve an agent to a General Game Playing manager",
       {text("AGENT", "", o->agent, "an agent's spec").required(),
        number("--port", o->port, 0, 65'535, "the port to listen on (9147); 0 takes a free one"),
        text("--bind", "ADDRESS", o->bind, "the address to listen on (127.0.0.1)")},
       [o](const Context& context) -> int { ggp::serve_player(*o, context.catalog); }}};
}

}  // namespace plyscale
