#include "analysis/analysis.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <stdexcept>
#include <utility>

#include "analysis/accuracy/tally.hpp"
#include "analysis/moves/ply_tally.hpp"
#include "analysis/overall/overall.hpp"
#include "analysis/overall/winner_tally.hpp"
#include "analysis/pairings/pairings.hpp"
#include "analysis/ratings/ratings.hpp"
#include "analysis/scaling/scaling.hpp"
#include "analysis/tally/tally.hpp"
#include "analysis/training/training.hpp"
#include "analysis/warnings.hpp"

namespace plyscale::analysis {
namespace {

SettingReport analyse(const Tables& tables, int setting, const SettingTally& tally,
                      const std::map<int, AgentTiming>& timings, JointRatings& joint) {
  SettingReport report = summarise(tables, setting, tally);
  report.timings = timings;
  report.training.checkpoints = checkpoints_of(report, tables);
  Scaling& scaling = report.scaling;
  const std::size_t rated = rated_agents(report).size();
  if (rated > 0 && rated <= RatingModel::most_agents) {
    auto fit = std::make_unique<SettingFit>(report, tally);
    const RandomEffectsModel& model = fit->model;
    report.ratings = ratings_of(report, model);
    scaling.families = families_of(report, tables.agents, model);
    report.training.curves = curves_of(report, tables.agents, model);
    report.training.trade_offs = trade_offs_of(report.training, tables.agents, model);
    set_aside_trained_families(report, tables.agents);
    scaling.comparisons = compare(scaling.families, model);
    add_panels(scaling, model);
    scaling.frontier = frontier_of(report);
    scaling.outrated = outrated_in(report, model);
    joint.add(report.setting, std::move(fit));
  }
  scaling.seat_advantages = seat_advantages_of(report);
  scaling.seat_trend = seat_trend_of(scaling.seat_advantages);
  return report;
}

}  // namespace

struct Analysis::State {
  /// What is gathered about one setting.
  struct Part {
    std::vector<Pairing> plan;
    bool is_analysed = false;
    AccuracyTally accuracy;
    std::vector<Incident> incidents;
    std::map<int, AgentTiming> timings;
    PlyTally plies;
  };

  Tables tables;                       ///< With the plan of `setting` alone.
  std::vector<Part> parts;             ///< By setting.
  std::vector<SettingReport> reports;  ///< By setting.
  int setting = 0;
  std::optional<SettingTally> tally;  ///< Of `setting`.
  JointRatings joint;
  std::deque<WinnerTally> winners;

  void end_setting() {
    if (!tally) return;
    reports[setting] = analyse(tables, setting, *tally, parts[setting].timings, joint);
    parts[setting].is_analysed = true;
    tally.reset();
  }

  SettingTally& tally_of(int next) {
    if (tally && next == setting) return *tally;
    end_setting();
    if (next < 0 || next >= std::ssize(parts) || parts[next].is_analysed) {
      throw std::invalid_argument(
          "cannot analyse matches that are not grouped by a listed setting");
    }
    setting = next;
    tables.plan = std::move(parts[next].plan);
    return tally.emplace(tables, next);
  }
};

Analysis::Analysis(Tables tables) : state_(std::make_unique<State>()) {
  state_->parts.resize(tables.settings.size());
  state_->reports.resize(tables.settings.size());
  for (const Pairing& pairing : std::exchange(tables.plan, {}))
    state_->parts.at(pairing.setting).plan.push_back(pairing);
  for (const Field& field : tables.fields) {
    if (field.goal == Goal::best) state_->winners.emplace_back(tables, field);
  }
  state_->tables = std::move(tables);
}

Analysis::Analysis(Analysis&&) noexcept = default;
Analysis& Analysis::operator=(Analysis&&) noexcept = default;
Analysis::~Analysis() = default;

void Analysis::add(const Block& block) {
  state_->tally_of(block.setting).add(block);
  for (WinnerTally& winner : state_->winners) winner.add(block);
}

void Analysis::add(const OpeningHashes& random) {
  state_->tally_of(random.setting).add(random);
  for (WinnerTally& winner : state_->winners) winner.add(random);
}

void Analysis::add(const Decisions& decisions) {
  state_->parts.at(decisions.setting).plies.add(decisions);
}

void Analysis::add(const Answers& answers) {
  state_->parts.at(answers.setting).accuracy.add(answers);
}

void Analysis::add(const Timings& timings) {
  const Tables& tables = state_->tables;
  std::map<int, AgentTiming>& by_agent = state_->parts.at(timings.setting).timings;
  for (std::size_t seat = 0; seat < timings.agents.size(); ++seat) {
    const Spec& agent = tables.agents.at(timings.agents[seat]).spec;
    AgentTiming& timing =
        by_agent.try_emplace(timings.agents[seat], AgentTiming{CpuUse(agent)}).first->second;
    timing.cpu.add(timings, seat);
    if (lacked_threads(agent, tables.runs.at(timings.run).version))
      timing.short_of_threads += timings.seconds.size() / timings.agents.size();
  }
}

void Analysis::add(Incident incident) {
  constexpr int most_of_a_kind = 3;
  std::vector<Incident>& kept = state_->parts.at(incident.setting).incidents;
  const auto is_alike = [&](const Incident& other) {
    return other.agent == incident.agent && other.kind == incident.kind;
  };
  if (std::ranges::count_if(kept, is_alike) < most_of_a_kind) kept.push_back(std::move(incident));
}

Report Analysis::finish() && {
  State& state = *state_;
  state.end_setting();
  for (int setting = 0; setting < std::ssize(state.parts); ++setting) {
    State::Part& part = state.parts[setting];
    if (!part.is_analysed) state.tally_of(setting);
    state.end_setting();
    SettingReport& found = state.reports[setting];
    found.accuracies = part.accuracy.summarise(state.tables.agents);
    found.incidents = std::move(part.incidents);
    found.ply_profiles = part.plies.summarise();
    found.timings = std::move(part.timings);
    found.training.checkpoints = checkpoints_of(found, state.tables);
    found.warnings = warnings_about(found, state.tables.agents);
  }
  std::vector<Winner> winners;
  for (WinnerTally& tally : state.winners) {
    if (std::optional<Winner> winner = tally.finish()) winners.push_back(std::move(*winner));
  }
  Report report{.overall = overall_of(state.tables, state.joint, std::move(winners))};
  report.settings = std::move(state.reports);
  std::erase_if(report.settings, [](const SettingReport& found) {
    return found.matches == 0 && found.pairings.empty() && found.accuracies.empty();
  });
  report.agents = std::move(state.tables.agents);
  report.runs = std::move(state.tables.runs);
  report.trends = trends_of(report);
  return report;
}

}  // namespace plyscale::analysis
