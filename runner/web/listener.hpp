#pragma once

#include <functional>
#include <memory>

#include "runner/web/guard.hpp"

namespace plyscale::web {

/// Serves HTTP on threads of its own for as long as it lives.
class Listener {
 public:
  /// Gets the requests that the guard lets through, with paths that start after the guard's root.
  using Answer = std::function<Reply(const Request&)>;

  /// Port 0 is any free one. Throws BadInput if it cannot have the port to itself.
  Listener(const Address& address, int port, const Guard& guard, Answer answer);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  int port() const { return port_; }
  bool has_failed() const;

 private:
  class Server;

  std::unique_ptr<Server> server_;
  int port_;
};

}  // namespace plyscale::web
