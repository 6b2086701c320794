#include "runner/web/listener.hpp"

#include <chrono>
#include <cstring>
#include <future>
#include <utility>

#include "engine/error.hpp"
#include "runner/web/connection.hpp"

namespace plyscale::web {
namespace {

Request request_of(const httplib::Request& raw) {
  return {raw.method,
          raw.path,
          raw.get_header_value_count("Host") == 1 ? raw.get_header_value("Host") : "",
          raw.get_header_value("Content-Type"),
          {raw.params.begin(), raw.params.end()},
          raw.body};
}

void send_reply(const Reply& reply, httplib::Response& response) {
  response.status = static_cast<int>(reply.code);
  response.set_header("Content-Security-Policy", std::string(reply.policy));
  if (!reply.location.empty()) response.set_header("Location", reply.location);
  response.set_content(reply.body, std::string(reply.type));
}

/// Ranges and packed bodies let a small request make much work, and packing a reply takes longer
/// than sending it.
void make_plain(httplib::Request& request) {
  request.ranges.clear();
  request.headers.erase("Accept-Encoding");
  request.headers.erase("Content-Encoding");
}

/// The library's default is SO_REUSEPORT, which would share the port with a second listener.
void reuse_address_only(socket_t socket) {
  const int yes = 1;
  ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

}  // namespace

class Listener::Server : public httplib::Server {
 public:
  Server(const Guard& guard, Answer answer) {
    new_task_queue = [] { return new httplib::ThreadPool(limits::connections); };
    set_socket_options(reuse_address_only);
    set_tcp_nodelay(true);
    set_payload_max_length(limits::body_bytes);
    set_default_headers({{"Cache-Control", "no-store"},
                         {"Cross-Origin-Opener-Policy", "same-origin"},
                         {"Cross-Origin-Resource-Policy", "same-origin"},
                         {"Referrer-Policy", "no-referrer"},
                         {"X-Content-Type-Options", "nosniff"}});
    set_pre_routing_handler([&guard](const httplib::Request& raw, httplib::Response& response) {
      const std::optional<Reply> refusal = guard.turn_away(request_of(raw));
      if (refusal) send_reply(*refusal, response);
      return refusal ? HandlerResponse::Handled : HandlerResponse::Unhandled;
    });
    const Handler route = [&guard, answer = std::move(answer)](const httplib::Request& raw,
                                                               httplib::Response& response) {
      Request request = request_of(raw);
      request.path.erase(0, guard.root().size());
      send_reply(answer(request), response);
    };
    // The library's matcher recurses once for each character.
    const std::string any_path = ".{0,200}";
    Get(any_path, route);
    Post(any_path, route);
  }

  int open(const Address& address, int port) {
    const int taken =
        port == 0 ? bind_to_any_port(address.text) : (bind_to_port(address.text, port) ? port : -1);
    if (taken < 0) {
      throw BadInput("cannot listen on {} port {}: {}; choose another with --port or --bind",
                     address.text, port, std::strerror(errno));
    }
    // The library's backlog is shorter than a browser's first burst.
    ::listen(svr_sock_, SOMAXCONN);
    accepting_ = std::async(std::launch::async, [this] { listen_after_bind(); });
    return taken;
  }

  void close() {
    stopping_.request_stop();
    // `stop` does nothing before the thread has begun to accept.
    while (!is_running() && !has_ended(std::chrono::milliseconds(1))) continue;
    stop();
    accepting_.wait();
  }

  bool has_ended(std::chrono::milliseconds patience = {}) const {
    return accepting_.wait_for(patience) == std::future_status::ready;
  }

 private:
  bool process_and_close_socket(socket_t socket) override {
    Connection connection(socket, stopping_.get_token());
    return process_once(*this, connection);
  }

  /// Later versions of the library take both ends' addresses too.
  static bool process_once(auto& self, Connection& connection) {
    bool closed = false;
    if constexpr (requires { self.process_request(connection, true, closed, make_plain); }) {
      return self.process_request(connection, true, closed, make_plain);
    } else {
      return self.process_request(connection, "", 0, "", 0, true, closed, make_plain);
    }
  }

  std::stop_source stopping_;
  std::future<void> accepting_;
};

Listener::Listener(const Address& address, int port, const Guard& guard, Answer answer)
    : server_(std::make_unique<Server>(guard, std::move(answer))),
      port_(server_->open(address, port)) {}

Listener::~Listener() { server_->close(); }

bool Listener::has_failed() const { return server_->has_ended(); }

}  // namespace plyscale::web
