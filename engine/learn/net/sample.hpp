#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "engine/core/observation.hpp"
#include "engine/learn/learner.hpp"

namespace plyscale::learning::net {

/// A share from 0 to 1 as a word, and back.
inline std::uint16_t word_of(float share) {
  return static_cast<std::uint16_t>(std::floor(share * UINT16_MAX + 0.5F));
}
inline float share_of(std::uint16_t word) { return static_cast<float>(word) / UINT16_MAX; }

/// The parts of a Sample, which holds in turn: the mover, the number of inputs, the score for each
/// output, the inputs, and for each legal move its slots and its probability.
template <class Word>
struct SampleParts {
  static constexpr int header = 2;

  SampleParts(std::span<Word> sample, const Layout& layout)
      : mover(sample[0]),
        scores(sample.subspan(header, layout.outputs())),
        inputs(sample.subspan(header + scores.size(), sample[1])),
        slots_per_move(layout.slots_per_move),
        moves_(sample.subspan(header + scores.size() + inputs.size())) {}

  std::size_t moves() const { return moves_.size() / (slots_per_move + 1); }
  std::span<Word> slots(std::size_t move) const {
    return moves_.subspan(move * (slots_per_move + 1), slots_per_move);
  }
  float probability(std::size_t move) const {
    return share_of(moves_[move * (slots_per_move + 1) + slots_per_move]);
  }

  int mover;
  std::span<Word> scores;
  std::span<Word> inputs;
  std::size_t slots_per_move;

 private:
  std::span<Word> moves_;
};

inline auto parts_of(Sample& sample, const Layout& layout) {
  return SampleParts<std::uint16_t>(sample, layout);
}
inline auto parts_of(const Sample& sample, const Layout& layout) {
  return SampleParts<const std::uint16_t>(sample, layout);
}

}  // namespace plyscale::learning::net
