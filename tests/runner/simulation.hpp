// The real scheduler, driven by simulated ranks of one core each.
#pragma once

#include <algorithm>
#include <cmath>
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
  std::size_t writers = 0;
};

/// A message takes a whole nap to be noticed. Rank 0 does one thing at a time: it serves an update,
/// or takes in its matches. So does a writer, whose time for that is lost to play.
inline Simulated simulate(const Workload& workload, int ranks,
                          double seconds_to_store_a_match = 1e-6) {
  constexpr double latency = 1e-3;
  constexpr double seconds_per_update = 5e-5;

  Scheduler scheduler(workload.pairings, ranks);
  for (int pairing = 0; pairing < std::ssize(workload.pairings); ++pairing) {
    scheduler.add({pairing, 3, {0, workload.matches[pairing] / 2}});
  }
  struct Request {
    int rank = 0;
    Batch batch;
    bool is_stored = false;
  };
  std::multimap<double, Request> requests;
  for (int rank = 0; rank < ranks; ++rank) requests.emplace(0, Request{rank});
  std::map<int, double> writers;  // When each is free again.
  Random random(1);
  Simulated result;
  double& now = result.seconds;
  double playing = 0;
  std::vector<int> idle;
  while (!requests.empty()) {
    auto request = requests.extract(requests.begin());
    auto& [rank, returned, is_stored] = request.mapped();
    double storing = 0;
    double updates = 1;
    for (const Piece& piece : returned.pieces) {
      if (!is_stored) storing += seconds_to_store_a_match * static_cast<double>(piece.matches());
      updates += piece.seconds;
    }
    playing -= storing;
    if (returned.writer != 0 && !std::exchange(is_stored, true)) {
      double& free = writers[returned.writer];
      free = std::max(free, request.key()) + storing;
      request.key() = free + latency;
      requests.insert(std::move(request));
      continue;
    }
    now = std::max(now, request.key()) + seconds_per_update * std::floor(updates) + storing;
    if (!returned.pieces.empty()) scheduler.finish(returned);
    if (workload.replan) workload.replan(returned, scheduler);
    auto batch = scheduler.next(1, 1);
    if (!batch) {
      idle.push_back(rank);
      continue;
    }
    batch->writer = scheduler.writer_for(*batch, rank, ranks);
    if (!idle.empty() && scheduler.has_waiting()) {
      requests.emplace(now, Request{idle.back()});
      idle.pop_back();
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
    requests.emplace(now + latency + seconds + latency, Request{rank, std::move(*batch)});
  }
  result.busy = playing / (ranks * now);
  result.writers = writers.size();
  return result;
}

}  // namespace plyscale
