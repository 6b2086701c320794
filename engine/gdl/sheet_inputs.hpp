#pragma once

#include <cstdint>

#include "engine/core/observation.hpp"
#include "engine/gdl/reasoner.hpp"

namespace plyscale::gdl {

/// What a learner sees of a sheet: its facts, and the moves that are legal. Threads may share it.
class SheetInputs {
 public:
  virtual ~SheetInputs() = default;

  virtual const learning::Layout& layout() const = 0;

  /// The cursor is at an unfinished state.
  virtual void observe(Reasoner& cursor, learning::Observation& seen) const = 0;

  virtual std::uint16_t slot_of(MoveId move) const = 0;
};

}  // namespace plyscale::gdl
