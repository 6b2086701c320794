#pragma once

#include <stop_token>
#include <string>

#include "engine/player.hpp"
#include "runner/remote/ggp/address.hpp"
#include "runner/remote/ggp/message.hpp"

namespace plyscale::ggp {

/// Nothing listens at the player's address.
struct Absent : Fault {
  Absent() : Fault(End::crash, Penalty::random_move, "it takes no connection") {}
};

/// Sends a message, and gives the player's answer. Throws a Fault with the random-move penalty
/// unless a whole answer comes within `seconds`, and Stopped if `stop` is requested first.
std::string ask(const Address& player, const Message& message, double seconds,
                const std::stop_token& stop = {});

}  // namespace plyscale::ggp
