#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "runner/cluster/protocol.hpp"

namespace plyscale {

/// MPI, behind calls that never block. Only the thread that made it may use it.
class Network {
 public:
  enum class Senders : bool { any, rank_zero };

  struct Received {
    int from;
    Message message;
  };

  /// Starts MPI if this process is one of several that a launcher started, and throws BadInput if
  /// MPI does not join them. Otherwise it is rank 0 of 1, with no MPI.
  Network();

  /// Waits until all that was sent has left, and ends MPI.
  ~Network();

  int rank() const { return rank_; }
  int size() const { return size_; }

  void send(int to, const Message& message);
  /// `bytes` are from `pack`. They are kept until they have left, and several sends may share them.
  void send_packed(int to, std::shared_ptr<std::string> bytes);
  void send_to_others(const Message& message);

  /// The next message, if one has come. Those from one rank keep their order.
  std::optional<Received> receive(Senders senders = Senders::any);

  /// How long to sleep when nothing has come. A blocking receive would spin on a core instead.
  std::chrono::microseconds nap() const;

  /// Ends every rank.
  [[noreturn]] void abort(int exit_code);

 private:
  class Mpi;

  int rank_ = 0;
  int size_ = 1;
  std::unique_ptr<Mpi> mpi_;
};

}  // namespace plyscale
