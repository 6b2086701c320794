#include "engine/agents/team.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <tuple>
#include <vector>

#include <pthread.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "engine/base/cpu_time.hpp"

namespace plyscale {
namespace {

/// A process that was forked, as Python's workers are, has TBB's records of its parent's helpers,
/// but not the threads. It must leave TBB alone, and so does every task itself.
std::atomic<bool> has_lost_helpers = false;

void note_first_helper() {
  [[maybe_unused]] static const int once =
      ::pthread_atfork(nullptr, nullptr, [] { has_lost_helpers = true; });
}

/// Runs the tasks of the caller's arena until `stop`, and sleeps while there are none.
void serve_arena(const std::stop_token& stop) {
  tbb::task_group group;
  tbb::task_handle never_run = group.defer([] {});
  const std::stop_callback end_the_wait(stop, [&] { never_run = {}; });
  group.wait();
}

}  // namespace

/// Every slot is reserved for threads of our own, because TBB's shared workers come with no
/// promise. It wakes as many as all arenas ask for, and an arena stops asking once its last task is
/// taken, though that task still runs. So each long task elsewhere would cost this search a thread.
class Team::Arena {
 public:
  explicit Arena(int slots) : arena_(slots, slots) {}

  void execute(const std::function<void()>& work) {
    // Only now, since a job makes many players just to see that it can.
    std::call_once(started_, [&] {
      note_first_helper();
      arena_.initialize();
      for (int slot = 1; slot < arena_.max_concurrency(); ++slot) helpers_.emplace_back(arena_);
    });
    if (is_entered_.exchange(true)) return arena_.execute(work);
    const Visit visit{*this};
    arena_.execute(work);
  }

 private:
  class Helper {
   public:
    explicit Helper(tbb::task_arena& arena)
        : thread_([&arena](const std::stop_token& stop) {
            arena.execute([&] { serve_arena(stop); });
          }) {
      ::pthread_getcpuclockid(thread_.native_handle(), &clock_);
    }

    double cpu_seconds() const { return timing::cpu_seconds_on(clock_); }

   private:
    clockid_t clock_{};
    std::jthread thread_;
  };

  /// The outermost call, which answers for the helpers' time.
  struct Visit {
    Arena& arena;
    double before = arena.helpers_cpu_seconds();

    ~Visit() {
      timing::credit_cpu_seconds(arena.helpers_cpu_seconds() - before);
      arena.is_entered_ = false;
    }
  };

  double helpers_cpu_seconds() const {
    double seconds = 0;
    for (const Helper& helper : helpers_) seconds += helper.cpu_seconds();
    return seconds;
  }

  tbb::task_arena arena_;
  std::once_flag started_;
  std::atomic<bool> is_entered_ = false;
  std::vector<Helper> helpers_;
};

Team::Team(int threads) : size_(threads) {
  if (has_lost_helpers) return;
  const auto allowed =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  const int slots = std::min(threads, static_cast<int>(allowed));
  if (slots > 1) arena_ = std::make_unique<Arena>(slots);
}

Team::~Team() {
  if (has_lost_helpers) std::ignore = arena_.release();
}

void Team::in_parallel(int count, const std::function<void(int)>& task) const {
  if (has_lost_helpers) {
    for (int i = 0; i < count; ++i) task(i);
    return;
  }
  within([&] {
    // Isolated, so that an exception elsewhere never makes this loop return with tasks skipped.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(0, count, task, tbb::simple_partitioner(), context);
  });
}

void Team::within(const std::function<void()>& work) const {
  if (arena_ && !has_lost_helpers) {
    arena_->execute(work);
  } else {
    work();
  }
}

}  // namespace plyscale
