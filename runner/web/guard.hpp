#pragma once

#include <optional>
#include <string>

#include "runner/web/address.hpp"
#include "runner/web/http.hpp"

namespace plyscale::web {

/// Keeps out the machine's other users, and the other sites in the user's browser.
///
/// The token is the first part of every path, so relative links carry it. A cookie would not do:
/// browsers send those to every port of a host, and so to other users' servers.
class Guard {
 public:
  /// Draws a new token.
  explicit Guard(Address bound);

  /// `/TOKEN/`.
  const std::string& root() const { return root_; }

  /// Nothing for a request that may go on. It looks at no body.
  std::optional<Reply> turn_away(const Request& request) const;

 private:
  bool knows_host(const std::string& header) const;

  Address bound_;
  std::string root_;
};

}  // namespace plyscale::web
