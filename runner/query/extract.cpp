#include "runner/query/extract.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "runner/job/inputs.hpp"
#include "runner/query/job_inputs.hpp"
#include "runner/store/file_writer.hpp"
#include "runner/store/learned_io.hpp"
#include "runner/store/stored_spec.hpp"

namespace plyscale {
namespace {

using Contents = std::map<fs::path, InputRow>;  ///< By a path within the folder.

/// A name from a file that anybody may have written.
std::string file_name_for(std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == '/'; }, '_');
  return name.find_first_not_of('.') == std::string::npos ? "job" : name;
}

/// A job and its inputs. The job lies as deep as it must for paths with `..` to stay in the folder.
/// An input with an absolute path goes where a copy of a job looks first.
Contents files_of_job(const RunRow& run, const std::vector<InputRow>& inputs) {
  fs::path home;
  for (const InputRow& input : inputs) {
    const fs::path path = Inputs::as_path(input.path);
    while (path.is_relative() && *(home / path).lexically_normal().begin() == "..") home /= "job";
  }
  const fs::path job = home / (file_name_for(run.name) + ".toml");
  Contents contents{{job, {.text = run.job}}};
  for (const InputRow& input : inputs) {
    const fs::path path = Inputs::as_path(input.path);
    const fs::path name = path.lexically_normal().filename();
    const bool is_plain = path.is_relative() && !name.empty() && name != "." && name != "..";
    contents.emplace(is_plain ? (home / path).lexically_normal() : Inputs::copy_of(input.path, job),
                     input);
  }
  return contents;
}

/// The last run of each version of each job, the newest first.
std::vector<const RunRow*> versions_of(const Tables& tables) {
  std::vector<const RunRow*> runs;
  for (const RunRow& run : tables.runs) {
    if (!run.job.empty()) runs.push_back(&run);
  }
  std::ranges::sort(runs, std::greater(), &RunRow::start);
  std::set<std::pair<std::string_view, std::string_view>> seen;
  std::erase_if(runs, [&](const RunRow* run) { return !seen.emplace(run->name, run->job).second; });
  return runs;
}

/// A job that clashes with a newer one gets a folder of its own.
Contents contents_of(const Tables& tables, const Notices& notices) {
  Contents all;
  int others = 0;
  for (const RunRow* run : versions_of(tables)) {
    const Contents own = files_of_job(*run, inputs_of(*run, tables, notices));
    const bool clashes = std::ranges::any_of(own, [&](const auto& file) {
      const auto known = all.find(file.first);
      return known != all.end() && std::tie(known->second.text, known->second.models) !=
                                       std::tie(file.second.text, file.second.models);
    });
    const fs::path place = clashes ? fmt::format("earlier-{}", ++others) : "";
    for (const auto& [path, input] : own) all.emplace(place / path, input);
  }
  return all;
}

void write_models(const fs::path& path, std::string_view hashes, const Results& results) {
  Draft draft(draft_beside(path));
  const auto supply = [&](const BlockSink&, LearnedWriter& writer) {
    for (const std::string_view hash : split(hashes, ' ')) {
      if (const std::string own(hash); results.has_model(own))
        writer.write(own, *results.read_model(own));
    }
  };
  write_results(draft.path(), {}, 0, MovePacking::compressed, supply, no_pulse);
  draft.publish(path);
}

}  // namespace

std::vector<fs::path> extract_jobs(const Results& results, const fs::path& folder,
                                   const Notices& notices) {
  const Contents contents = contents_of(results.tables(), notices);
  if (contents.empty()) throw BadInput("these results were made without a job");
  std::vector<fs::path> paths;
  for (const auto& [path, input] : contents) {
    if (fs::exists(fs::symlink_status(paths.emplace_back(folder / path))))
      throw BadInput("{} is there already, so nothing was written; name a new folder",
                     paths.back().string());
  }
  for (const auto& [path, input] : contents) {
    make_folder((folder / path).parent_path());
    input.models.empty() ? write_text(folder / path, input.text)
                         : write_models(folder / path, input.models, results);
  }
  std::set<std::string> programs;
  for (const AgentRow& agent : results.tables().agents) {
    const auto arguments = stored_phrase(agent.spec).arguments;
    if (arguments.contains("command")) programs.insert(arguments.at("command"));
  }
  for (const std::string& command : programs)
    notices.warn(
        fmt::format("results hold no programs, so bring your own for {}", in_quotes(command)));
  return paths;
}

}  // namespace plyscale
