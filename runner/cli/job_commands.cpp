#include <memory>
#include <string>
#include <vector>

#include <unistd.h>

#include "analysis/render/render.hpp"
#include "runner/cli/command.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/dry_run_text.hpp"
#include "runner/cli/progress_display.hpp"
#include "runner/cli/ranks.hpp"
#include "runner/cluster/launch.hpp"
#include "runner/job/job.hpp"
#include "runner/query/report.hpp"
#include "runner/run/run_driver.hpp"
#include "runner/run/submit.hpp"
#include "runner/store/model_file.hpp"
#include "runner/store/segments.hpp"
#include "runner/system/host.hpp"
#include "runner/system/signals.hpp"
#include "runner/system/wording.hpp"
#include "slurm/quoting.hpp"

namespace plyscale {
namespace {

struct RunCommand : RunOptions {
  int ranks = 0;  ///< Above 0, starts that many under mpirun.
  bool dry_run = false;
  bool quiet = false;
  bool bar = false;  ///< Draws the bar though standard error is no terminal.
  double patience = usual_patience;
  fs::path receipt;           ///< Gets `done N` or `stopped N`, with the number of matches played.
  std::string game, learner;  ///< For `train`, whose job they are.

  bool is_train() const { return !learner.empty(); }
  Job read(const Catalog& catalog) const {
    return is_train() ? training_job(game, learner, catalog) : read_job(job, catalog);
  }
};

std::string resuming_command(const RunCommand& options, const Context& context,
                             const fs::path& file, int ranks) {
  std::vector<std::string> words{context.command_line.front(), "run", options.job, "-o", file};
  if (options.is_train())
    words = {words.front(), "train", options.game, options.learner, "-o", file};
  if (!options.receipt.empty() && !environment("SLURM_JOB_ID").empty()) {
    words[1] = "submit";
    return slurm::for_shell(words) +
           "  # with the options that you gave before, unless the job requeues itself";
  }
  const Shard shard = Shard::parse(options.shard);
  if (ranks > 1) words.insert(words.end(), {"--ranks", std::to_string(ranks)});
  if (options.threads > 0)
    words.insert(words.end(), {"--threads", std::to_string(options.threads)});
  if (shard.count > 1) words.insert(words.end(), {"--shard", shard.text()});
  if (options.shared) words.emplace_back("--shared");
  if (options.mix_hardware) words.emplace_back("--mix-hardware");
  if (options.train_only && !options.is_train()) words.emplace_back("--train-only");
  return slurm::for_shell(words);
}

std::string what_is_kept(const fs::path& file, const std::vector<fs::path>& lost) {
  if (!lost.empty()) {
    return fmt::format(
        "What was stored in {}{} was deleted or damaged during the run, and must be played again",
        lost.front().string(),
        lost.size() > 1 ? " and " + counted(lost.size() - 1, "other file", "other files") : "");
  }
  return "All that finished is kept" +
         (segments_of(file).empty() ? "" : ", in segments under " + parts_folder(file).string());
}

int lead_run(const RunCommand& options, const Context& context, RankMonitor& monitor) {
  using enum ProgressDisplay::Style;
  ProgressDisplay display(options.quiet                                 ? none
                          : options.bar || ::isatty(STDERR_FILENO) != 0 ? bar
                                                                        : lines);
  const RunObserver observer = display.observer();
  const Job job = options.read(context.catalog);
  const auto [file, played, was_stopped, report, lost, trained] =
      drive_run(options, job, context.catalog, monitor, observer);
  if (was_stopped) {
    const std::string training = counted(trained, "game", "games") + " of training";
    observer.notices.note(fmt::format(
        "stopped after {}. {}{}; to go on:\n  {}",
        options.train_only ? training
                           : show_matches(played) + (trained > 0 ? " and " + training : ""),
        what_is_kept(file, lost),
        job.tables.checkpoints.empty() ? "" : ", but of a training only its last stored state",
        resuming_command(options, context, file, monitor.network().size())));
  } else if (report) {
    print(analysis::to_text(*report));
  } else if (options.is_train()) {
    print(spec_of_stored_model(file, job.tables.checkpoints.front()) + '\n');
  } else if (!options.train_only) {
    observer.notices.progress(fmt::format("once every shard is done: plyscale merge {0} -o {0}",
                                          slurm::for_shell(file.string())));
  }
  if (!options.receipt.empty()) {
    print(fmt::format("{} {}\n{}", was_stopped ? "stopped" : "done", played,
                      trained > 0 ? fmt::format("trained {}\n", trained) : ""),
          options.receipt);
  }
  return was_stopped ? exit_stopped : exit_done;
}

int launch(const RunCommand& options, const Context& context) {
  // A mistake in the job is better refused before mpirun has been waited for.
  Shard::parse(options.shard);
  if (fs::is_regular_file(options.job) || !fs::exists(options.job)) options.read(context.catalog);
  std::vector<std::string> arguments(context.command_line.begin() + 1, context.command_line.end());
  if (::isatty(STDERR_FILENO) != 0 && !options.bar)
    arguments.insert(arguments.begin() + 1, "--bar");
  const int code = launch_ranks(options.ranks, arguments);
  // mpirun drops a report that it cannot print.
  if (code == exit_done && !options.shared) check_standard_output();
  return code;
}

/// The only task of a Slurm step may start ranks, but one of several may not, nor a rank of mpirun.
bool starts_ranks(const RunCommand& options) {
  const Launch own = Launch::of_this_process();
  if (options.ranks == 0 || options.dry_run) return false;
  return own.by == Launch::By::user ||
         (own.by != Launch::By::mpirun && own.processes == 1 && options.ranks > 1);
}

/// This process's part: alone, as a rank, or as the launcher. Returns its exit code.
int run_job(const RunCommand& options, const Context& context) {
  if (!options.dry_run) catch_stop_signals();
  if (starts_ranks(options)) return launch(options, context);
  Network network;
  if (options.dry_run) {
    if (network.rank() == 0) print(text_of(estimate_run(options, context.catalog, console())));
    return exit_done;
  }
  if (network.rank() == 0 && options.ranks > 0 && options.ranks != network.size()) {
    console().warn(fmt::format("--ranks {} has no effect, since a launcher has started {}",
                               options.ranks, counted(network.size(), "rank", "ranks")));
  }
  return take_part(network, context.catalog, options.patience,
                   [&](RankMonitor& monitor) { return lead_run(options, context, monitor); });
}

Option job_argument(fs::path& job) { return text("JOB", "", job, "the job file").required(); }
Option results_option(fs::path& file) {
  return text("-o,--output", "FILE", file, "the results file (default: NAME.h5)");
}

Option ranks_option(RunCommand& o) {
  return number("--ranks", o.ranks, 1, 100'000, "start this many ranks with mpirun");
}
Option threads_option(RunCommand& o) {
  return number("--threads", o.threads, 1, 1024, "threads per rank (default: its cores)");
}
Option quiet_flag(RunCommand& o) { return flag("-q,--quiet", o.quiet, "show no progress"); }
Option bar_flag(RunCommand& o) {
  return flag("--bar", o.bar, "draw the progress bar, also when not on a terminal");
}

Command train_command() {
  const auto o = std::make_shared<RunCommand>();
  o->train_only = true;
  return {"train",
          "Train one model, and print the eval that plays by it",
          {game_argument(o->game),
           text("LEARNER", "", o->learner, "such as ntuple(games=100000)").required(),
           text("-o,--output", "FILE", o->output, "the file to keep it in").required(),
           ranks_option(*o), threads_option(*o), quiet_flag(*o), bar_flag(*o)},
          [o](const Context& context) {
            if (!o->is_train()) throw BadInput("LEARNER is empty; try ntuple(games=100000)");
            return run_job(*o, context);
          }};
}

Command run_command() {
  const auto o = std::make_shared<RunCommand>();
  return {
      "run",
      "Play what a job still lacks, and print the report",
      {job_argument(o->job), results_option(o->output), ranks_option(*o), threads_option(*o),
       text("--shard", "K/N", o->shard, "play only part K of N, counting from 0"),
       flag("--shared", o->shared, "other shards write FILE too; leave the segments for `merge`"),
       flag("--dry-run", o->dry_run, "print the plan and an estimate of time, memory and disk"),
       flag("--train-only", o->train_only, "train the job's models, and play no match"),
       quiet_flag(*o), bar_flag(*o), mix_hardware_flag(o->mix_hardware),
       number("--patience", o->patience, 2, 86'400,
              "seconds of silence after which a rank is dead (120)"),
       text("--receipt", "PATH", o->receipt,
            "write `done N` or `stopped N` there, for batch scripts")},
      [o](const Context& context) { return run_job(*o, context); }};
}

struct SubmitCommand : SubmitOptions {
  bool wait = false;
  bool dry_run = false;

  int run(const Catalog& catalog) const {
    const PreparedSubmission submission(*this, catalog, console());
    if (dry_run) {
      print(submission.scripts());
      return exit_done;
    }
    submission.queue(wait,
                     [](const std::string& id) { print("Submitted batch job " + id + '\n'); });
    if (wait)
      print(analysis::to_text(
          report_on(open_results(submission.results(), console()), {}, console())));
    return exit_done;
  }
};

Command submit_command() {
  const auto o = std::make_shared<SubmitCommand>();
  const auto site = [&](const std::string& key, const char* value_name, const char* help) {
    return list("--" + key, value_name, o->site[key], help);
  };
  return {
      "submit",
      "Queue a job on Slurm, requeueing until it is done",
      {job_argument(o->job), results_option(o->output),
       site("nodes", "N", "nodes, with one rank each (1)"),
       site("cores", "N", "cores per node (default: whole nodes)"),
       site("mem", "M", "memory per node, or `default` for the site's (default: as needed)"),
       site("time", "T", "the time limit of each round"), site("partition", "P", "the partition"),
       site("account", "A", "the account"),
       site("array", "N", "run N shards, and then a merge; N%M runs M at a time"),
       list("--module,--modules", "M", o->site["modules"], "load this module; may be repeated"),
       site("setup", "COMMAND", "run this shell command first; may be repeated"),
       site("wrapper", "COMMAND", "start each rank through this command, such as a container's"),
       site("mpi", "PLUGIN", "srun's MPI plug-in (pmix, or pmi2 with MPICH)"),
       list("--merge-option", "OPTION", o->site["merge_options"],
            "an option for the sbatch of an array's merge; may be repeated"),
       flag("--wait", o->wait, "wait for the end, and print the report"),
       flag("--dry-run", o->dry_run, "print the script, and queue nothing"),
       mix_hardware_flag(o->mix_hardware),
       list("SBATCH_OPTION", "", o->site["options"], "more options for sbatch, after --")},
      [o](const Context& context) { return o->run(context.catalog); }};
}

}  // namespace

std::vector<Command> job_commands() { return {run_command(), submit_command(), train_command()}; }

}  // namespace plyscale
