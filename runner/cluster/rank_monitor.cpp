#include "runner/cluster/rank_monitor.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "engine/base/error.hpp"
#include "runner/cluster/rank_list.hpp"
#include "runner/system/signals.hpp"

namespace plyscale {

RankMonitor::RankMonitor(Network& network, double patience)
    : network_(network), patience_(patience), heard_(network.size()) {}

bool RankMonitor::is_stopping() const { return signalled_ || stop_signalled(); }

std::optional<Network::Received> RankMonitor::receive() {
  auto received = network_.receive();
  if (!received) return received;
  heard_[received->from] = clock_.now();
  if (const auto* update = std::get_if<Update>(&received->message))
    heard_[update->rank] = clock_.now();
  if (std::holds_alternative<Signalled>(received->message)) signalled_ = true;
  if (std::holds_alternative<Congested>(received->message)) expect_answers();
  return received;
}

void RankMonitor::beat() {
  if (since_beat_.seconds() < patience_ / 8) return;
  since_beat_.restart();
  network_.send_to_others(Heartbeat{});
}

void RankMonitor::pulse() {
  beat();
  while (receive()) continue;
  if (is_stopping()) throw Stopped();
}

std::vector<Hello> RankMonitor::roll_call(const LoadedPlan& plan) {
  // First, so that a faulty rule sheet is refused once, and not by every rank.
  std::vector<Hello> hellos(network_.size());
  hellos.front() = own_hello(plan);
  network_.send_to_others(Briefing{plan.tables(), plan.folder()});
  expect_answers();
  for (int rank = 1; rank < network_.size();) {
    beat();
    if (!hellos[rank].usable_cpus.empty()) {
      ++rank;
    } else if (auto received = receive()) {
      if (auto* hello = std::get_if<Hello>(&received->message))
        hellos[received->from] = std::move(*hello);
    } else if (silence(rank) > patience_) {
      give_up();
      throw Failure("rank {} has not answered for {} s", rank, patience_);
    } else {
      std::this_thread::sleep_for(network_.nap());
    }
  }
  return hellos;
}

double RankMonitor::silence(int rank) { return clock_.now() - heard_[rank]; }

void RankMonitor::expect_answers() { std::ranges::fill(heard_, clock_.now()); }

void RankMonitor::dismiss(int exit_code) {
  if (broken_) network_.abort(exit_code);
  network_.send_to_others(Dismissal{exit_code});
}

}  // namespace plyscale
