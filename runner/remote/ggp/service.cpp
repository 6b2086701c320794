#include "runner/remote/ggp/service.hpp"

#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/gdl/limits.hpp"
#include "runner/http/server.hpp"
#include "runner/remote/ggp/agent.hpp"
#include "runner/store/model_file.hpp"

namespace plyscale::ggp {
namespace {

constexpr int most_connections = 64;
constexpr http::Limits request_limits{
    .body_bytes = gdl::most_kif_bytes, .bytes = 4 * gdl::most_kif_bytes, .seconds = 30};

http::Response response(int status, const std::string& text) {
  return {status, text, {{"Content-Type", "text/acl"}}};
}

/// Granting a browser's OPTIONS would let any web page that the user opens talk to the player.
http::Response refusal_of_method(const std::string& method) {
  return {
      405,
      fmt::format("this is a General Game Playing player, which takes only POST, not {}; post a "
                  "message such as (INFO){}",
                  in_quotes(method),
                  method == "OPTIONS" ? " from a program, since web pages are not let in" : ""),
      {{"Allow", "POST"}, {"Content-Type", "text/plain"}}};
}

http::Response respond(Service& service, const http::Request& request) {
  if (request.delivery == http::Delivery::too_large)
    return response(413, fmt::format("a message may have {} MiB", gdl::most_kif_bytes >> 20));
  if (request.delivery != http::Delivery::whole)
    return response(400, "the message is not HTTP, or did not arrive whole and in time");
  if (request.method != "POST") return refusal_of_method(request.method);
  try {
    return response(200, service.answer(Message::parse(request.body), request.arrival));
  } catch (const BadInput& error) {
    return response(400, error.what());
  } catch (const std::exception& error) {
    return response(500, error.what());
  }
}

}  // namespace

Service::Service(const Catalog& catalog, Spec agent, Notices notices)
    : catalog_(catalog),
      agent_(std::move(agent)),
      notices_(std::move(notices)),
      rules_cache_(catalog, agent_) {
  if (agent_.mind() == Mind::human || address_of(agent_)) {
    throw BadInput(
        "{} cannot be served; name an agent that finds its own moves, such as uct(ms=1000)",
        agent_.name());
  }
}

std::string Service::answer(const Message& message, Clock::time_point arrival) {
  using enum Message::Kind;
  if (message.kind == preview) return "ready";
  if (message.kind == start) return this->start(message, arrival);
  if (message.kind == info) {
    const std::scoped_lock lock(mutex_);
    return fmt::format("((name plyscale) (status {}))", is_busy(arrival) ? "busy" : "available");
  }
  const std::shared_ptr<ServedMatch> match = find(message.match, arrival);
  if (!match) return "busy";
  if (message.kind == play) return match->play(message.ply, arrival);
  end(match);
  return message.kind == stop ? "done" : "aborted";
}

std::string Service::start(const Message& message, Clock::time_point arrival) {
  const auto match =
      std::make_shared<ServedMatch>(catalog_, agent_, rules_cache_, learner_, notices_, message);
  std::shared_ptr<ServedMatch> replaced;
  {
    const std::scoped_lock lock(mutex_);
    // A manager may begin its own match again.
    if (is_busy(arrival) && match_->name() != message.match) return "busy";
    replaced = std::exchange(match_, match);
    last_heard_ = arrival;
  }
  if (replaced) {
    notices_.note(fmt::format("match {} was abandoned", in_quotes(replaced->name())));
    replaced->stop();
  }
  try {
    match->prepare(arrival);
    return "ready";
  } catch (const std::exception& error) {
    // The protocol has no other word for it.
    notices_.note(fmt::format("declined match {}: {}", in_quotes(message.match), error.what()));
    end(match);
    return "busy";
  }
}

/// A match that seems abandoned goes on until another is wanted, since its manager may only be
/// waiting for a slow opponent.
bool Service::is_busy(Clock::time_point now) const {
  return match_ && now - last_heard_ < match_->longest_silence();
}

std::shared_ptr<ServedMatch> Service::find(const std::string& name, Clock::time_point arrival) {
  const std::scoped_lock lock(mutex_);
  if (!match_ || lower_case(match_->name()) != lower_case(name)) return nullptr;
  last_heard_ = arrival;
  return match_;
}

void Service::end(const std::shared_ptr<ServedMatch>& match) {
  match->stop();
  const std::scoped_lock lock(mutex_);
  if (match_ == match) match_.reset();
}

void serve_player(const ServerOptions& options, const Catalog& catalog, const Notices& notices,
                  const std::function<void(const std::string&)>& meanwhile) {
  Service service(catalog, with_model_loaded(catalog.agent(options.agent), catalog), notices);
  if (options.bind.empty()) throw BadInput("--bind needs an address, such as 0.0.0.0 for all");
  const http::Server server(options.bind, options.port, most_connections, request_limits,
                            [&](const http::Request& request) {
                              http::Response reply = respond(service, request);
                              if (reply.status != 200 && !reply.body.empty())
                                notices.note("refused a request: " + reply.body);
                              return reply;
                            });
  meanwhile(Address{options.bind, server.port()}.url());
}

}  // namespace plyscale::ggp
