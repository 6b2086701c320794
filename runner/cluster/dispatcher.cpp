#include "runner/cluster/dispatcher.hpp"

namespace plyscale {

bool Dispatcher::schedule_due() const {
  const std::vector<Piece> due = backlog.take_due();
  const std::span<const PlanRow> new_rows = backlog.pairings().subspan(scheduler.pairings());
  for (std::size_t nth = 0; const Cost& guess : plan.guess_costs(new_rows)) {
    const PlanRow& row = new_rows[nth++];
    gate.admit(scheduler.add_pairing({plan.width(row), guess.seconds, remotes.of(row)}), row);
  }
  for (const Piece& piece : due) scheduler.add(piece);
  return !due.empty();
}

}  // namespace plyscale
