#pragma once

#include <optional>
#include <string>

namespace plyscale::web {

/// An IPv4 or IPv6 address. Never a name, which may stand for several sockets, and one of those
/// may be another user's.
struct Address {
  std::string text;  ///< In its shortest spelling.

  static std::optional<Address> parse(const std::string& text);

  bool is_loopback() const { return text.starts_with("127.") || text == "::1"; }
  bool is_any() const { return text == "0.0.0.0" || text == "::"; }
  std::string in_url() const {
    return text.find(':') == std::string::npos ? text : '[' + text + ']';
  }
};

}  // namespace plyscale::web
