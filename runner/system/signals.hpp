// Signals belong to the process, so this is the one place with global state.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

namespace plyscale {

/// From now on SIGINT, SIGTERM and SIGUSR1 only make `stop_signalled` true, however often they
/// come.
void catch_stop_signals();
bool stop_signalled();

/// From now on a crash names `rank`, and the match that the crashing thread was playing.
void explain_crashes(int rank);

/// While one lives, a crash on its thread is put down to `seating` at the current `index`.
class CrashNote {
 public:
  CrashNote(std::string seating, const std::atomic<std::uint64_t>& index);
  CrashNote(const CrashNote&) = delete;
  CrashNote& operator=(const CrashNote&) = delete;
  ~CrashNote();

  /// Writes to standard error, by means that are safe in a signal handler.
  void print() const;

 private:
  std::string seating_;
  const std::atomic<std::uint64_t>& index_;
};

}  // namespace plyscale
