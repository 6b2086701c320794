// The messages between rank 0 and the other ranks. All are point to point, since a collective would
// spin on a core and hang on a dead rank.
//
//   rank 0                          each other rank
//   Briefing  ------------------>   builds the games and agents
//             <------------------   Hello
//   Start     ------------------>   all its cores are now free
//   Delivery  ------------------>   keeps a model, which the next batch needs
//   Batch     ------------------>   plays it at once; rank 0 never sends more than fits
//             <------------------   Update, when a batch ends and every second
//   Halt      ------------------>   discards the matches in flight
//             <------------------   Update with `last` set
//   Flush     ------------------>   if it is a writer, commits all that it holds
//             <------------------   Flushed
//   Dismissal ------------------>   exits. It may come at any point, as after bad input
//
// A rank pulls work by handing back a finished batch, which frees its cores. Rank 0 plays too, and
// makes the same updates to itself without MPI. It sends a Heartbeat now and then, and either side
// gives up on the other after a long silence.
//
// When matches come faster than rank 0 can store them, their batches name other ranks as writers.
// An Update then goes by way of the writer, which takes those matches out and passes the rest on.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "runner/cluster/batch.hpp"
#include "runner/store/rows.hpp"
#include "runner/store/store.hpp"
#include "runner/system/cpus.hpp"

namespace plyscale {

/// When one rank dies, mpirun signals the rest and kills them within a second. So a rank that does
/// not answer a stop is named this soon.
inline constexpr double seconds_to_name_a_rank = 0.6;

struct Briefing {
  Tables tables;
  std::string folder;  ///< Where programs run.

  static constexpr std::tuple sent{&Briefing::tables, &Briefing::folder};
};

struct Hello {
  std::string host;
  std::string cpu;
  std::vector<LogicalCpu> usable_cpus;
  std::vector<CpuQuota> quotas;
  std::uint64_t signature = 0;

  static constexpr std::tuple sent{&Hello::host, &Hello::cpu, &Hello::usable_cpus, &Hello::quotas,
                                   &Hello::signature};
};

struct Start {
  std::int32_t cores = 1;
  Store::Address store;  ///< Where it is to write, if it becomes a writer.
  RunRow run;

  static constexpr std::tuple sent{&Start::cores, &Start::store, &Start::run};
};

struct Delivery {
  std::string evaluation;  ///< The spec that stands for the model in its game.
  learning::Model model;

  static constexpr std::tuple sent{&Delivery::evaluation, &Delivery::model};
};

/// Why a run must end.
struct RunError {
  std::string cause;          ///< Empty while there is none.
  bool is_bad_input = false;  ///< It is a fault that play found in a rule sheet.

  explicit operator bool() const { return !cause.empty(); }

  static constexpr std::tuple sent{&RunError::cause, &RunError::is_bad_input};
};

/// Matches that a writer has taken out of an update.
struct Kept {
  SeatingKey key;
  std::uint64_t matches = 0;

  static constexpr std::tuple sent{&Kept::key, &Kept::matches};
};

struct Update {
  std::int32_t rank = 0;     ///< Whose it is.
  std::uint64_t number = 0;  ///< Among that rank's, since one may overtake another at a writer.
  std::int32_t writer = 0;
  std::vector<MatchBlock> blocks;      ///< Matches finished since the last update.
  std::vector<MatchBlock> for_writer;  ///< More of them.
  std::vector<Kept> kept;
  std::vector<Batch> finished;  ///< Their matches are all in this update or earlier ones.
  std::string playing;          ///< The key of a match in flight, in case the rank dies.
  RunError error;
  bool last = false;
  std::vector<TrainingResult> trained;  ///< Of the finished batches.

  static constexpr std::tuple sent{&Update::rank,     &Update::number,     &Update::writer,
                                   &Update::blocks,   &Update::for_writer, &Update::kept,
                                   &Update::finished, &Update::playing,    &Update::error,
                                   &Update::last,     &Update::trained};
};

/// The rank has been told to stop the run.
struct Signalled {};

/// A writer waits for its disk, so the updates of other ranks are held up.
struct Congested {};

struct Flush {};

/// A writer also sends this unasked, when a commit has failed.
struct Flushed {
  std::vector<std::string> segments;  ///< The names of those that it leaves.
  std::string failure;

  static constexpr std::tuple sent{&Flushed::segments, &Flushed::failure};
};

struct Halt {};
struct Heartbeat {};

struct Dismissal {
  std::int32_t exit_code = 0;
};

using Message = std::variant<Briefing, Hello, Start, Delivery, Batch, Update, Signalled, Congested,
                             Halt, Flush, Flushed, Heartbeat, Dismissal>;

/// Every rank runs the same program on the same byte order, so values travel as they lie in memory.
std::string pack(const Message& message);
Message unpack(std::string_view bytes);

}  // namespace plyscale
