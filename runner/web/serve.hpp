#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/core/catalog.hpp"
#include "runner/system/files.hpp"
#include "runner/system/notices.hpp"

namespace plyscale::web {

struct ServeOptions {
  fs::path file;    ///< The results to show. If empty, `output`.
  fs::path output;  ///< Where matches may be saved.
  std::vector<std::string> sheets;
  std::vector<fs::path> models;  ///< Files whose models are offered.
  std::string bind = "127.0.0.1";
  int port = 0;  ///< 0 is any free one.
  double move_seconds = 10;
  fs::path token_file;  ///< Keeps the token from one start to the next. If empty, it is new.
};

/// Serves the page while `meanwhile` runs, which is given its address.
void serve_page(const ServeOptions& options, const Catalog& catalog, const Notices& notices,
                const std::function<void(const std::string&)>& meanwhile);

}  // namespace plyscale::web
