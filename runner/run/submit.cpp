#include "runner/run/submit.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <thread>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "runner/cluster/launch.hpp"
#include "runner/cluster/rank_list.hpp"
#include "runner/job/remotes.hpp"
#include "runner/run/sizing.hpp"
#include "runner/store/courses.hpp"
#include "runner/store/store.hpp"
#include "runner/store/submissions.hpp"
#include "runner/system/host.hpp"
#include "slurm/command.hpp"
#include "slurm/quoting.hpp"

namespace plyscale {
namespace {

/// The command line adds to the job's `options`, and replaces its other settings.
slurm::Site site_for(const Job& job, const SubmitOptions& options) {
  slurm::Site site = job.site;
  for (const auto& [key, values] : options.site) {
    if (values.empty()) continue;
    if (key == "modules") site.modules.clear();
    if (key == "setup") site.setup.clear();
    if (key == "merge_options") site.merge_options.clear();
    for (const std::string& value : values) site.set(key, value);
  }
  if (site.mpi.empty()) site.mpi = usual_srun_plugin();
  return site;
}

void check_shell_code(const slurm::Site& site) {
  for (const std::string& command : site.setup) {
    if (!slurm::is_valid_shell(command, "setup"))
      throw BadInput("setup has {}, which is not a whole shell command", in_quotes(command));
  }
  if (!site.wrapper.empty() && !slurm::is_valid_shell("words=(" + site.wrapper + "\n)", "wrapper"))
    throw BadInput("wrapper must be one command with its arguments, not {}",
                   in_quotes(site.wrapper));
}

/// Refuses now what the run would refuse after hours in the queue.
void check_can_run(const Job& job, const slurm::Submission& submission, const LoadedPlan& plan,
                   const Notices& notices) {
  const slurm::Site& site = submission.site;
  const Catalog& catalog = plan.catalog();
  check_shell_code(site);
  // A container has files of its own.
  if (site.wrapper.empty()) {
    const bool keeps_path = site.modules.empty() && site.setup.empty();
    check_commands(job, catalog, keeps_path ? SearchPath::same : SearchPath::may_differ);
  }
  for (int agent = 0; agent < std::ssize(job.tables.agents) && site.cores > 0; ++agent) {
    at_place(job.agent_places[agent],
             [&] { check_clock_is_fair(plan.agent(agent), site.cores, "a rank"); });
  }
  const ggp::Remotes remotes(job, catalog);
  remotes.check_shards(site.array);
  if (site.nodes > 1) remotes.check_suit_several_hosts();
  if (plan.widest_timed_agent() > 0 && !submission.mix_hardware &&
      !slurm::value_of(slurm::directives_of(site.options), "constraint")) {
    notices.note(
        "a pairing with a time budget must keep to one CPU model; if the partition has several, "
        "add -- --constraint=FEATURE");
  }
}

/// Throws BadInput if the job cannot add to them.
std::uint64_t count_stored_matches(const Job& job, const fs::path& results) {
  Results stored;
  stored.add_with_segments(results);
  at_place(results.string(), [&] { stored.add(job.tables); });
  return stored.matches();
}

bool lacks_models(const Job& job, const fs::path& results) {
  if (job.tables.checkpoints.empty()) return false;
  Results stored;
  stored.add_with_segments(results);
  return !courses_for(job.tables.checkpoints, stored).empty();
}

/// A job of the last submission that has yet to leave the queue.
std::optional<std::string> unfinished_job(const fs::path& results) {
  const SubmissionFolders earlier(results);
  if (earlier.last_job_ids().empty()) return std::nullopt;
  const std::vector<std::string> queued = slurm::queued_jobs();
  const auto id = std::ranges::find_first_of(queued, earlier.last_job_ids());
  return id == queued.end() ? std::nullopt : std::optional(*id);
}

/// `sbatch --wait` returns while a job is still completing, when a new submission is refused.
void wait_while_completing(const fs::path& results) {
  for (int seconds = 1; seconds <= 32 && unfinished_job(results); seconds *= 2)
    std::this_thread::sleep_for(std::chrono::seconds(seconds));
}

void check_is_idle(const fs::path& results) {
  if (const auto id = unfinished_job(results)) {
    throw BadInput("Slurm job {} is still queued or running for {}; wait for it, or scancel it",
                   *id, results.string());
  }
  if (Store::is_in_use(results)) {
    throw BadInput("another run is writing {}; wait for it, stop it, or choose another output",
                   results.string());
  }
}

}  // namespace

PreparedSubmission::PreparedSubmission(const SubmitOptions& options, const Catalog& catalog,
                                       const Notices& notices)
    : notices_(notices), job_(read_job(options.job, catalog)) {
  notices.warn(job_.warnings);
  const fs::path results = fs::absolute(job_.results_file(options.output));
  const fs::path folder = SubmissionFolders(results).next_folder();
  try {
    submission_ = {.name = job_.name,
                   .site = site_for(job_, options),
                   .program = own_program(),
                   .folder = folder,
                   .job = folder / options.job.filename(),
                   .results = results,
                   .mix_hardware = options.mix_hardware,
                   .job_folder = job_.inputs.folder()};
    const LoadedPlan plan(catalog, job_.tables);
    check_can_run(job_, submission_, plan, notices);
    size_request(submission_, options.job, plan, count_stored_matches(job_, results), notices);
    play_ = slurm::play_script(submission_);
    if (submission_.merges_apart()) merge_ = slurm::merge_script(submission_);
    if (submission_.site.array > 0 && lacks_models(job_, results))
      training_ = slurm::training_script(submission_);
  } catch (const slurm::BadSetting& error) {
    throw BadInput("{}", error.what());
  }
}

void PreparedSubmission::queue(bool wait,
                               const std::function<void(const std::string& id)>& on_queued) const {
  const fs::path& folder = submission_.folder;
  check_is_idle(results());
  make_folder(folder);
  job_.inputs.copy_into(folder);

  std::optional<slurm::Process> last;
  std::string ids;
  const auto queue_script = [&](const char* name, const slurm::Script& script,
                                std::vector<std::string> options, bool is_last) {
    const fs::path file = folder / name;
    write_text(file, script.text());
    if (wait && is_last) options.emplace_back("--wait");
    const auto id =
        last.emplace(slurm::sbatch(file, options), slurm::environment_for(script)).next_job_id();
    if (!id && script.is_merge) {
      notices_.note(fmt::format(
          "the play is queued; when it has ended: plyscale merge {0} -o {0}. Next time, give "
          "the merge what it lacks with --merge-option",
          slurm::for_shell(results().string())));
    }
    if (!id) throw Failure("sbatch did not queue {} (exit code {})", file.string(), last->wait());
    write_text(SubmissionFolders::ids_file(folder), ids += *id + '\n');
    on_queued(*id);
    return *id;
  };
  std::vector<std::string> after_training;
  if (training_) {
    after_training = {"--dependency=afterok:" + queue_script("train.sbatch", *training_, {}, false),
                      "--kill-on-invalid-dep=yes"};
  }
  const std::string id = queue_script("run.sbatch", play_, after_training, !merge_);
  // After any end of the shards, so that what they did play is merged too.
  if (merge_) queue_script("merge.sbatch", *merge_, {"--dependency=afterany:" + id}, true);
  notices_.note(fmt::format("scripts and logs are in {}; to follow it: plyscale status {}",
                            folder.string(), slurm::for_shell(results().string())));
  const int code = last->wait();
  if (wait) wait_while_completing(results());
  if (code != 0)
    throw Failure("the job ended with exit code {}; see the logs in {}", code, folder.string());
}

}  // namespace plyscale
