#pragma once

#include <algorithm>

#include <pthread.h>

namespace plyscale {

/// Gives each new thread at least 8 MiB. Under `ulimit -s unlimited`, as many sites have it, it
/// would get 2.
inline void give_threads_large_stacks() {
  pthread_attr_t attributes;
  std::size_t bytes = 0;
  ::pthread_getattr_default_np(&attributes);
  ::pthread_attr_getstacksize(&attributes, &bytes);
  ::pthread_attr_setstacksize(&attributes, std::max<std::size_t>(bytes, 8 << 20));
  ::pthread_setattr_default_np(&attributes);
  ::pthread_attr_destroy(&attributes);
}

}  // namespace plyscale
