#include "engine/agents/team.hpp"

#include <algorithm>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace plyscale {

struct Team::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

Team::Team(int threads) : size_(threads) {
  // TBB prints a warning when an arena asks for more threads than the process may have.
  const auto allowed =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  const int slots = std::min(threads, static_cast<int>(allowed));
  if (slots > 1) arena_ = std::make_unique<Arena>(slots);
}

Team::~Team() = default;

void Team::in_parallel(int count, const std::function<void(int)>& task) const {
  within([&] {
    // Isolated, so that an exception elsewhere never makes this loop return with tasks skipped.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(0, count, task, tbb::simple_partitioner(), context);
  });
}

void Team::within(const std::function<void()>& work) const {
  if (arena_) {
    arena_->execute(work);
  } else {
    work();
  }
}

}  // namespace plyscale
