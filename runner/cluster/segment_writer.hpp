#pragma once

#include <optional>

#include "runner/cluster/protocol.hpp"
#include "runner/store/committer.hpp"

namespace plyscale {

/// A rank's part as a writer: it commits the matches of its group of ranks, in place of rank 0.
/// It touches the disk only once it is given some.
class SegmentWriter {
 public:
  /// `tables` and `notices` must outlive it.
  SegmentWriter(const Tables& tables, Start start, int rank, const Notices& notices);

  /// Takes the matches that are for a writer out of `update`. On a host that does not share the
  /// run's folder it leaves them, and so they go on to rank 0.
  void take_from(Update& update);

  bool is_full() const { return committer_ && committer_->is_full() && !has_failed(); }
  bool has_failed() const { return committer_ && committer_->has_failed(); }

  /// As `Committer::hurry`.
  void hurry();

  /// Commits all that it has taken, and takes no more.
  Flushed flush();

 private:
  void open();

  const Tables& tables_;
  std::optional<Start> start_;  ///< Until it has tried to open the store.
  int rank_;
  const Notices& notices_;
  bool is_hurried_ = false;
  std::optional<Store> store_;
  std::optional<Committer> committer_;
};

}  // namespace plyscale
