#include "runner/cluster/worker.hpp"

#include <optional>
#include <thread>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/learn/library.hpp"
#include "runner/cluster/batch_executor.hpp"
#include "runner/cluster/rank_list.hpp"
#include "runner/cluster/segment_writer.hpp"
#include "runner/system/clocks.hpp"
#include "runner/system/signals.hpp"

namespace plyscale {
namespace {

class Worker {
 public:
  Worker(Network& network, const Catalog& catalog, const Notices& notices)
      : network_(network), catalog_(catalog), notices_(notices) {}

  int serve(double patience) {
    WakingClock clock;
    for (double heard = 0; !exit_code_;) {
      if (auto received = network_.receive(is_congested() ? Network::Senders::rank_zero
                                                          : Network::Senders::any)) {
        if (received->from == 0) heard = clock.now();
        std::visit([this](auto& message) { obey(std::move(message)); }, received->message);
        // A stream of other ranks' updates must not hold up its own.
        if (received->from != 0) report();
        continue;
      }
      watch(clock.now() - heard, patience);
      report();
      if (executor_) {
        executor_->wait(network_.nap());
      } else {
        std::this_thread::sleep_for(network_.nap());
      }
    }
    return *exit_code_;
  }

 private:
  void obey(Briefing briefing) {
    tables_ = std::move(briefing.tables);
    network_.send(0, own_hello(plan_.emplace(catalog_, tables_, briefing.folder)));
  }
  void obey(Start start) {
    executor_.emplace(*plan_, start.cores);
    writer_.emplace(tables_, std::move(start), network_.rank(), notices_);
    for (Update& update : std::exchange(early_, {})) pass_on(std::move(update));
  }
  void obey(Update update) {
    if (writer_) return pass_on(std::move(update));
    early_.push_back(std::move(update));
  }
  void obey(Delivery delivery) {
    const auto model = std::make_shared<const learning::Model>(std::move(delivery.model));
    catalog_.models().assign(model->game, delivery.evaluation, catalog_.models().add(model));
  }
  void obey(Batch batch) { executor_->start(std::move(batch)); }
  void obey(Halt /*halt*/) {
    executor_->halt();
    writer_->hurry();
    halted_ = true;
  }
  void obey(Flush /*flush*/) { network_.send(0, writer_->flush()); }
  void obey(Dismissal dismissal) { exit_code_ = dismissal.exit_code; }
  void obey(const auto& /*heartbeat*/) {}

  /// Once play is over, rank 0 may be busy for long with a slow disk or a large analysis.
  void watch(double silence, double patience) {
    if (silence > (halted_ ? 10 : 1) * patience)
      throw Failure("rank 0 has been silent for {:.0f} s", silence);
    // When rank 0 dies, the launcher signals the rest and soon kills them.
    if (network_.rank() == 1 && !halted_ && since_signal_ &&
        since_signal_->seconds() > seconds_to_name_a_rank &&
        !std::exchange(named_rank_zero_, true)) {
      notices_.note("rank 0 does not answer");
    }
  }

  void report() {
    if (stop_signalled() && !since_signal_) {
      since_signal_.emplace();
      network_.send(0, Signalled{});
    }
    if (!executor_) return;
    if (writer_->has_failed()) obey(Flush{});
    if (is_congested()) {
      if (since_congested_.seconds() < 0.25) return;
      since_congested_.restart();
      return network_.send(0, Congested{});
    }
    std::optional<Update> update = executor_->poll();
    if (!update) return;
    update->rank = network_.rank();
    if (update->writer == network_.rank()) return pass_on(std::move(*update));
    const int writer = update->writer;
    network_.send(writer, std::move(*update));
  }

  /// While it is, no batch of its group is seen to end, which bounds their memory.
  bool is_congested() const { return !halted_ && writer_ && writer_->is_full(); }

  void pass_on(Update update) {
    writer_->take_from(update);
    network_.send(0, std::move(update));
  }

  Network& network_;
  const Catalog& catalog_;
  const Notices& notices_;
  Tables tables_;
  std::optional<LoadedPlan> plan_;
  std::optional<BatchExecutor> executor_;
  std::optional<SegmentWriter> writer_;
  std::vector<Update> early_;  ///< Those of other ranks that came before its own Start.
  Stopwatch since_congested_;
  std::optional<int> exit_code_;
  std::optional<Stopwatch> since_signal_;
  bool halted_ = false;
  bool named_rank_zero_ = false;
};

}  // namespace

int serve_rank_zero(Network& network, const Catalog& catalog, double patience,
                    const Notices& notices) {
  return Worker(network, catalog, notices).serve(patience);
}

}  // namespace plyscale
