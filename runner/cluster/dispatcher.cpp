#include "runner/cluster/dispatcher.hpp"

namespace plyscale {

bool Dispatcher::schedule_due() const {
  const std::vector<Piece> due = backlog.take_due();
  const std::span<const PlanRow> new_rows = backlog.pairings().subspan(scheduler.pairings());
  // Rank 0 watches the CPU time of timed agents, and a writer would take some of it.
  const bool is_timed = !new_rows.empty() && plan.widest_timed_agent() > 0;
  for (std::size_t nth = 0; const Cost& guess : plan.guess_costs(new_rows)) {
    const PlanRow& row = new_rows[nth++];
    const bool is_watched = is_timed || backlog.follows(scheduler.pairings());
    gate.admit(scheduler.add_pairing({plan.width(row), guess.seconds, remotes.of(row), is_watched}),
               row);
  }
  for (const Piece& piece : due) scheduler.add(piece);
  return !due.empty();
}

}  // namespace plyscale
