#pragma once

#include <string>
#include <vector>

#include "engine/core/catalog.hpp"
#include "runner/job/book_use.hpp"
#include "runner/job/inputs.hpp"
#include "runner/store/tables.hpp"
#include "slurm/site.hpp"

namespace plyscale {

/// A job file, read and checked. Its plan has a row per pairing, however many matches that means.
struct Job {
  Inputs inputs;
  std::string name;
  Tables tables;                          ///< Without runs and inputs, and with stand-ins.
  std::vector<std::string> agent_places;  ///< Where each agent is first named.
  BookFiles book_files;
  slurm::Site site;                 ///< From [slurm].
  std::uint64_t forfeit_limit = 8;  ///< See FaultQuarantine.
  Warnings warnings;

  /// `given`, or else NAME.h5.
  fs::path results_file(const fs::path& given) const;
};

/// Throws BadInput, with file and line, at the first thing that is wrong.
Job read_job(const fs::path& path, const Catalog& catalog);

/// The job of `plyscale train`: one checkpoint, and no match. Throws BadInput.
Job training_job(const std::string& game, const std::string& learner, const Catalog& catalog);

/// Whether the PATH here is the one that programs will be started with.
enum class SearchPath : bool { may_differ, same };

/// Throws BadInput if the command of an outside program cannot start. Starts nothing.
void check_commands(const Job& job, const Catalog& catalog, SearchPath path = SearchPath::same);

}  // namespace plyscale
