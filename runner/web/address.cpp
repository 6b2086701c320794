#include "runner/web/address.hpp"

#include <array>

#include <arpa/inet.h>

namespace plyscale::web {

std::optional<Address> Address::parse(const std::string& text) {
  for (const int family : {AF_INET, AF_INET6}) {
    in6_addr bytes{};
    std::array<char, INET6_ADDRSTRLEN> shortest{};
    if (::inet_pton(family, text.c_str(), &bytes) == 1)
      return Address{::inet_ntop(family, &bytes, shortest.data(), shortest.size())};
  }
  return std::nullopt;
}

}  // namespace plyscale::web
