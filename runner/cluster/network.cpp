#include "runner/cluster/network.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <list>
#include <string>
#include <thread>

#include <mpi.h>

#include "engine/base/error.hpp"
#include "runner/cluster/launch.hpp"

namespace plyscale {

using namespace std::chrono_literals;

/// Errors are fatal, which is MPI's default, so no call's result needs checking.
class Network::Mpi {
 public:
  Mpi() {
    int provided = 0;
    // MPICH takes SIGUSR1 for news of a dead rank, but here it asks the run to stop.
    struct sigaction own_action{};
    ::sigaction(SIGUSR1, nullptr, &own_action);
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    ::sigaction(SIGUSR1, &own_action, nullptr);
    if (provided < MPI_THREAD_FUNNELED) throw Failure("this MPI library was built without threads");
  }
  Mpi(const Mpi&) = delete;
  Mpi& operator=(const Mpi&) = delete;

  ~Mpi() {  // NOLINT(bugprone-exception-escape): a garbled message must end the rank in any case.
    while (is_busy()) {
      receive(MPI_ANY_SOURCE);
      std::this_thread::sleep_for(100us);
    }
    MPI_Finalize();
  }

  bool is_busy() const { return !sending_.empty() || !receiving_.empty(); }

  void send(int to, std::shared_ptr<std::string> bytes) {
    Transfer& transfer = sending_.emplace_back(Transfer{to, std::move(bytes)});
    MPI_Isend(transfer.bytes->data(), static_cast<int>(transfer.bytes->size()), MPI_BYTE, to, 0,
              MPI_COMM_WORLD, &transfer.request);
    if (is_done(transfer)) sending_.pop_back();
  }

  std::optional<Received> receive(int source) {
    while (!sending_.empty() && is_done(sending_.front())) sending_.pop_front();
    start_receiving(source);
    for (auto next = receiving_.begin(); next != receiving_.end(); ++next) {
      const auto is_same_rank = [&](const Transfer& earlier) { return earlier.rank == next->rank; };
      if (std::any_of(receiving_.begin(), next, is_same_rank) || !is_done(*next)) continue;
      const Transfer transfer = std::move(*next);
      receiving_.erase(next);
      return Received{transfer.rank, unpack(*transfer.bytes)};
    }
    return std::nullopt;
  }

 private:
  struct Transfer {
    int rank;
    std::shared_ptr<std::string> bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  static bool is_done(Transfer& transfer) {
    int done = 0;
    MPI_Test(&transfer.request, &done, MPI_STATUS_IGNORE);
    return done != 0;
  }

  /// Takes in a few messages at a time, which bounds memory, and without waiting for their ends,
  /// which a dead sender would never deliver.
  void start_receiving(int source) {
    constexpr std::size_t most_at_once = 8;
    // A probe that finds nothing lets MPI make progress, so the next may find something.
    constexpr int probes = 4;
    for (int probe = 0; probe < probes && receiving_.size() < most_at_once; ++probe) {
      int found = 0;
      MPI_Message message = MPI_MESSAGE_NULL;
      MPI_Status status;
      MPI_Improbe(source, 0, MPI_COMM_WORLD, &found, &message, &status);
      if (found == 0) continue;
      int size = 0;
      MPI_Get_count(&status, MPI_BYTE, &size);
      Transfer& transfer = receiving_.emplace_back(
          Transfer{status.MPI_SOURCE, std::make_shared<std::string>(size, '\0')});
      MPI_Imrecv(transfer.bytes->data(), size, MPI_BYTE, &message, &transfer.request);
      return;
    }
  }

  std::list<Transfer> sending_;
  std::list<Transfer> receiving_;
};

Network::Network() {
  const Launch launch = Launch::of_this_process();
  if (!launch.needs_mpi()) return;
  if (launch.by == Launch::By::srun_without_mpi) throw BadInput("{}", launch.why_apart());
  mpi_ = std::make_unique<Mpi>();
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  if (size_ == 1 && launch.processes > 1) throw BadInput("{}", launch.why_apart());
}

Network::~Network() = default;

void Network::send(int to, const Message& message) {
  mpi_->send(to, std::make_shared<std::string>(pack(message)));
}

void Network::send_packed(int to, std::shared_ptr<std::string> bytes) {
  mpi_->send(to, std::move(bytes));
}

void Network::send_to_others(const Message& message) {
  const auto bytes = std::make_shared<std::string>(pack(message));
  for (int to = 0; to < size_; ++to) {
    if (to != rank_) mpi_->send(to, bytes);
  }
}

std::optional<Network::Received> Network::receive(Senders senders) {
  return mpi_ ? mpi_->receive(senders == Senders::any ? MPI_ANY_SOURCE : 0) : std::nullopt;
}

std::chrono::microseconds Network::nap() const {
  if (size_ == 1) return 20ms;
  return mpi_->is_busy() ? 100us : 1ms;
}

void Network::abort(int exit_code) {
  if (mpi_) MPI_Abort(MPI_COMM_WORLD, exit_code);
  std::_Exit(exit_code);
}

}  // namespace plyscale

#ifdef __SANITIZE_ADDRESS__
/// OpenMPI leaks from plug-ins that it has unloaded by the exit, which no suppression can name.
extern "C" int __lsan_is_turned_off() {
  return plyscale::Launch::of_this_process().needs_mpi() ? 1 : 0;
}
#endif
