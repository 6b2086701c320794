#pragma once

#include <string>
#include <vector>

#include "engine/core/catalog.hpp"
#include "runner/store/results.hpp"
#include "runner/view/record_writer.hpp"

namespace plyscale {

struct ExportOptions {
  bool as_json = false;  ///< JSON lines, or else CSV.
  std::vector<std::string> only;
  bool accuracy = false;  ///< The answers to accuracy positions, in place of the matches.
  bool cpu_seconds = false;
};

/// Writes a row per match, in the stored order.
void export_matches(const Results& results, const ExportOptions& options, TextSink sink,
                    const Notices& notices);

/// Writes a row per decision. A match that was not recorded is played again, if its agents can.
void export_moves(const Results& results, const ExportOptions& options, const Catalog& catalog,
                  TextSink sink, const Notices& notices);

}  // namespace plyscale
