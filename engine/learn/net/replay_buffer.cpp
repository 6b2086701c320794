#include "engine/learn/net/replay_buffer.hpp"

#include <algorithm>

namespace plyscale::learning::net {

ReplayBuffer::ReplayBuffer(const Layout& layout, const Shape& shape)
    : layout_(layout), shape_(shape) {
  if (!layout.moves_name_cells) return;
  for (const Layout::Image& image : layout.images) {
    std::vector<std::uint16_t>& inputs = input_images_.emplace_back();
    for (std::size_t cell = 0; cell < layout.cells.size(); ++cell) {
      for (int content = 1; content < layout.cells[cell].contents; ++content)
        inputs.push_back(static_cast<std::uint16_t>(shape.input_of(image.cells[cell], content)));
    }
  }
}

void ReplayBuffer::add(Sample sample) {
  words_ += sample.size();
  samples_.push_back(std::move(sample));
  ++added_;
  while (words_ > most_words || std::ssize(samples_) > added_ / 2 + 1) {
    words_ -= samples_.front().size();
    samples_.pop_front();
  }
}

void ReplayBuffer::draw(Random& random, Sample& sample) const {
  sample = samples_[random.below(static_cast<int>(samples_.size()))];
  const std::size_t symmetry = random.below(static_cast<int>(input_images_.size()) + 1);
  if (symmetry == input_images_.size()) return;
  const auto parts = parts_of(sample, layout_);
  for (std::uint16_t& input : parts.inputs) input = input_images_[symmetry][input];
  for (std::size_t move = 0; move < parts.moves(); ++move) {
    for (std::uint16_t& slot : parts.slots(move))
      slot = static_cast<std::uint16_t>(layout_.images[symmetry].slots[slot]);
  }
}

void ReplayBuffer::save(StateWriter& out) const {
  out.write(added_);
  out.write(std::ssize(samples_));
  for (const Sample& sample : samples_) out.write(sample);
}

void ReplayBuffer::load(StateReader& in) {
  added_ = in.count();
  for (std::int64_t left = in.count(); left > 0; --left) {
    words_ += samples_.emplace_back(in.values<std::uint16_t>()).size();
    StateReader::require(is_sound(samples_.back()));
  }
}

bool ReplayBuffer::is_sound(const Sample& sample) const {
  const std::size_t before_inputs = SampleParts<int>::header + layout_.outputs();
  if (sample.size() < before_inputs || sample.size() < before_inputs + sample[1]) return false;
  const auto parts = parts_of(sample, layout_);
  const auto are_below = [](std::span<const std::uint16_t> words, int end) {
    return std::ranges::all_of(words, [end](int word) { return word < end; });
  };
  for (std::size_t move = 0; move < parts.moves(); ++move) {
    if (!are_below(parts.slots(move), layout_.move_slots)) return false;
  }
  return parts.moves() > 0 && are_below(parts.inputs, shape_.inputs);
}

}  // namespace plyscale::learning::net
