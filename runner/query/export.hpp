#pragma once

#include <string>
#include <vector>

#include "engine/core/catalog.hpp"
#include "runner/store/results.hpp"
#include "runner/view/record_writer.hpp"

namespace plyscale {

struct ExportOptions {
  EncoderMaker encoder = csv_encoder;
  std::vector<std::string> only;
  std::vector<std::string> columns;  ///< If empty, all.
  bool accuracy = false;  ///< The answers to accuracy positions, in place of the matches.
  bool cpu_seconds = false;
  bool without_moves = false;  ///< And without `trace`, which is their hash.
};

/// Writes a row per match, in the stored order.
void export_matches(const Results& results, const ExportOptions& options, TextSink sink,
                    const Notices& notices);

/// Writes a row per decision. A match that was not recorded is played again, if its agents can.
void export_moves(const Results& results, const ExportOptions& options, const Catalog& catalog,
                  TextSink sink, const Notices& notices);

}  // namespace plyscale
