#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "engine/learn/net/sample.hpp"
#include "engine/learn/net/shape.hpp"

namespace plyscale::learning::net {

/// The latest samples of self-play, which a net learns from: the later half of all, as far as there
/// is room.
class ReplayBuffer {
 public:
  static constexpr std::size_t most_words = std::size_t{1} << 23;

  /// Both must outlive it.
  ReplayBuffer(const Layout& layout, const Shape& shape);

  /// Of all that were ever added.
  std::int64_t added() const { return added_; }

  void add(Sample sample);

  /// Replaces `sample` by a random one, under a random symmetry of the game.
  void draw(Random& random, Sample& sample) const;

  void save(StateWriter& out) const;
  void load(StateReader& in);

 private:
  bool is_sound(const Sample& sample) const;

  const Layout& layout_;
  const Shape& shape_;
  std::vector<std::vector<std::uint16_t>> input_images_;  ///< By symmetry.
  std::deque<Sample> samples_;
  std::size_t words_ = 0;
  std::int64_t added_ = 0;
};

}  // namespace plyscale::learning::net
