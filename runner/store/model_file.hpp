// Stored models on their way into a catalog's library.
#pragma once

#include <functional>
#include <string>

#include "engine/core/catalog.hpp"
#include "runner/store/results.hpp"

namespace plyscale {

/// Gives the file that a path in a spec stands for.
using LocateFile = std::function<fs::path(const std::string& written)>;

/// With an empty `hash`, the model that `model(file=...)` stands for. Throws BadInput.
std::shared_ptr<const learning::Model> read_model_file(const fs::path& file,
                                                       const std::string& hash);

/// The agent with `model(hash=...)` in place of any `model(file=...)`, whose model is now in the
/// catalog's library. Without `locate`, paths are from the working folder. Throws BadInput.
Spec with_model_loaded(const Spec& agent, const Catalog& catalog, const LocateFile& locate = {});

/// `model(file=...)` for a checkpoint that `file` holds, with its hash if it needs that.
std::string spec_of_stored_model(const fs::path& file, const CheckpointRow& checkpoint);

/// Puts all the models of a file in the library, to be found by their hashes. Throws BadInput.
void load_models(const fs::path& file, const Catalog& catalog);

/// Puts the model that a learned evaluation stands for in `game` in the library, if it is stored.
void load_stored_model(const Spec& evaluation, const std::string& game, const Results& stored,
                       const Catalog& catalog);

}  // namespace plyscale
