#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "runner/store/tables.hpp"

namespace plyscale {

/// Where the rows of one set of tables went in another.
struct Renumbering {
  std::vector<std::int32_t> games, agents, runs;

  SeatingKey operator()(SeatingKey key) const;
  PlanRow operator()(PlanRow pairing) const;
  EntryRow operator()(EntryRow entry) const;
};

/// Tables that grow by taking in others. A row keeps its number, and counts once.
class TableUnion {
 public:
  const Tables& tables() const { return tables_; }

  /// The agents that came pinned by different sets of files.
  const std::set<std::int32_t>& partly_pinned() const { return partly_pinned_; }

  /// A sentence for each checkpoint that came with two different models. It keeps the first.
  const std::vector<std::string>& model_conflicts() const { return model_conflicts_; }

  /// The hash of a checkpoint's model, or empty.
  std::string model_of(const std::string& game, const std::string& learner) const;

  /// Of two rows for one pairing the later run's stays; a job's tables, which have no run, add
  /// none. A label in `more` replaces an older one. Throws BadInput if a game or an agent comes in
  /// a second revision.
  Renumbering add(const Tables& more);

  std::int32_t add(const GameRow& game);
  std::int32_t add(const AgentRow& agent);

 private:
  void add(const PlanRow& pairing);
  void add(const CheckpointRow& checkpoint);
  void add(const EntryRow& entry);
  void add(const InputRow& input);
  std::int32_t add(const RunRow& run);
  void check_revision(const std::string& spec, bool is_game, int revision);

  Tables tables_;
  std::map<std::tuple<std::string, std::string, std::uint64_t, std::string, std::string>,
           std::int32_t>
      games_;
  std::map<std::string, std::int32_t> agents_;
  std::map<std::string, std::int32_t> labels_;
  std::map<std::array<std::int32_t, 3>, std::int32_t> plan_;
  std::map<std::uint64_t, std::int32_t> runs_;
  std::map<std::pair<bool, std::string>, int> revisions_;
  std::set<std::int32_t> partly_pinned_;
  std::map<std::pair<std::string, std::string>, std::int32_t> checkpoints_;
  std::vector<std::string> model_conflicts_;
  // Both by the job's name, and then by what tells its rows apart.
  std::map<std::tuple<std::string, int, int, int>, std::int32_t> entries_;
  std::map<std::tuple<std::string, std::string, std::uint64_t>, std::int32_t> inputs_;
};

/// Throws BadInput if an agent of `more` has the command and the user's revision of one that is
/// `known`, but a file that pins both has changed in between.
void check_same_programs(std::span<const AgentRow> known, std::span<const AgentRow> more);

/// Throws BadInput if an agent of `more` leaves out a file that it is `known` to watch.
void check_still_watched(std::span<const AgentRow> known, std::span<const AgentRow> more);

/// Two values of `AgentRow::files` as one. A file in both keeps its `known` hash.
std::string joined_files(const std::string& known, const std::string& more);

}  // namespace plyscale
