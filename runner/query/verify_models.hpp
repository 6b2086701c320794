#pragma once

#include <string>
#include <vector>

#include "engine/core/catalog.hpp"
#include "runner/store/results.hpp"

namespace plyscale {

struct ModelVerification {
  std::size_t stored = 0;
  std::size_t trained_again = 0;
  std::vector<std::string> differences;
};

/// Checks each model and each training's state against its hash. With `trains`, it also trains
/// every checkpoint again from its first game, and compares.
ModelVerification verify_models(const Results& results, bool trains, const Catalog& catalog);

}  // namespace plyscale
