#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/catalog.hpp"
#include "engine/core/opening.hpp"
#include "runner/job/adjudication.hpp"
#include "runner/job/checkpoints.hpp"
#include "runner/job/experiments.hpp"
#include "runner/job/job.hpp"
#include "runner/job/pinned_files.hpp"
#include "runner/store/table_union.hpp"

namespace plyscale {

/// Turns experiments into the tables of a plan, and refuses what could not be played.
class Planner {
 public:
  Planner(const Catalog& catalog, Job& job, PinnedFiles& pinned)
      : catalog_(catalog), job_(job), pinned_(pinned) {}

  void add(const Experiment& experiment);

  /// Gives the job its tables.
  void finish() &&;

 private:
  /// An agent as one experiment names it.
  struct Entrant {
    Spec spec;
    std::int32_t row;
    const Node* node;
  };

  struct OpeningSource {
    Opening opening;
    std::string book_file;  ///< Empty without a book.
  };

  const Tables& tables() const { return union_.tables(); }
  std::vector<Entrant> entrants(const Experiment& experiment, const Node& list);
  std::int32_t add_agent(const Spec& spec, const std::string& label, const Node& node);
  std::vector<Spec> specs(const Experiment& experiment, const Node& node, bool are_games);
  Spec with_model(const Spec& agent, const Node& node);
  const Rules& rules_for(const Spec& game, const Node& node);
  void check_can_play(const Entrant& agent, const Spec& game);
  void check_can_open(const Entrant& agent, std::int32_t setting) const;
  std::vector<const OpeningSource*> openings(const Experiment& experiment, const Spec& game);
  std::vector<std::int32_t> add_settings(const Experiment& experiment, const Spec& game, int anchor,
                                         const AdjudicationKey& adjudication);
  std::int32_t add_setting(const GameRow& row, const Node& block);
  void add_graded_positions(const Experiment& experiment, std::int32_t setting,
                            const std::vector<Entrant>& field, std::uint64_t positions);
  void add_entries(const Experiment& experiment, const std::vector<Entrant>& field,
                   std::size_t agents, const std::set<std::int32_t>& settings,
                   const AdjudicationKey& adjudication, int record);
  void add_pairing(const Experiment& experiment, PlanRow pairing);
  void count_work(std::size_t amount, const Node& node);

  const Catalog& catalog_;
  Job& job_;
  PinnedFiles& pinned_;
  TableUnion union_;
  std::vector<PlanRow> plan_;
  std::vector<EntryRow> entries_;
  std::map<std::array<std::int32_t, 3>, std::size_t> plan_rows_;
  std::map<std::string, std::string> spec_by_label_;
  std::map<std::string, std::string> label_by_spec_;
  std::map<std::string, std::shared_ptr<const Rules>> rules_;
  std::map<std::pair<std::string, std::string>, OpeningSource> openings_;  ///< By game and source.
  std::set<std::pair<std::string, std::int32_t>> can_play_;
  CheckpointList checkpoints_;
  std::map<std::string, std::string> written_;  ///< By spec: how the job named its model.
  std::size_t work_ = 0;
  std::size_t book_bytes_ = 0;
};

}  // namespace plyscale
