#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "runner/cluster/batch.hpp"

namespace plyscale {

/// Decides who plays what, knowing nothing of MPI, disks or clocks.
///
/// The costliest matches go first, so that cheap ones fill the gaps at the end. A batch is a share
/// of the work that is left (guided self-scheduling), so batches shrink as the end comes near.
///
/// Some matches are so cheap that the whole cluster would play them faster than rank 0 can store
/// them. Those are not left to the end, but go out between the others, at a pace that it can take.
/// If a job has too many of them for that, other ranks become writers, each for a group of ranks.
///
/// A remote player is in one batch at a time. Its matches cannot be spread over the cores, so they
/// go before all others, in batches that hold nothing else.
class Scheduler {
 public:
  struct Pairing {
    int width = 1;             ///< The cores that a match wants.
    double guess = 0;          ///< Core-seconds per match, until some are measured.
    std::vector<int> remotes;  ///< The remote players that a match occupies, by any numbers.
    bool is_watched = false;   ///< Rank 0 must see its matches.
  };

  Scheduler(const std::vector<Pairing>& pairings, int total_cores);

  /// Gives its number.
  int add_pairing(Pairing pairing);
  std::size_t pairings() const { return queues_.size(); }

  /// Adds matches to play. They must not have been added before.
  void add(const Piece& piece);

  /// While a pairing is held, its matches count as added, but none goes out.
  void set_held(int pairing, bool is_held);

  /// A batch for a rank with `cores` in all, of which `free` are idle; nothing if none fits now.
  std::optional<Batch> next(int free, int cores);

  /// The rank that is to store a batch that has just been given to `rank`, one of `ranks`.
  int writer_for(const Batch& batch, int rank, int ranks) const;

  /// Takes back a batch, with the time of each piece. Tells whether that frees a remote player, so
  /// that a rank which got nothing may now get something.
  bool finish(const Batch& batch);

  bool has_waiting() const { return waiting_pairings_ > 0; }
  bool is_done() const { return !has_waiting() && batches_out_ == 0; }

  /// Added so far, whether played or not.
  std::uint64_t matches() const { return matches_; }

  /// The part of the work that is done, by time and not by count.
  double fraction_done() const;

 private:
  struct Queue {
    Pairing pairing;
    std::deque<Piece> pieces;
    std::uint64_t waiting = 0;
    std::uint64_t unfinished = 0;
    std::uint64_t measured = 0;
    double measured_seconds = 0;
    bool is_held = false;

    bool is_ready() const { return waiting > 0 && !is_held; }
    double mean() const;
    double cautious() const;
  };

  enum class Extreme { costliest, cheapest };
  using Ranking = std::set<std::pair<double, int>, std::greater<>>;

  void change(int pairing, const std::function<void(Queue&)>& edit);
  std::optional<int> pick(Extreme extreme, int least_cores, int most_cores, int rank_cores) const;
  std::optional<int> pick_remote(int free, int rank_cores) const;
  Extreme extreme_for(int free, int cores) const;
  Piece take(int pairing, std::uint64_t most_matches);

  std::vector<Queue> queues_;
  std::map<int, Ranking> by_width_;  ///< The pairings that have matches waiting.
  Ranking with_remotes_;             ///< Those with remote players are here instead.
  std::set<int> busy_remotes_;
  int total_cores_;
  int waiting_pairings_ = 0;
  std::int64_t batches_out_ = 0;
  std::uint64_t matches_ = 0;
  std::uint64_t unfinished_matches_ = 0;
  double unfinished_seconds_ = 0;
  double waiting_seconds_ = 0;
  double spare_matches_ = 0;  ///< What rank 0 could store besides the batches that have gone out.
};

}  // namespace plyscale
