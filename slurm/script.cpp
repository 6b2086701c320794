#include "slurm/script.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "slurm/quoting.hpp"

namespace plyscale::slurm {
namespace {

std::string directive(std::string_view option, std::string_view value) {
  check_one_line(option, value);
  return value.empty() ? "" : fmt::format("#SBATCH --{}={}\n", option, for_directive(value));
}

std::string assignment(std::string_view variable, const std::filesystem::path& path) {
  check_one_line(fmt::format("the path of the {}", variable), path.string());
  return fmt::format("{}={}\n", variable, for_shell(path.string()));
}

/// The user's own options for sbatch. A value that came as a word of its own joins its option.
std::string extra_directives(const Site& site) {
  std::string lines;
  for (const std::string& option : site.options) {
    const auto end = option.starts_with('-') ? option.find_first_of("= ") : 0;
    if (option.starts_with('-')) {
      lines += "#SBATCH " + for_directive(option.substr(0, end));
    } else {
      lines.back() = ' ';
    }
    if (end != std::string::npos) {
      const std::size_t value = end == 0 ? 0 : end + 1;
      lines += option.substr(end, value - end) + for_directive(option.substr(value));
    }
    lines += '\n';
  }
  return lines;
}

/// The last time limit that sbatch will see, in seconds; 0 if there is none.
long time_limit(const Site& site) {
  long limit = seconds_of(site.time).value_or(0);
  for (auto next = site.options.begin(); next != site.options.end(); ++next) {
    const std::string_view flag = next->starts_with("--time") ? "--time" : "-t";
    if (!next->starts_with(flag)) continue;
    std::string_view value = std::string_view(*next).substr(flag.size());
    if (value.empty() && next + 1 != site.options.end()) value = next[1];
    if (value.starts_with('=') || value.starts_with(' ')) value.remove_prefix(1);
    limit = seconds_of(value).value_or(limit);
  }
  return limit;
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

/// Everything above a script's own work. `resources` are its own directives.
std::string preamble(const Submission& submission, std::string_view name, std::string_view log,
                     std::string_view resources) {
  const Site& site = submission.site;
  std::string text = "#!/bin/bash\n" + directive("job-name", name) +
                     directive("chdir", submission.folder.string()) +
                     directive("output", log_pattern(submission.folder, log)) +
                     directive("open-mode", "append") + directive("time", site.time) +
                     directive("mem", site.mem) + directive("partition", site.partition) +
                     directive("account", site.account);
  text += fmt::format("{}{}\n", resources, extra_directives(site));
  if (!site.modules.empty()) {
    text +=
        "# A batch script is no login shell, so it may lack the module command.\n"
        "# shellcheck source=/dev/null\n"
        "type module >/dev/null 2>&1 || . /etc/profile\n";
    text += fmt::format("module load {} || exit 1\n\n", for_shell(site.modules));
  }
  return text + assignment("program", submission.program) +
         assignment("folder", submission.folder) + assignment("results", submission.results);
}

std::string play_resources(const Site& site) {
  std::string lines =
      directive("nodes", std::to_string(site.nodes)) + directive("ntasks-per-node", "1");
  lines += site.cores > 0 ? directive("cpus-per-task", std::to_string(site.cores))
                          : "#SBATCH --exclusive\n";
  if (site.array > 0) lines += directive("array", fmt::format("0-{}", site.array - 1));
  return lines + directive("signal", fmt::format("USR1@{}", lead_seconds(time_limit(site)))) +
         "#SBATCH --requeue\n";
}

std::string play_command(const Submission& submission) {
  const Site& site = submission.site;
  std::string line = fmt::format(
      "srun --mpi={} --kill-on-bad-exit=1 {} \\\n"
      "  \"$program\" run \"$job\" -o \"$results\" --receipt \"$receipt\"",
      for_shell(site.mpi),
      site.cores > 0 ? "--cpus-per-task=\"$SLURM_CPUS_PER_TASK\"" : "--whole --cpu-bind=none");
  if (site.cores > 0) line += " --threads \"$SLURM_CPUS_PER_TASK\"";
  if (submission.mix_hardware) line += " --mix-hardware";
  if (site.array > 0)
    line += fmt::format(" \\\n  --shard \"$SLURM_ARRAY_TASK_ID/{}\" --shared", site.array);
  return line;
}

constexpr std::string_view play_body = R"(receipt="$folder/receipt-{shard}"

# Before the time limit Slurm sends SIGUSR1 to the ranks, which commit what they have and stop.
# srun may then kill the slowest of them, so the receipt tells how the run went, not the exit code.
rm -f "$receipt"
{command}
code=$?
outcome=failed played=0
[ -f "$receipt" ] && read -r outcome played <"$receipt"

if [ "$outcome" = 'done' ]; then
  exit 0
elif [ "$outcome" != stopped ]; then
  echo "The run failed; the cause is above. What it committed is kept: submit again to go on." >&2
  exit $((code == 0 ? 1 : code))
elif [ "$played" -eq 0 ]; then
  echo "Giving up: a whole round finished no match. Submit again with a longer --time." >&2
  exit 1
fi
echo "Requeueing after $played matches." >&2
scontrol requeue "{self}" && exit 0
echo "This cluster refused to requeue the job: submit again to go on." >&2
exit 75
)";

constexpr std::string_view merge_body = R"(
"$program" merge "$results" -o "$results"{flags} || exit

for shard in {{0..{last}}}; do
  if ! grep -qs '^done ' "$folder/receipt-$shard"; then
    echo "Shard $shard did not finish; see its log. Submit again to play what is missing." >&2
    exit 1
  fi
done
"$program" report "$results"
)";

}  // namespace

std::string play_script(const Submission& submission) {
  const bool is_array = submission.site.array > 0;
  // The last task of an array has the array's own id, by which all of it would be requeued.
  return preamble(submission, submission.name, is_array ? "shard-%a.log" : "run.log",
                  play_resources(submission.site)) +
         assignment("job", submission.job) +
         fmt::format(play_body, fmt::arg("shard", is_array ? "$SLURM_ARRAY_TASK_ID" : "0"),
                     fmt::arg("command", play_command(submission)),
                     fmt::arg("self", is_array ? "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
                                               : "$SLURM_JOB_ID"));
}

std::string merge_script(const Submission& submission) {
  return preamble(submission, submission.name + "-merge", "merge.log",
                  directive("nodes", "1") + directive("ntasks", "1")) +
         fmt::format(merge_body,
                     fmt::arg("flags", submission.mix_hardware ? " --mix-hardware" : ""),
                     fmt::arg("last", submission.site.array - 1));
}

long lead_seconds(long limit) {
  // A stop takes two seconds. The rest is for a busy file system, and Slurm's own rounding.
  return limit == 0 ? 60 : std::clamp(limit / 50, 10L, 300L);
}

}  // namespace plyscale::slurm
