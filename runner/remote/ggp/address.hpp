#pragma once

#include <string>
#include <string_view>

namespace plyscale::ggp {

inline constexpr int usual_port = 9147;

/// Where a player listens.
struct Address {
  std::string host;  ///< In lower case; an IPv6 address has no brackets.
  int port = 80;
  std::string path = "/";

  /// Reads `[http://]host[:port][/path]`. Throws BadInput.
  static Address parse(std::string_view url);

  std::string url() const;

  /// Whether it means another machine on each host.
  bool is_loopback() const;

  /// Equal for all spellings of one player that can be told without a name server.
  std::string identity() const;
};

}  // namespace plyscale::ggp
