#include "runner/study/submit.hpp"

#include <optional>

#include "engine/error.hpp"
#include "runner/cluster/roster.hpp"
#include "runner/exit_code.hpp"
#include "runner/job/job.hpp"
#include "runner/store/segments.hpp"
#include "runner/store/store.hpp"
#include "runner/study/report.hpp"
#include "runner/system/console.hpp"
#include "runner/system/host.hpp"
#include "slurm/quoting.hpp"
#include "slurm/sbatch.hpp"
#include "slurm/script.hpp"

namespace plyscale {
namespace {

/// The command line adds to the job's `options`, and replaces its other settings.
slurm::Site site_for(const Job& job, const SubmitOptions& options) {
  slurm::Site site = job.site;
  for (const auto& [key, values] : options.site) {
    if (key == "modules" && !values.empty()) site.modules.clear();
    for (const std::string& value : values) site.set(key, value);
  }
  return site;
}

fs::path unused_folder(const fs::path& results) {
  for (int number = 1;; ++number) {
    fs::path folder = beside(results, ".slurm") / std::to_string(number);
    if (!fs::exists(folder)) return folder;
  }
}

/// Refuses now what the run would refuse after hours in the queue.
void check_can_run(const Job& job, const slurm::Submission& submission, const Catalog& catalog) {
  for (std::size_t agent = 0; agent < job.tables.agents.size() && submission.site.cores > 0;
       ++agent) {
    at_place(job.agent_places[agent], [&] {
      check_clock_is_fair(catalog.agent(job.tables.agents[agent].spec), submission.site.cores,
                          "a rank");
    });
  }
  Results stored;
  stored.add_with_segments(submission.results);
  at_place(submission.results.string(), [&] { stored.add(job.tables); });
}

struct Scripts {
  std::string play;
  std::string merge;  ///< Empty but for an array.
};

int queue(const slurm::Submission& submission, const Scripts& scripts, bool wait) {
  std::optional<slurm::Sbatch> last;
  const auto queue_script = [&](const char* name, const std::string& text,
                                std::vector<std::string> options, bool is_last) {
    write_text(submission.folder / name, text);
    if (wait && is_last) options.emplace_back("--wait");
    print(fmt::format("Submitted batch job {}\n",
                      last.emplace(submission.folder / name, options).job_id()));
  };
  queue_script("run.sbatch", scripts.play, {}, scripts.merge.empty());
  // After any end of the shards, so that what they did play is folded too.
  if (!scripts.merge.empty())
    queue_script("merge.sbatch", scripts.merge, {"--dependency=afterany:" + last->job_id()}, true);
  note(fmt::format("scripts and logs are in {}; to follow it: plyscale status {}",
                   submission.folder.string(), slurm::for_shell(submission.results.string())));

  if (const int code = last->wait(); code != 0) {
    throw Failure("the job ended with exit code {}; see the logs in {}", code,
                  submission.folder.string());
  }
  if (wait) write_report({.file = submission.results});
  return exit_done;
}

}  // namespace

int submit_job(const SubmitOptions& options, const Catalog& catalog) try {
  const Job job = read_job(options.job, catalog);
  warn(job.warnings);
  const fs::path results = fs::absolute(job.results_file(options.output));
  const fs::path folder = unused_folder(results);
  const slurm::Submission submission{
      job.name, site_for(job, options), own_program(), folder, folder / options.job.filename(),
      results,  options.mix_hardware};
  const Scripts scripts{slurm::play_script(submission),
                        submission.site.array > 0 ? slurm::merge_script(submission) : ""};
  check_can_run(job, submission, catalog);
  if (options.dry_run) {
    print(scripts.play + (scripts.merge.empty() ? "" : "\n" + scripts.merge));
    return exit_done;
  }
  if (Store::is_in_use(results)) {
    throw BadInput("another run is writing {}; wait for it, stop it, or choose another output",
                   results.string());
  }
  make_folder(folder);
  job.inputs.copy_into(folder);
  return queue(submission, scripts, options.wait);
} catch (const slurm::BadSetting& error) {
  throw BadInput("{}", error.what());
}

}  // namespace plyscale
