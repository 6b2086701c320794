#include "runner/remote/ggp/preparer.hpp"

namespace plyscale::ggp {

std::shared_ptr<const Rules> Preparer::rules_by(const Spec& game, Clock::time_point deadline) {
  for (;;) {
    std::unique_lock lock(mutex_);
    const bool is_idle =
        !rules_.valid() || rules_.wait_for(Clock::duration::zero()) == std::future_status::ready;
    if (is_idle && game_ != game.text()) {
      rules_ = std::async(std::launch::async, [&catalog = catalog_, game] {
        return std::shared_ptr<const Rules>(catalog.make_own_rules(game));
      });
      game_ = game.text();
    }
    const bool is_wanted = game_ == game.text();
    const auto rules = rules_;
    lock.unlock();
    if (rules.wait_until(deadline) != std::future_status::ready) return nullptr;
    if (is_wanted) return rules.get();
  }
}

}  // namespace plyscale::ggp
