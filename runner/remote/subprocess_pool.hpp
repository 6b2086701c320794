#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "runner/remote/subprocess.hpp"

namespace plyscale {

/// Keeps programs running from one batch to the next. Threads may share it.
///
/// A program serves one agent in one seat, so nothing that it remembers reaches another agent.
class SubprocessPool {
 public:
  using Post = std::pair<std::string, int>;  ///< An agent's spec, and a seat.

  ~SubprocessPool();

  /// Null if none is idle. Either way, one `give_back` must follow.
  std::unique_ptr<Subprocess> borrow(const Post& post);

  /// `program` may be null. When too many are idle, the one that has waited longest is ended.
  void give_back(Post post, std::unique_ptr<Subprocess> program);

 private:
  struct Idle {
    Post post;
    std::unique_ptr<Subprocess> program;
  };

  std::mutex mutex_;
  std::list<Idle> idle_;  ///< The newest first.
  std::size_t borrowed_ = 0;
  std::size_t most_borrowed_ = 0;
};

}  // namespace plyscale
