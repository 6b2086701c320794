#include "runner/cluster/scheduler.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace plyscale {
namespace {

// A batch costs a round trip of about 2 ms. Results do not wait for its end, but stopping rules
// and the measured costs do.
constexpr double shortest_batch_seconds = 0.01;
constexpr double longest_batch_seconds = 5;
constexpr double batches_per_core = 4;

// What rank 0 can take without being the limit.
constexpr double requests_per_second = 1e4;
constexpr double matches_per_second = 7e5;

// What a writer is given: a rate that takes a small part of a core, and enough for a large segment.
constexpr double matches_per_writer_second = 3e5;
constexpr double least_matches_per_writer = 5e5;

// These bound the size of a message.
constexpr std::uint64_t most_batch_matches = 1 << 16;
constexpr std::size_t most_batch_pieces = 256;

constexpr double least_match_seconds = 1e-7;
constexpr double most_guessed_seconds = 1e5;

}  // namespace

double Scheduler::Queue::mean() const {
  const double seconds = measured == 0 ? std::min(pairing.guess, most_guessed_seconds)
                                       : measured_seconds / static_cast<double>(measured);
  return std::max(seconds, least_match_seconds);
}

/// Errs high, which gets a pairing measured early and in small batches. A guess may be far too low.
/// So may the first measurements, since the shortest matches come back first: those that are still
/// out count at twice the guess.
double Scheduler::Queue::cautious() const {
  if (measured == 0) return 16 * mean();
  const auto out = static_cast<double>(unfinished - waiting + 1);
  const double feared = std::min(2 * pairing.guess, longest_batch_seconds);
  return std::max(mean(),
                  (measured_seconds + out * feared) / (static_cast<double>(measured) + out));
}

Scheduler::Scheduler(const std::vector<Pairing>& pairings, int total_cores)
    : total_cores_(total_cores) {
  for (const Pairing& pairing : pairings) add_pairing(pairing);
}

int Scheduler::add_pairing(Pairing pairing) {
  queues_.push_back({std::move(pairing)});
  return static_cast<int>(queues_.size()) - 1;
}

void Scheduler::add(const Piece& piece) {
  if (piece.matches() == 0) return;
  matches_ += piece.matches();
  change(piece.pairing, [&](Queue& queue) {
    queue.pieces.push_back(piece);
    queue.waiting += piece.matches();
    queue.unfinished += piece.matches();
  });
}

void Scheduler::set_held(int pairing, bool is_held) {
  change(pairing, [&](Queue& queue) { queue.is_held = is_held; });
}

std::optional<Batch> Scheduler::next(int free, int cores) {
  const Extreme extreme = extreme_for(free, cores);
  std::optional<int> pairing = pick_remote(free, cores);
  if (!pairing) pairing = pick(extreme, 1, free, cores);
  if (!pairing) return std::nullopt;
  Batch batch{std::min(queues_[*pairing].pairing.width, cores)};
  const std::vector<int>& remotes = queues_[*pairing].pairing.remotes;
  busy_remotes_.insert(remotes.begin(), remotes.end());
  const std::size_t most_pieces = remotes.empty() ? most_batch_pieces : 1;
  const double shortest = std::max(shortest_batch_seconds, total_cores_ / requests_per_second);
  const double share = waiting_seconds_ / (batches_per_core * total_cores_);
  double seconds = batch.cores * std::max(std::min(share, longest_batch_seconds), shortest);
  std::uint64_t room = most_batch_matches;
  for (; pairing && batch.pieces.size() < most_pieces;
       pairing = pick(extreme, batch.cores, batch.cores, cores)) {
    const double cost = queues_[*pairing].cautious();
    const auto fit =
        static_cast<std::uint64_t>(std::clamp(seconds / cost, 0.0, static_cast<double>(room)));
    // A crumb is not worth setting up its agents for.
    if (!batch.pieces.empty() && fit < std::min<std::uint64_t>(queues_[*pairing].waiting, 16))
      break;
    const Piece& piece = batch.pieces.emplace_back(take(*pairing, std::max<std::uint64_t>(fit, 1)));
    seconds -= cost * static_cast<double>(piece.matches());
    room -= piece.matches();
    spare_matches_ += static_cast<double>(piece.matches()) *
                      (queues_[*pairing].mean() / total_cores_ * matches_per_second - 1);
  }
  spare_matches_ = std::clamp(spare_matches_, -matches_per_second, matches_per_second);
  ++batches_out_;
  return batch;
}

int Scheduler::writer_for(const Batch& batch, int rank, int ranks) const {
  double matches = 0;
  double seconds = 0;
  for (const Piece& piece : batch.pieces) {
    const Queue& queue = queues_[piece.pairing];
    if (queue.pairing.is_watched) return 0;
    matches += static_cast<double>(piece.matches());
    seconds += static_cast<double>(piece.matches()) *
               (queue.measured > 0 ? queue.mean() : queue.cautious());
  }
  // A few cheap matches among costly ones do not call for writers, and nor do the costly ones.
  const double mean =
      std::max(seconds / matches, unfinished_seconds_ / static_cast<double>(unfinished_matches_));
  const double writers = std::min(total_cores_ / mean / matches_per_writer_second,
                                  static_cast<double>(matches_) / least_matches_per_writer);
  if (writers < 2) return 0;
  // Groups of powers of two lie within each other, so a changing rate makes few new writers.
  const auto group =
      static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(ranks / writers))));
  return rank - rank % group;
}

bool Scheduler::finish(const Batch& batch) {
  --batches_out_;
  const std::size_t were_busy = busy_remotes_.size();
  for (const Piece& piece : batch.pieces) {
    for (const int remote : queues_[piece.pairing].pairing.remotes) busy_remotes_.erase(remote);
    change(piece.pairing, [&](Queue& queue) {
      queue.unfinished -= piece.matches();
      queue.measured += piece.matches();
      queue.measured_seconds += piece.seconds * batch.cores;
    });
  }
  return busy_remotes_.size() < were_busy;
}

double Scheduler::fraction_done() const {
  double done = 0;
  double left = 0;
  for (const Queue& queue : queues_) {
    done += queue.measured_seconds;
    left += queue.mean() * static_cast<double>(queue.unfinished);
  }
  return left == 0 ? 1 : done / (done + left);
}

/// Keeps the rankings and the totals true across an edit of one queue.
void Scheduler::change(int pairing, const std::function<void(Queue&)>& edit) {
  Queue& queue = queues_[pairing];
  Ranking& ranking = queue.pairing.remotes.empty() ? by_width_[queue.pairing.width] : with_remotes_;
  if (queue.is_ready()) {
    ranking.erase({queue.cautious(), pairing});
    waiting_seconds_ -= queue.mean() * static_cast<double>(queue.waiting);
    --waiting_pairings_;
  }
  unfinished_matches_ -= queue.unfinished;
  unfinished_seconds_ -= queue.mean() * static_cast<double>(queue.unfinished);
  edit(queue);
  unfinished_matches_ += queue.unfinished;
  unfinished_seconds_ += queue.mean() * static_cast<double>(queue.unfinished);
  if (queue.is_ready()) {
    ranking.emplace(queue.cautious(), pairing);
    waiting_seconds_ += queue.mean() * static_cast<double>(queue.waiting);
    ++waiting_pairings_;
  }
}

Scheduler::Extreme Scheduler::extreme_for(int free, int cores) const {
  const std::optional<int> cheapest = pick(Extreme::cheapest, 1, free, cores);
  const bool would_swamp =
      cheapest && queues_[*cheapest].mean() * matches_per_second < total_cores_;
  return would_swamp && spare_matches_ > most_batch_matches ? Extreme::cheapest
                                                            : Extreme::costliest;
}

/// Of the pairings whose matches would take from `least_cores` to `most_cores` of the rank.
std::optional<int> Scheduler::pick(Extreme extreme, int least_cores, int most_cores,
                                   int rank_cores) const {
  const bool wants_costly = extreme == Extreme::costliest;
  std::optional<std::pair<double, int>> best;
  for (const auto& [width, ranking] : by_width_) {
    const int cores = std::min(width, rank_cores);
    if (ranking.empty() || cores < least_cores || cores > most_cores) continue;
    const auto& candidate = wants_costly ? *ranking.begin() : *ranking.rbegin();
    if (!best || (candidate > *best) == wants_costly) best = candidate;
  }
  return best ? std::optional(best->second) : std::nullopt;
}

/// The costliest pairing that fits, of those whose remote players are all idle.
std::optional<int> Scheduler::pick_remote(int free, int rank_cores) const {
  const auto is_busy = [&](int remote) { return busy_remotes_.contains(remote); };
  for (const auto& [cost, number] : with_remotes_) {
    const Pairing& pairing = queues_[number].pairing;
    if (std::min(pairing.width, rank_cores) <= free &&
        std::ranges::none_of(pairing.remotes, is_busy))
      return number;
  }
  return std::nullopt;
}

/// Takes all seatings of its indexes together, unless even one index is too much.
Piece Scheduler::take(int pairing, std::uint64_t most_matches) {
  Piece taken;
  change(pairing, [&](Queue& queue) {
    taken = queue.pieces.front();
    const std::uint64_t indexes = most_matches / std::popcount(taken.seatings);
    taken.indexes.end =
        taken.indexes.begin + std::clamp<std::uint64_t>(indexes, 1, taken.indexes.size());
    queue.pieces.front().indexes.begin = taken.indexes.end;
    if (queue.pieces.front().indexes.size() == 0) queue.pieces.pop_front();
    if (indexes == 0) {
      Piece rest = taken;
      rest.seatings &= rest.seatings - 1;
      taken.seatings ^= rest.seatings;
      queue.pieces.push_front(rest);
    }
    queue.waiting -= taken.matches();
  });
  return taken;
}

}  // namespace plyscale
