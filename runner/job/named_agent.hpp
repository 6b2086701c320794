#pragma once

#include <string>

#include "engine/core/catalog.hpp"
#include "runner/system/files.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

/// An agent from the command line, ready to play `rules`. A model that it names is read from the
/// working folder. A learner takes its model from `results`, if that has it, and else trains now.
Spec named_agent(const Catalog& catalog, const std::string& text, const Rules& rules,
                 const Notices& notices, const fs::path& results = {});

}  // namespace plyscale
