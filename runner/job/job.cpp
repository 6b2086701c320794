#include "runner/job/job.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/learn/learner.hpp"
#include "runner/job/keys.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/job/node.hpp"
#include "runner/job/planner.hpp"
#include "runner/remote/programs.hpp"
#include "slurm/site.hpp"

namespace plyscale {
namespace {

std::string name_of(const Node& top, const fs::path& path) {
  const Node* const name = top.find("name");
  if (name == nullptr) return path.stem();
  const std::string& text = name->text();
  const auto is_unfit = [](unsigned char c) { return c < ' ' || c == '/'; };
  if (text.empty() || text.size() > 200 || std::ranges::any_of(text, is_unfit)) {
    name->refuse(
        "name becomes a file's name, so it takes 1 to 200 bytes, with no slash, newline or "
        "other control character");
  }
  return text;
}

void pin_programs(Job& job, const Catalog& catalog, PinnedFiles& pinned) {
  for (std::size_t row = 0; row < job.tables.agents.size(); ++row) {
    const Spec agent = catalog.agent(job.tables.agents[row].spec);
    job.tables.agents[row].files = pinned.hashes_of(agent);
    if (const std::string advice = pinned.advice_on(agent); !advice.empty())
      job.warnings.push_back(job.agent_places[row] + ": " + advice);
  }
}

/// Reads a job's [slurm] table.
slurm::Site site_of(const Node& table) {
  slurm::Site site;
  for (const Node& entry : table.entries(slurm::Site::keys())) {
    const bool is_list = slurm::Site::is_list(entry.key);
    for (const Node& value : is_list ? entry.items() : std::span(&entry, 1)) {
      try {
        site.set(entry.key, value.text());
      } catch (const slurm::BadSetting& error) {
        value.refuse(error.what());
      }
    }
  }
  return site;
}

}  // namespace

fs::path Job::results_file(const fs::path& given) const {
  if (!given.empty()) return given;
  return name.ends_with(".h5") ? name : name + ".h5";
}

Job read_job(const fs::path& path, const Catalog& catalog) {
  Job job{Inputs(path)};
  if (job.inputs.job_text().starts_with("\x89HDF")) {
    throw BadInput("{} holds results; name the job file, or use `plyscale report`", path.string());
  }
  const Node top = parse_toml(job.inputs.job_text(), path.string(), job.warnings);
  check_places_of_keys(top, catalog);
  job.name = name_of(top, path);
  PinnedFiles pinned(job.inputs.folder());
  Planner planner(catalog, job, pinned);
  for_each_experiment(top, job.warnings, [&](const Experiment& each) { planner.add(each); });
  std::move(planner).finish();
  warn_about_books(job.tables, job.book_files, job.warnings);
  pin_programs(job, catalog, pinned);
  if (const Node* limit = top.find("forfeit_limit")) job.forfeit_limit = limit->integer(0, 10'000);
  if (const Node* table = top.find("slurm")) job.site = site_of(*table);

  // A block repeats its warnings for each value of `for`.
  std::set<std::string> seen;
  std::erase_if(job.warnings, [&](const std::string& text) { return !seen.insert(text).second; });
  return job;
}

Job training_job(const std::string& game, const std::string& learner, const Catalog& catalog) {
  Job job{.name = "train"};
  const Setting setting =
      named_game(catalog, game,
                 {[&](Notices::Kind, std::string_view text) { job.warnings.emplace_back(text); }});
  const Spec spec = learning::learner_spec(learner);
  CheckpointList checkpoints;
  at_place(fmt::format("{} cannot learn {}", spec.text(), setting.game().title()),
           [&] { checkpoints.add(spec, setting.rules()); });
  job.tables.games = {game_row(catalog, setting.game(), setting.rules(), setting.opening())};
  job.tables.checkpoints = std::move(checkpoints).rows();
  return job;
}

void check_commands(const Job& job, const Catalog& catalog, SearchPath path) {
  const fs::path folder = job.inputs.folder();
  for (std::size_t row = 0; row < job.tables.agents.size(); ++row) {
    const auto invocation = invocation_of(catalog.agent(job.tables.agents[row].spec), folder);
    if (!invocation || (path == SearchPath::may_differ && invocation->needs_search_path()))
      continue;
    at_place(job.agent_places[row], [&] { invocation->executable(); });
  }
}

}  // namespace plyscale
