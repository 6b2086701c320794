#pragma once

#include <atomic>
#include <thread>

namespace plyscale::searches {

/// A mutex for work that takes less time than going to sleep would.
class alignas(64) SpinLock {
 public:
  void lock() {
    constexpr int spins_before_yielding = 1000;
    while (is_held_.exchange(true, std::memory_order_acquire)) {
      for (int spins = 0; is_held_.load(std::memory_order_relaxed); ++spins) {
        if (spins >= spins_before_yielding) std::this_thread::yield();
      }
    }
  }

  void unlock() { is_held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> is_held_ = false;
};

/// Holds a lock while it lasts, unless that is null.
class OptionalGuard {
 public:
  explicit OptionalGuard(SpinLock* lock) : lock_(lock) {
    if (lock_ != nullptr) lock_->lock();
  }
  OptionalGuard(const OptionalGuard&) = delete;
  OptionalGuard& operator=(const OptionalGuard&) = delete;
  ~OptionalGuard() {
    if (lock_ != nullptr) lock_->unlock();
  }

 private:
  SpinLock* lock_;
};

}  // namespace plyscale::searches
