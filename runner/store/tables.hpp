// The small tables of a results file. A job becomes these too, and ranks are briefed with them.
// Each row's `fields` names its columns once, for the file and for the wire.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace plyscale {

/// The `GameRow::grader` that is no agent.
inline constexpr const char* solver_grader = "solver";

/// What a rank is asked to do for one index. A file holds the kinds in this order.
enum class TaskKind : std::uint8_t { match, graded_position };
inline constexpr std::array task_kinds{TaskKind::match, TaskKind::graded_position};

/// A setting, for one kind of task. The row for its graded positions has a `grader` and one seat.
struct GameRow {
  std::string spec;
  std::string opening;
  std::uint64_t seed = 0;
  std::int32_t revision = 0;
  std::string parameters;  ///< JSON, defaults included.
  std::int32_t seats = 0;
  std::string book;
  std::int32_t anchor = -1;  ///< The agent that ratings count from.
  std::string grader;        ///< Empty, `solver`, or the spec of a reference agent.
  std::string rules;         ///< The rule sheet that defines the game, if one does.
  std::string title;         ///< The stem of that sheet's file.
  std::string adjudicate;    ///< The spec of its rule for ending matches early, or empty.

  TaskKind kind() const { return grader.empty() ? TaskKind::match : TaskKind::graded_position; }

  /// What messages call the game.
  const std::string& name() const { return title.empty() ? spec : title; }

  /// What tells one setting from another, in the order of stored matches.
  auto setting() const { return std::tie(spec, opening, seed, adjudicate); }

  /// The setting without its game: `opening none, seed 1`.
  std::string conditions() const;

  static void fields(auto&& visit) {
    visit("spec", &GameRow::spec);
    visit("opening", &GameRow::opening);
    visit("seed", &GameRow::seed);
    visit("revision", &GameRow::revision);
    visit("parameters", &GameRow::parameters);
    visit("seats", &GameRow::seats);
    visit("book", &GameRow::book);
    visit("anchor", &GameRow::anchor);
    visit("grader", &GameRow::grader);
    visit("rules", &GameRow::rules);
    visit("title", &GameRow::title);
    visit("adjudicate", &GameRow::adjudicate);
  }
  bool operator==(const GameRow&) const = default;
};

struct AgentRow {
  std::string spec;
  std::string label;  ///< The spec, unless the user gave one.
  std::int32_t revision = 0;
  std::string parameters;
  /// For an outside program: as JSON, the hash of each file that its command names or that it
  /// watches. Else empty.
  std::string files;

  static void fields(auto&& visit) {
    visit("spec", &AgentRow::spec);
    visit("label", &AgentRow::label);
    visit("revision", &AgentRow::revision);
    visit("parameters", &AgentRow::parameters);
    visit("files", &AgentRow::files);
  }
  bool operator==(const AgentRow&) const = default;
};

/// A pairing. Its counts are of matches, and fill every seating.
struct PlanRow {
  std::int32_t game = 0;
  std::array<std::int32_t, 2> agents{};
  std::uint64_t target = 0;
  std::string stop;         ///< A stopping rule as a spec, or empty.
  std::uint64_t least = 0;  ///< Played whatever the rule says.
  std::int32_t run = 0;     ///< The last that asked for it.
  std::int32_t record = 0;  ///< 1 if each decision is to be kept.

  static void fields(auto&& visit) {
    visit("game", &PlanRow::game);
    visit("agents", &PlanRow::agents);
    visit("target", &PlanRow::target);
    visit("stop", &PlanRow::stop);
    visit("least", &PlanRow::least);
    visit("run", &PlanRow::run);
    visit("record", &PlanRow::record);
  }

  /// See `AdaptiveExperiment::stand_ins`. No file holds one.
  bool is_stand_in() const { return target == 0; }

  /// The same whichever way round the agents are named.
  std::array<std::int32_t, 3> identity() const {
    return {game, std::min(agents[0], agents[1]), std::max(agents[0], agents[1])};
  }
  bool operator==(const PlanRow&) const = default;
};

/// One agent in one setting of an adaptive experiment.
struct EntryRow {
  std::int32_t experiment = 0;  ///< Its number among those of its job.
  std::int32_t game = 0;
  std::int32_t agent = 0;
  std::string
      role;         ///< `entrant`, `opponent`, or `first` for the entrant that the job names first.
  double cost = 0;  ///< A guess at the agent's core-seconds in a match. It is a power of two.
  std::int32_t run = 0;  ///< The last that asked for it.

  // The same in all rows of the experiment.
  std::string goal;
  std::uint64_t budget = 0;
  double precision = 0;
  std::int32_t record = 0;

  static void fields(auto&& visit) {
    visit("experiment", &EntryRow::experiment);
    visit("game", &EntryRow::game);
    visit("agent", &EntryRow::agent);
    visit("role", &EntryRow::role);
    visit("cost", &EntryRow::cost);
    visit("run", &EntryRow::run);
    visit("goal", &EntryRow::goal);
    visit("budget", &EntryRow::budget);
    visit("precision", &EntryRow::precision);
    visit("record", &EntryRow::record);
  }
  auto operator<=>(const EntryRow&) const = default;
};

/// A file that a job named.
struct InputRow {
  std::string path;  ///< As the job wrote it.
  std::string text;
  std::string models;    ///< In place of a text: the hashes of those that were taken from it.
  std::int32_t run = 0;  ///< The last that read it.

  static void fields(auto&& visit) {
    visit("path", &InputRow::path);
    visit("text", &InputRow::text);
    visit("models", &InputRow::models);
    visit("run", &InputRow::run);
  }
  bool operator==(const InputRow&) const = default;
};

struct RunRow {
  std::uint64_t id = 0;
  std::string name, job, version, commit, compiler, cpu, hosts;
  std::int32_t ranks = 0;
  std::int32_t threads = 0;  ///< Over all ranks.
  std::string shard, slurm_job;
  double start = 0;
  double end = 0;  ///< Its last commit.

  static void fields(auto&& visit) {
    visit("id", &RunRow::id);
    visit("name", &RunRow::name);
    visit("job", &RunRow::job);
    visit("version", &RunRow::version);
    visit("commit", &RunRow::commit);
    visit("compiler", &RunRow::compiler);
    visit("cpu", &RunRow::cpu);
    visit("hosts", &RunRow::hosts);
    visit("ranks", &RunRow::ranks);
    visit("threads", &RunRow::threads);
    visit("shard", &RunRow::shard);
    visit("slurm_job", &RunRow::slurm_job);
    visit("start", &RunRow::start);
    visit("end", &RunRow::end);
  }
  bool operator==(const RunRow&) const = default;
};

/// A model that a job has asked for: that of a training, after some of its games.
struct CheckpointRow {
  std::string game;     ///< Its spec.
  std::string learner;  ///< Likewise, with the games.
  std::int32_t revision = 0;
  std::string model;   ///< Its hash. Empty until it is trained, and from then on in the same file.
  double seconds = 0;  ///< Core-seconds, from the training's first game. 0 if they are not known.
  std::int32_t run = 0;  ///< The last that asked for it.

  static void fields(auto&& visit) {
    visit("game", &CheckpointRow::game);
    visit("learner", &CheckpointRow::learner);
    visit("revision", &CheckpointRow::revision);
    visit("model", &CheckpointRow::model);
    visit("seconds", &CheckpointRow::seconds);
    visit("run", &CheckpointRow::run);
  }
  bool operator==(const CheckpointRow&) const = default;
};

/// A match's key without its index: a setting and its agents by seat, as rows of the tables.
struct SeatingKey {
  std::int32_t game = 0;
  std::vector<std::int32_t> agents;

  static constexpr std::tuple sent{&SeatingKey::game, &SeatingKey::agents};
  auto operator<=>(const SeatingKey&) const = default;
};

struct Tables {
  std::vector<GameRow> games;
  std::vector<AgentRow> agents;
  std::vector<PlanRow> plan;
  std::vector<RunRow> runs;
  std::vector<CheckpointRow> checkpoints;
  std::vector<EntryRow> entries;
  std::vector<InputRow> inputs;

  static void fields(auto&& visit) {
    visit("games", &Tables::games);
    visit("agents", &Tables::agents);
    visit("plan", &Tables::plan);
    visit("runs", &Tables::runs);
    visit("checkpoints", &Tables::checkpoints);
    visit("entries", &Tables::entries);
    visit("inputs", &Tables::inputs);
  }
  bool operator==(const Tables&) const = default;

  /// The most seats of any game.
  int seats() const;

  bool has_adjudication() const {
    return std::ranges::any_of(games, [](const GameRow& game) { return !game.adjudicate.empty(); });
  }

  /// The first row of `games` with that spec. Throws BadInput if there is none.
  int row_of_game(const std::string& spec) const;

  /// The order of stored matches, which goes by what the rows say and not by their numbers.
  bool sorts_before(const SeatingKey& a, const SeatingKey& b) const;

  /// `connect4, opening none, seed 1: random vs greedy`.
  std::string describe(const SeatingKey& key) const;

  /// The ways in which a pairing's agents sit. Each is played once per index.
  std::vector<SeatingKey> seatings(const PlanRow& pairing) const;
};

/// How many of those there are.
int seating_count(int seats, const std::array<std::int32_t, 2>& agents);

/// A run that begins now in this process, on one thread.
RunRow new_run(std::string name);

}  // namespace plyscale
