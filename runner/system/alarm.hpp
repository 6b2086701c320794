#pragma once

#include <stop_token>
#include <thread>

#include "runner/system/pause.hpp"

namespace plyscale {

/// Requests a stop after some time, or as soon as one is requested of `outer`.
class Alarm {
 public:
  explicit Alarm(double seconds, const std::stop_token& outer = {})
      : relay_(outer, Relay{source_}), thread_([this, seconds](const std::stop_token& cancelled) {
          pause_unless(cancelled, seconds);
          source_.request_stop();
        }) {}

  std::stop_token token() const { return source_.get_token(); }

 private:
  struct Relay {
    std::stop_source source;
    void operator()() const { source.request_stop(); }
  };

  std::stop_source source_;
  std::stop_callback<Relay> relay_;
  std::jthread thread_;
};

}  // namespace plyscale
