#pragma once

#include <functional>

namespace plyscale {

/// Long work calls this many times a second. It may throw Stopped.
using Pulse = std::function<void()>;

inline void no_pulse() {}

}  // namespace plyscale
