#pragma once

#include <string>

#include "runner/job/job.hpp"
#include "runner/store/shard.hpp"

namespace plyscale {

/// The plan, and an estimate of what is missing from `file` from a few seconds of play.
/// It writes nothing.
std::string dry_run(const Job& job, const fs::path& file, Shard shard, const Catalog& catalog);

}  // namespace plyscale
