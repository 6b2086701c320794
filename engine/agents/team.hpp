#pragma once

#include <functional>
#include <memory>

namespace plyscale {

/// The threads of one search: a TBB arena of up to `size()` slots, which idle workers join. With
/// fewer cores at hand the same tasks run, only later, so a result must not depend on their timing.
class Team {
 public:
  explicit Team(int threads);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  int size() const { return size_; }

  /// Calls `task(0)` to `task(count - 1)` in parallel, and passes on an exception. Calls may nest.
  template <class Task>
  void for_each(int count, const Task& task) const {
    if (arena_) {
      in_parallel(count, std::cref(task));
    } else {
      for (int i = 0; i < count; ++i) task(i);
    }
  }

  /// Calls `work` inside the arena, which saves entering it for each `for_each` there.
  void within(const std::function<void()>& work) const;

 private:
  struct Arena;

  void in_parallel(int count, const std::function<void(int)>& task) const;

  int size_;
  std::unique_ptr<Arena> arena_;  ///< Null when one thread does it all.
};

}  // namespace plyscale
