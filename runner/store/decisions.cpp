#include "runner/store/decisions.hpp"

#include <cmath>

#include "engine/base/random.hpp"

namespace plyscale {
namespace {

/// `search` scrambles its seed before the agent gets it.
constexpr std::uint64_t unscramble(std::uint64_t x) {
  x = (x ^ (x >> 31) ^ (x >> 62)) * 0x319642B2D24D8EC3;
  x = (x ^ (x >> 27) ^ (x >> 54)) * 0x96DE1B173F119089;
  return x ^ (x >> 30) ^ (x >> 60);
}
static_assert(unscramble(scramble(golden_gamma)) == golden_gamma && unscramble(0) == 0);

}  // namespace

std::size_t Decisions::bytes() const {
  std::size_t total = 0;
  fields([&](const char*, auto column) { total += std::span(this->*column).size_bytes(); });
  return total;
}

void Decisions::append(std::size_t match, std::span<const RecordedChoice> choices) {
  if (choices.empty()) return;
  ends.resize(match, size());
  for (const auto& [number, choice] : choices) {
    ply.push_back(number);
    seat.push_back(choice.seat);
    move_seed.push_back(unscramble(choice.seed));
    value.push_back(choice.decision.value.value_or(std::nan("")));
    depth.push_back(choice.decision.depth);
    nodes.push_back(choice.decision.nodes);
    seconds.push_back(static_cast<float>(choice.seconds));
  }
  ends.push_back(size());
}

void Decisions::append(std::size_t match, const Decisions& from, std::size_t first,
                       std::size_t count) {
  const std::uint64_t begin = from.begin_of(first), end = from.begin_of(first + count);
  if (begin == end) return;
  ends.resize(match, size());
  for (std::size_t nth = 1; nth <= count; ++nth)
    ends.push_back(size() + from.begin_of(first + nth) - begin);
  columns([&](const char*, auto column) {
    const auto values = std::span(from.*column).subspan(begin, end - begin);
    (this->*column).insert((this->*column).end(), values.begin(), values.end());
  });
}

}  // namespace plyscale
