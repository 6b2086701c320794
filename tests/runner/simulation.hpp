// The real scheduler, driven by simulated ranks of one core each.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "engine/base/random.hpp"
#include "runner/cluster/scheduler.hpp"

namespace plyscale {

struct Workload {
  std::vector<Scheduler::Pairing> pairings;
  std::vector<std::vector<double>>
      seconds;  ///< By pairing, the times from which a match draws its own.
  std::vector<std::uint64_t> matches;
  /// If set, it sees each batch that comes back, and may add matches.
  std::function<void(const Batch&, Scheduler&)> replan;

  void add(Scheduler::Pairing pairing, std::vector<double> times, std::uint64_t count) {
    pairings.push_back(std::move(pairing));
    seconds.push_back(std::move(times));
    matches.push_back(count);
  }
};

struct Simulated {
  double busy = 0;  ///< The ranks' playing time, over all their time.
  double seconds = 0;
  std::uint64_t batches = 0;
};

/// A message takes a whole nap to be noticed. Rank 0 does one thing at a time: it serves a request,
/// or takes in its matches.
inline Simulated simulate(const Workload& workload, int ranks,
                          double seconds_to_store_a_match = 1e-6) {
  constexpr double latency = 1e-3;
  constexpr double seconds_per_request = 5e-5;

  Scheduler scheduler(workload.pairings, ranks);
  for (int pairing = 0; pairing < std::ssize(workload.pairings); ++pairing) {
    scheduler.add({pairing, 3, {0, workload.matches[pairing] / 2}});
  }
  std::multimap<double, Batch> requests;
  for (int rank = 0; rank < ranks; ++rank) requests.emplace(0, Batch{});
  Random random(1);
  Simulated result;
  double& now = result.seconds;
  double playing = 0;
  int idle = 0;
  while (!requests.empty()) {
    const auto request = requests.extract(requests.begin());
    now = std::max(now, request.key()) + seconds_per_request;
    for (const Piece& piece : request.mapped().pieces)
      now += seconds_to_store_a_match * static_cast<double>(piece.matches());
    if (!request.mapped().pieces.empty()) scheduler.finish(request.mapped());
    if (workload.replan) workload.replan(request.mapped(), scheduler);
    auto batch = scheduler.next(1, 1);
    idle += batch ? 0 : 1;
    if (!batch) continue;
    if (idle > 0 && scheduler.has_waiting()) {
      --idle;
      requests.emplace(now, Batch{});
    }
    double seconds = 0;
    for (Piece& piece : batch->pieces) {
      const std::vector<double>& times = workload.seconds[piece.pairing];
      for (auto left = piece.matches(); left > 0; --left)
        piece.seconds += times[random.below(static_cast<int>(times.size()))];
      seconds += piece.seconds;
    }
    playing += seconds;
    ++result.batches;
    requests.emplace(now + latency + seconds + latency, std::move(*batch));
  }
  result.busy = playing / (ranks * now);
  return result;
}

}  // namespace plyscale
