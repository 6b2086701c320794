// Turns a stream of matches into a report.
#pragma once

#include <memory>

#include "analysis/findings/report.hpp"
#include "analysis/tables.hpp"

namespace plyscale::analysis {

/// Holds about a byte for each match of the setting that it is reading, and nothing of the others.
class Analysis {
 public:
  explicit Analysis(Tables tables);
  Analysis(Analysis&&) noexcept;
  Analysis& operator=(Analysis&&) noexcept;
  ~Analysis();

  /// Throws `std::invalid_argument` for a block that breaks the contract in tables.hpp.
  void add(const Block& block);
  void add(const OpeningHashes& random);

  // These may come in any order, and between blocks.
  void add(const Answers& answers);
  void add(const Timings& timings);
  void add(const Decisions& decisions);
  void add(Incident incident);

  /// Leaves out the settings that have no match, no answer and no planned pairing.
  Report finish() &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace plyscale::analysis
