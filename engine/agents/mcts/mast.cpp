#include "engine/agents/mcts/mast.hpp"

namespace plyscale::mcts {
namespace {

/// exp(x) for x in [-10, 0] to four digits, as exp(x / 64)^64; libm's last bit varies by CPU.
double portable_exp(double x) {
  const double y = x / 64;
  double power = 1 + y * (1 + y * (1 / 2.0 + y * (1 / 6.0 + y * (1 / 24.0))));
  for (int squarings = 0; squarings < 6; ++squarings) power *= power;
  return power;
}

}  // namespace

void Mast::learn(MoveKey move, float score) {
  if (move >= records_.size()) records_.resize(move + 1);
  Record& record = records_[move];
  record.total += score;
  record.count += 1;
  record.weight = portable_exp((record.total / record.count - 1) * (1 / temperature));
}

int Mast::draw(std::span<const MoveKey> moves, Dice& dice) const {
  constexpr int grain = 1 << 30;
  double total = 0;
  for (const MoveKey move : moves) total += weight(move);
  const double drawn = total * dice.below(grain) / grain;
  // Counting the sums that fall short needs no branch. The last is `total`, which never does.
  int place = 0;
  double sum = 0;
  for (const MoveKey move : moves) {
    sum += weight(move);
    place += static_cast<int>(sum <= drawn);
  }
  return place;
}

}  // namespace plyscale::mcts
