#pragma once

#include <vector>

#include "engine/gdl/ground/schedule.hpp"

namespace plyscale::gdl::ground {

/// A circuit as instructions without branches, each an AND of a few slots. The inputs' slots are
/// their nodes, and a gate's is used again once it has been read, so that they stay in the cache.
struct StraightLineCode {
  static constexpr int most_operands = 4;

  /// Instructions of one shape, so that it is decoded once for them all.
  struct Run {
    Id operands;
    Id negated;  ///< How many of them, from the first.
    Id instructions;
  };

  struct Part {
    std::vector<Run> runs;
    std::vector<Id> code;  ///< For each instruction, the slots that it reads and the one it writes.
  };

  StraightLineCode(const Circuit& wide, Outputs wide_outputs);

  Part early;       ///< For the views.
  Part late;        ///< The rest.
  Outputs outputs;  ///< With slots for nodes, and with `changes` in place of `next`.
  Id slots;

  /// The facts whose next value is not just their present one, with the wire that has it.
  struct Change {
    Id fact;
    Wire wire;
  };
  std::vector<Change> changes;
};

}  // namespace plyscale::gdl::ground
