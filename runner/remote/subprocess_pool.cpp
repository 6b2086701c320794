#include "runner/remote/subprocess_pool.hpp"

#include <algorithm>

namespace plyscale {

SubprocessPool::~SubprocessPool() {
  // All at once, so that their moments to exit do not add up.
  for (const Idle& idle : idle_) idle.program->hang_up();
}

std::unique_ptr<Subprocess> SubprocessPool::borrow(const Post& post) {
  const std::scoped_lock lock(mutex_);
  most_borrowed_ = std::max(most_borrowed_, ++borrowed_);
  const auto idle = std::ranges::find(idle_, post, &Idle::post);
  if (idle == idle_.end()) return nullptr;
  std::unique_ptr<Subprocess> program = std::move(idle->program);
  idle_.erase(idle);
  return program;
}

void SubprocessPool::give_back(Post post, std::unique_ptr<Subprocess> program) {
  // A sweep of a hundred agents must not keep two hundred programs for each core.
  constexpr std::size_t idle_per_borrower = 4;
  constexpr std::size_t spare = 4;
  std::list<Idle> surplus;  // Ended after the lock is released.
  const std::scoped_lock lock(mutex_);
  --borrowed_;
  if (program) idle_.push_front({std::move(post), std::move(program)});
  if (idle_.size() > idle_per_borrower * most_borrowed_ + spare) {
    surplus.splice(surplus.end(), idle_, std::prev(idle_.end()));
  }
}

}  // namespace plyscale
