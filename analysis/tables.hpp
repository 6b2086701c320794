// What the analysis is given: plain tables, and the matches as a stream of blocks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace plyscale::analysis {

/// An inner spec is several of these: `eval` with its name, and `eval.mobility` and so on.
struct Parameter {
  std::string name;
  std::string text;              ///< As a canonical spec writes it.
  std::optional<double> number;  ///< Set when the value is numeric.
  bool is_written = true;        ///< A canonical spec leaves out those at their default.
};

/// A game or an agent.
struct Spec {
  std::string text;                   ///< Canonical: `alphabeta(depth=6)`.
  std::string name;                   ///< `alphabeta`.
  std::vector<Parameter> parameters;  ///< Sorted by name, defaults included.
};

struct Agent {
  Spec spec;
  std::string label;    ///< The user's own text, or else the spec.
  std::string learner;  ///< The spec of its evaluation, if that is trained; else empty.
};

/// A trained model.
struct Checkpoint {
  std::string game;  ///< Its spec.
  std::string learner;
  std::string model;        ///< Its hash.
  double core_seconds = 0;  ///< From its training's first game; 0 if they are not known.
};

struct Setting {
  Spec game;
  std::string opening;  ///< `none`, `random(plies=4)` or `book(hash=...)`.
  std::uint64_t seed = 0;
  int seats = 2;
  std::uint64_t book_lines = 0;  ///< Opening i is line i mod `book_lines`; 0 without a book.
  std::optional<int> anchor;     ///< The agent that is rated 0, if it has matches here.
  std::string title;             ///< What people call a game whose spec is a hash; else empty.
  /// The book's lines, each ending in a newline, with one space between plies. Without this text,
  /// the lines are taken to differ.
  std::string book;
  std::vector<std::string> caveats;  ///< Sentences about the game, which become warnings.
  std::string adjudicate;            ///< The spec of its rule for ending matches early, or empty.
  bool is_adaptive = false;          ///< Its pairings may then be short, and share no openings.
  std::string proper_name;           ///< For figures, such as `Connect Four`. It may be empty.

  const std::string& name() const { return title.empty() ? game.text : title; }
};

/// Stops a pairing once its Elo interval is within plus or minus `elo`.
struct Precision {
  double elo = 0;
};

/// Stops a pairing once a sequential probability ratio test decides between two Elo differences.
struct Sprt {
  double elo0 = 0;
  double elo1 = 10;
  double alpha = 0.05;
  double beta = 0.05;
};

/// A pairing that a job asked for. Matches may also be stored without one.
struct Pairing {
  int setting = 0;
  int a = 0;                 ///< Results are given from this agent's side.
  int b = 0;                 ///< Equal to `a` in self-play.
  std::uint64_t target = 0;  ///< Matches over all seatings; the cap, under a stopping rule.
  std::optional<Precision> precision;  ///< At most one of the two rules is set.
  std::optional<Sprt> sprt;
};

enum class Goal : bool { ratings, best };

/// An experiment whose pairings are chosen as it goes. Its games have two seats.
struct Field {
  Goal goal = Goal::ratings;
  std::uint64_t budget = 0;  ///< In matches.
  double precision = 0;      ///< In Elo. Unless it is 0, it may end the experiment sooner.
  std::vector<int> settings;
  std::vector<double> weights;  ///< Of each of those in a mean over them. They sum to 1.
  std::vector<int> agents;      ///< The entrants, and then any opponents.
  int entrants = 0;
  int first_named = 0;  ///< The place among them of the one that the job names first.
  std::vector<std::vector<double>> costs;  ///< Of a match, by place of setting and agent.

  /// Those of a first round, in which every entrant plays in every setting.
  std::uint64_t least_pairs() const {
    return settings.size() * entrants * std::max<std::size_t>(agents.size() - entrants, 1);
  }
};

/// One invocation that played matches.
struct Run {
  std::string name;  ///< The job's.
  std::string job;   ///< The job file's text.
  std::string version, commit, compiler, cpu, hosts, slurm_job;
  int ranks = 1;
  int threads = 1;   ///< Over all ranks.
  double start = 0;  ///< Seconds since 1970, UTC.
  double end = 0;
};

/// Settings and agents are named by their row in these tables, which are in the jobs' order.
struct Tables {
  std::vector<Setting> settings;
  std::vector<Agent> agents;
  std::vector<Pairing> plan;
  std::vector<Run> runs;
  std::vector<Checkpoint> checkpoints;
  std::vector<Field> fields;
};

/// The values of `Block::end`.
enum class Ending : std::uint8_t {
  rules,
  illegal,
  timeout,
  crash,
  resignation,
  adjudication,
  max_plies
};

/// Matches of one setting and seating, with consecutive indexes.
///
/// Blocks arrive grouped by setting, within a setting by seating, and within a seating by rising
/// index. No key comes twice, and any may be missing. The spans last for one call.
struct Block {
  int setting = 0;
  std::span<const int> agents;  ///< By seat.
  std::uint64_t first_index = 0;

  // One value per match.
  std::span<const std::int32_t> plies;   ///< Opening included.
  std::span<const std::uint8_t> end;     ///< Each is an Ending.
  std::span<const std::uint64_t> trace;  ///< A hash of the moves.

  // One value per match and seat: match m's seat s is at m * agents.size() + s.
  std::span<const float> score;
  std::span<const float> points;  ///< NaN in a game that has none.
  std::span<const std::int32_t> faults;
  std::span<const std::int32_t> moves_made;  ///< Opening excluded, so it may be 0.
  std::span<const std::int64_t> nodes;       ///< Over the whole match.
  std::span<const float> depth;              ///< The mean depth completed; 0 without a search.
  std::span<const float> seconds;            ///< Wall time over the whole match.
  std::span<const float> slowest;            ///< The longest move, in seconds.
};

/// How long the agents took over some matches or graded positions, all of one run. The spans last
/// for one call.
struct Timings {
  int setting = 0;
  int run = 0;
  std::span<const int> agents;  ///< By seat.

  // Laid out as in a Block.
  std::span<const float> seconds;
  std::span<const float> cpu_seconds;  ///< Over all threads; NaN where it is not known.
};

/// The recorded moves of some matches of one seating. The spans last for one call.
struct Decisions {
  int setting = 0;
  std::span<const int> agents;  ///< By seat.

  // One value per move.
  std::span<const std::int32_t> ply;
  std::span<const std::int32_t> seat;
  std::span<const double> value;  ///< NaN where the agent gave none.
  std::span<const float> seconds;
};

/// Random openings are told apart at indexes below this, which bounds the memory that it takes.
inline constexpr std::uint64_t most_hashed_openings = std::uint64_t{1} << 18;

/// A hash of the moves of each random opening, for consecutive indexes. They arrive among the
/// setting's blocks, before the first with those indexes. The span lasts for one call.
struct OpeningHashes {
  int setting = 0;
  std::uint64_t first_index = 0;
  std::span<const std::uint64_t> hashes;
};

/// One fault, of the few that are stored with a remark.
struct Incident {
  int setting = 0;
  int agent = 0;
  int seat = 0;
  std::uint64_t index = 0;
  std::uint8_t kind = 0;  ///< As `Block::end`.
  std::string remark;     ///< What happened. It may have several lines.
};

/// One agent's moves in some of a setting's accuracy positions. The spans last for one call.
struct Answers {
  int setting = 0;
  int agent = 0;
  std::optional<int> reference;  ///< The agent that graded them, if the solver did not.

  // One value per position.
  std::span<const std::int32_t> phase;
  std::span<const float> best;  ///< The mover's result under best play: 1, 0.5 or 0.
  std::span<const float> got;   ///< The same after the agent's move.
  std::span<const std::int64_t> nodes;
  std::span<const float> depth;
  std::span<const float> seconds;
};

}  // namespace plyscale::analysis
