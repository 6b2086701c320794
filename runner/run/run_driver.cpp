#include "runner/run/run_driver.hpp"

#include <functional>
#include <future>
#include <utility>

#include <fmt/ranges.h>

#include "engine/base/error.hpp"
#include "runner/job/engine_trials.hpp"
#include "runner/job/job.hpp"
#include "runner/job/remotes.hpp"
#include "runner/run/pooling.hpp"
#include "runner/run/training_setup.hpp"
#include "runner/store/plan.hpp"
#include "runner/store/report_builder.hpp"
#include "runner/store/segments.hpp"
#include "runner/store/tables.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

class RunDriver {
 public:
  RunDriver(const RunOptions& options, Job job, const Catalog& catalog, RankMonitor& monitor,
            const RunObserver& observer)
      : options_(options),
        monitor_(monitor),
        observer_(observer),
        shard_(Shard::parse(options.shard)),
        job_(std::move(job)),
        file_(job_.results_file(options.output)),
        remotes_(job_, catalog),
        plan_(catalog, job_.tables, job_.inputs.folder()),
        ranks_(monitor.roll_call(plan_), options.threads, plan_.widest_timed_agent()) {
    notices_.warn(job_.warnings);
    check_commands(job_, catalog);
    ranks_.check_signatures();
    remotes_.check_shards(shard_.count);
    if (!ranks_.is_on_one_host()) remotes_.check_suit_several_hosts();
    for (int agent = 0; agent < std::ssize(job_.tables.agents); ++agent) {
      at_place(job_.agent_places[agent], [&] { ranks_.check_clock_is_fair(plan_.agent(agent)); });
    }
    notices_.warn(ranks_.warnings());
  }

  RunOutcome run() {
    std::optional<Store> store;
    RunOutcome outcome{file_};
    try {
      store.emplace(file_, options_.shared ? std::optional(shard_) : std::nullopt, pulse_,
                    notices_);
      do_what_is_missing(*store, outcome);
      if (!store->lost().empty()) throw Stopped();
      if (store->is_shared()) return outcome;
      if (options_.train_only) {
        merge_models(*store);
      } else {
        outcome.report = merge_and_report(*store);
      }
    } catch (const Stopped&) {
      outcome.was_stopped = true;
      if (store) outcome.lost = store->lost();
    }
    return outcome;
  }

 private:
  /// What the job lacks in its results.
  struct Work {
    Backlog backlog;
    std::vector<Course> courses;
    TrainingScheduler training;
    Learned imported;
  };

  void do_what_is_missing(const Store& store, RunOutcome& outcome) {
    FaultQuarantine quarantine(job_.tables, job_.forfeit_limit, ranks_.total_cores());
    Work work = compare_with(store, quarantine);
    Scheduler scheduler({}, ranks_.total_cores());
    ModelGate gate(plan_, scheduler, work.courses);
    const Dispatcher dispatcher{plan_, remotes_, work.backlog, scheduler, gate};
    if (!options_.train_only) {
      remotes_.check_are_available(work.backlog.most_missing(), pulse_);
      try_out_engines(job_, plan_, work.backlog.most_missing(), pulse_);
      dispatcher.schedule_due();
    }
    if (scheduler.is_done() && work.courses.empty() && !changes_tables_) {
      notices_.progress(
          fmt::format("{} already holds every {}", file_.string(),
                      options_.train_only ? "model that is asked for" : "match of " + job_.name));
      return;
    }
    announce(work, scheduler.matches() + work.backlog.unplanned());
    const Stopwatch stopwatch;
    Tables tables = job_.tables;
    const RunRow run = run_row();
    tables.runs = {run};
    tables.inputs = job_.inputs.rows();
    std::erase_if(tables.plan, std::mem_fn(&PlanRow::is_stand_in));
    Committer committer(store, std::move(tables), work.imported);
    Coordinator coordinator(
        {monitor_, ranks_, dispatcher, work.training, quarantine, store, committer, observer_},
        run);
    coordinator.run();
    outcome.played = coordinator.played();
    outcome.trained = work.training.saved_games();
    pulse_();
    notices_.progress(fmt::format(
        "{} in {}", options_.train_only ? "trained" : "played " + show_matches(outcome.played),
        show_duration(stopwatch.seconds())));
  }

  void announce(const Work& work, std::uint64_t matches) const {
    std::vector<std::string> parts;
    if (!work.courses.empty() || options_.train_only)
      parts.push_back("training for " + counted(games_left_in(work.courses), "game", "games"));
    if (!options_.train_only) {
      const char* const bound = work.backlog.unplanned() > 0 ? "up to "
                                : work.backlog.holds_back()  ? "at least "
                                                             : "";
      parts.push_back(fmt::format("playing {}{}", bound, show_matches(matches)));
    }
    notices_.progress(fmt::format("{} into {} on {}, {} in all", fmt::join(parts, " and "),
                                  file_.string(), counted(ranks_.size(), "rank", "ranks"),
                                  counted(ranks_.total_cores(), "thread", "threads")));
    if (shard_.count > 1 && !job_.tables.entries.empty())
      notices_.warn("one shard plays all of an adaptive experiment; to use more cores, add ranks");
    if (shard_.count > 1 && !options_.train_only && !work.courses.empty()) {
      notices_.warn(
          "every shard trains all the missing models; to train each once, first run the job with "
          "--train-only");
    }
  }

  Work compare_with(const Store& store, FaultQuarantine& quarantine) {
    Results stored = store.load(pulse_);
    const Tables before = stored.tables();
    const Renumbering numbers = at_place(file_.string(), [&] { return stored.add(job_.tables); });
    std::vector<PlanRow> plan = job_.tables.plan;
    for (PlanRow& row : plan) row = numbers(row);
    changes_tables_ = stored.tables() != before || changes_plan(before, plan, numbers);
    Work work{backlog_for(stored), courses_of(job_.tables, stored, shard_, options_.train_only)};
    for (const PlanRow& row : work.backlog.pairings()) {
      if (!plan_.has_outside_agent(row)) continue;
      for (const SeatingKey& key : job_.tables.seatings(row)) {
        const StoredSeating& seating = stored.seating(numbers(key));
        if (seating.matches > 0) quarantine.recall(key, seating.indexes);
      }
    }
    work.training = schedule_training(work.courses, job_.tables, stored, pulse_);
    if (options_.train_only) return work;
    const std::map<int, std::uint64_t> missing = work.backlog.most_missing();
    if (!missing.empty()) notices_.warn(warnings_of_pooling(stored, plan));
    work.imported = gather_models(plan_, missing, stored, pulse_);
    if (options_.mix_hardware) return work;
    const std::string cpus = ranks_.cpus();
    for (const auto& [pairing, matches] : missing) check_one_cpu_model(stored, plan[pairing], cpus);
    if (work.backlog.unplanned() == 0) return work;
    for (const PlanRow& row : work.backlog.pairings().subspan(plan.size()))
      check_one_cpu_model(stored, numbers(row), cpus);
    return work;
  }

  /// `plan` is the job's, in the rows of `stored`.
  bool changes_plan(const Tables& stored, std::vector<PlanRow> plan,
                    const Renumbering& numbers) const {
    if (plan.empty()) return false;
    std::erase_if(plan, std::mem_fn(&PlanRow::is_stand_in));
    std::vector<EntryRow> entries = job_.tables.entries;
    for (EntryRow& row : entries) row = numbers(row);
    return !is_planned(stored, job_.name, std::move(plan), std::move(entries));
  }

  Backlog backlog_for(Results& stored) const {
    return {job_.tables, stored, stored.add(job_.tables), shard_, pulse_};
  }

  void merge_models(const Store& store) const {
    const Results results = store.load(pulse_);
    if (!courses_of(job_.tables, results, shard_, true).empty()) throw Stopped();
    if (!segments_of(file_).empty()) store.rewrite(results, {}, pulse_);
  }

  analysis::Report merge_and_report(const Store& store) {
    Results results = store.load(pulse_);
    // A segment may have been damaged, and set aside, since it was committed.
    if (!backlog_for(results).most_missing().empty()) throw Stopped();
    ReportBuilder builder(results);
    if (segments_of(file_).empty()) {
      warn_of_doubts(results, notices_);
      builder.add_all(results, results.entries(), pulse_);
      return std::move(builder).finish();
    }
    FoldOptions options{ranks_.cores_of_first_host(),
                        std::bind_front(&ReportBuilder::add, &builder),
                        std::bind_front(&ReportBuilder::needs_moves, &builder)};
    std::future<analysis::Report> report;
    options.on_visited = [&] { report = std::async([&] { return std::move(builder).finish(); }); };
    store.rewrite(results, options, pulse_);
    return report.get();
  }

  RunRow run_row() const {
    RunRow run = new_run(job_.name);
    run.job = job_.inputs.job_text();
    run.cpu = ranks_.cpus();
    run.hosts = ranks_.hosts();
    run.ranks = ranks_.size();
    run.threads = ranks_.total_cores();
    run.shard = shard_.text();
    return run;
  }

  const RunOptions& options_;
  RankMonitor& monitor_;
  const RunObserver& observer_;
  const Notices& notices_ = observer_.notices;
  const Pulse pulse_ = [this] { monitor_.pulse(); };
  Shard shard_;
  Job job_;
  fs::path file_;
  ggp::Remotes remotes_;
  LoadedPlan plan_;
  RankList ranks_;
  bool changes_tables_ = false;
};

}  // namespace

RunOutcome drive_run(const RunOptions& options, Job job, const Catalog& catalog,
                     RankMonitor& monitor, const RunObserver& observer) {
  return RunDriver(options, std::move(job), catalog, monitor, observer).run();
}

}  // namespace plyscale
