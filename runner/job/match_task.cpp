#include <algorithm>

#include "engine/base/error.hpp"
#include "runner/job/adjudication.hpp"
#include "runner/job/task.hpp"

namespace plyscale {
namespace {

class MatchRunner final : public TaskRunner {
 public:
  explicit MatchRunner(Seating seating) : seating_(std::move(seating)) {}

  const MatchResult& run(std::uint64_t index, const std::stop_token& stop) override {
    return seating_.play(index, stop);
  }

  const MatchResult& record(std::uint64_t index, const std::stop_token& stop,
                            std::vector<RecordedChoice>& choices) override {
    choices.clear();
    for (seating_.begin(index, stop); !seating_.over();) {
      throw_if_stopped(stop);
      const int ply = seating_.position().plies();
      for (const Choice& choice : seating_.step({}, stop)) choices.push_back({ply, choice});
    }
    return seating_.finish();
  }

 private:
  Seating seating_;
};

class MatchTask final : public TaskType {
 public:
  std::unique_ptr<TaskRunner> runner(const Catalog& catalog, const GameRow& row,
                                     const Setting& setting,
                                     const std::vector<Spec>& agents) const override {
    return std::make_unique<MatchRunner>(
        Seating(catalog, setting, agents, adjudicator_for(catalog, row, agents)));
  }

  std::optional<Spec> assistant(const Catalog& /*catalog*/, const GameRow& /*row*/) const override {
    return std::nullopt;
  }

  Cost guess_cost(const Catalog& catalog, const GameRow& row, const std::array<Spec, 2>& agents,
                  GameSize size) const override {
    size.plies =
        std::min<double>(size.plies, endings::Adjudication::parse(row.adjudicate).max_plies);
    const Cost a = guess_match_cost(catalog, agents[0], size);
    const Cost b = guess_match_cost(catalog, agents[1], size);
    return {a.seconds + b.seconds, a.bytes + b.bytes};
  }

  int revision(const Catalog& catalog, const Spec& game) const override {
    return catalog.game_kind(game.name()).declaration.revision;
  }

  bool is_whole_game() const override { return true; }
};

}  // namespace

const TaskType& match_task() {
  static const MatchTask type;
  return type;
}

Cost guess_match_cost(const Catalog& catalog, const Spec& agent, GameSize size) {
  Cost cost = catalog.agent_kind(agent.name()).guess_cost(agent, size);
  cost.seconds *= size.plies / 2;
  return cost;
}

}  // namespace plyscale
