#include "slurm/script.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "slurm/quoting.hpp"

namespace plyscale::slurm {
namespace {

/// Leaves out those without a value.
void add(Directives& directives,
         std::initializer_list<std::pair<const char*, std::string>> options) {
  for (const auto& [name, value] : options) {
    if (!value.empty()) directives.push_back(Directive::of(name, value));
  }
}

std::string assignment(std::string_view variable, const std::filesystem::path& path) {
  check_one_line(fmt::format("the path of the {}", variable), path.string());
  return fmt::format("{}={}\n", variable, for_shell(path.string()));
}

/// Slurm expands a percent sign anywhere in a log's path, unless the path has a backslash. Either
/// is written twice to stand for itself. So under a backslash, the shards of an array share one
/// log.
std::string log_pattern(const std::filesystem::path& folder, std::string_view name) {
  const char special = folder.string().find('\\') == std::string::npos ? '%' : '\\';
  std::string pattern;
  for (const char c : folder.string()) pattern.append(c == special ? 2 : 1, c);
  return fmt::format("{}/{}", pattern, name);
}

Directives common_directives(const Submission& submission, const std::string& name,
                             std::string_view log, const std::string& mem) {
  const Site& site = submission.site;
  Directives directives;
  add(directives, {{"job-name", name},
                   {"chdir", submission.folder.string()},
                   {"output", log_pattern(submission.folder, log)},
                   {"open-mode", "append"},
                   {"time", site.time},
                   {"mem", mem == Site::site_default ? "" : mem},
                   {"partition", site.partition},
                   {"account", site.account}});
  return directives;
}

enum class Stage : bool { training, play };

Directives play_directives(const Submission& submission, Stage stage) {
  const Site& site = submission.site;
  const Directives users = directives_of(site.options);
  if (site.array == 0 && value_of(users, "array")) {
    throw BadSetting(
        "--array as an option for sbatch would run the whole job in every task; give submit's own "
        "--array N or N%M, before the --");
  }
  Directives directives =
      stage == Stage::training
          ? common_directives(submission, submission.name + "-train", "train-%a.log", site.mem)
          : common_directives(submission, submission.name,
                              site.array > 0 ? "shard-%a.log" : "run.log", site.mem);
  add(directives, {{"nodes", std::to_string(site.nodes)}, {"ntasks-per-node", "1"}});
  directives.push_back(site.cores > 0 ? Directive::of("cpus-per-task", std::to_string(site.cores))
                                      : Directive::of("exclusive"));
  if (site.array > 0) {
    const std::string limit = site.array_limit > 0 ? fmt::format("%{}", site.array_limit) : "";
    add(directives, {{"array", fmt::format("0-{}{}", site.array - 1, limit)}});
  }
  const long seconds = seconds_of(value_of(users, "time").value_or(site.time)).value_or(0);
  add(directives, {{"signal", fmt::format("USR1@{}", lead_seconds(seconds))}});
  directives.push_back(Directive::of("requeue"));
  directives.insert(directives.end(), users.begin(), users.end());
  return directives;
}

Directives merge_directives(const Submission& submission) {
  const Site& site = submission.site;
  const Directives own = directives_of(site.merge_options);
  Directives directives =
      common_directives(submission, submission.name + "-merge", "merge.log",
                        submission.merge_mem.empty() ? site.mem : submission.merge_mem);
  std::ranges::copy_if(directives_of(site.options), std::back_inserter(directives),
                       &Directive::suits_merge);
  if (std::ranges::any_of(own, &Directive::sets_memory))
    std::erase_if(directives, [](const Directive& each) { return each.sets_memory(); });
  add(directives, {{"nodes", "1"}, {"ntasks", "1"}});
  if (submission.merge_cores > 1)
    add(directives, {{"cpus-per-task", std::to_string(submission.merge_cores)}});
  directives.insert(directives.end(), own.begin(), own.end());
  return directives;
}

/// A failing line of the user's ends the job, though not one inside a file that they source. Bash
/// traps no failure on the left of an &&, so the last line's status is tested too.
constexpr std::string_view setup_step =
    R"(trap '((${{#BASH_SOURCE[@]}} > 1)) || {{ echo "Setup command {} failed." >&2; exit 1; }}' ERR
{}
(exit $?)
trap - ERR
)";

/// The user's own shell code. It may end in a comment, so nothing else shares its lines.
std::string users_code(const Submission& submission) {
  const Site& site = submission.site;
  if (site.setup.empty() && site.wrapper.empty()) return "";
  check_one_line("the job's folder", submission.job_folder.string());
  std::string text = fmt::format("cd {} || exit 1\n", for_shell(submission.job_folder.string()));
  for (std::size_t number = 1; const std::string& command : site.setup) {
    text += fmt::format(setup_step, number++, command);
  }
  if (!site.setup.empty()) text += "set +eu # What follows goes on after srun has failed.\n";
  if (!site.wrapper.empty()) text += fmt::format("wrapper=(\n{}\n)\n", site.wrapper);
  return text + '\n';
}

/// Everything between a script's directives and its own work.
std::string preamble(const Submission& submission) {
  std::string text =
      "# These may have come from the allocation that the job was submitted in.\n"
      "unset \"${!SLURM_CPU_BIND@}\" \"${!SLURM_MEM_PER_@}\"\n\n";
  if (!submission.site.modules.empty()) {
    text +=
        "# A batch script is no login shell, so it may lack the module command.\n"
        "# shellcheck source=/dev/null\n"
        "type module >/dev/null 2>&1 || . /etc/profile\n";
    text += fmt::format("module load {} || exit 1\n\n", for_shell(submission.site.modules));
  }
  return text + users_code(submission) + assignment("program", submission.program) +
         assignment("folder", submission.folder) + assignment("results", submission.results);
}

std::string program_call(const Site& site) {
  return site.wrapper.empty() ? R"("$program")" : R"("${wrapper[@]}" "$program")";
}

std::string play_command(const Submission& submission, Stage stage) {
  const Site& site = submission.site;
  // Under sbatch's --export=NONE, the ranks would lack what the modules and the setup have set.
  std::string line = fmt::format(
      "srun --mpi={} --export=ALL --kill-on-bad-exit=1 {} \\\n"
      "  {} run \"$job\" -o \"$results\" --receipt \"$receipt\"",
      for_shell(site.mpi),
      site.cores > 0 ? "--cpus-per-task=\"$SLURM_CPUS_PER_TASK\"" : "--whole --cpu-bind=none",
      program_call(site));
  if (site.cores > 0) line += " --threads \"$SLURM_CPUS_PER_TASK\"";
  if (submission.mix_hardware) line += " --mix-hardware";
  if (site.array > 0) line += fmt::format(" \\\n  --shard \"$SLURM_ARRAY_TASK_ID/{}\"", site.array);
  if (submission.merges_apart()) line += " --shared";
  return stage == Stage::training ? line + " --train-only" : line;
}

constexpr std::string_view play_body = R"(receipt="$folder/receipt-{shard}"

# Before the time limit Slurm sends SIGUSR1 to the ranks, which commit what they have and stop.
# srun may then kill the slowest of them, so the receipt tells how the run went, not the exit code.
rm -f "$receipt"
{command}
code=$?
outcome=failed played=0 trained=
[ -f "$receipt" ] && {{ read -r outcome played && read -r _ trained; }} <"$receipt"

if [ "$outcome" = 'done' ]; then
  exit 0
elif [ "$outcome" != stopped ]; then
  echo "The run failed; the cause is above. What it committed is kept: submit again to go on." >&2
  exit $((code == 0 ? 1 : code))
elif [ "$played" -eq 0 ] && [ -z "$trained" ]; then
  echo "Giving up: a whole round finished no match. Submit again with a longer --time." >&2
  exit 1
fi
echo "Requeueing after $played matches${{trained:+ and $trained games of training}}." >&2
scontrol requeue "{self}" && exit 0
echo "This cluster refused to requeue the job: submit again to go on." >&2
exit 75
)";

constexpr std::string_view merge_body = R"(
{program} merge "$results" -o "$results"{flags} || exit

for shard in {{0..{last}}}; do
  if ! grep -qs '^done ' "$folder/receipt-$shard"; then
    echo "Shard $shard did not finish; see its log. Submit again to play what is missing." >&2
    exit 1
  fi
done
{program} report "$results"
)";

Script run_script(const Submission& submission, Stage stage) {
  const bool is_array = submission.site.array > 0;
  // The last task of an array has the array's own id, by which all of it would be requeued.
  const char* const self =
      is_array ? "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" : "$SLURM_JOB_ID";
  const std::string shard = fmt::format("{}{}", stage == Stage::training ? "train-" : "",
                                        is_array ? "$SLURM_ARRAY_TASK_ID" : "0");
  return {play_directives(submission, stage),
          preamble(submission) + assignment("job", submission.job) +
              fmt::format(play_body, fmt::arg("shard", shard),
                          fmt::arg("command", play_command(submission, stage)),
                          fmt::arg("self", self))};
}

}  // namespace

std::string Script::text() const {
  std::string lines = "#!/bin/bash\n";
  for (const Directive& directive : directives) lines += "#SBATCH " + directive.text + '\n';
  return lines + '\n' + body;
}

Script play_script(const Submission& submission) { return run_script(submission, Stage::play); }

Script training_script(const Submission& submission) {
  return run_script(submission, Stage::training);
}

Script merge_script(const Submission& submission) {
  return {merge_directives(submission),
          preamble(submission) +
              fmt::format(merge_body, fmt::arg("program", program_call(submission.site)),
                          fmt::arg("flags", submission.mix_hardware ? " --mix-hardware" : ""),
                          fmt::arg("last", std::max(submission.site.array - 1, 0))),
          true};
}

long lead_seconds(long limit) {
  // A stop takes two seconds. The rest is for a busy file system, and Slurm's own rounding.
  return limit == 0 ? 60 : std::clamp(limit / 50, 10L, 300L);
}

}  // namespace plyscale::slurm
