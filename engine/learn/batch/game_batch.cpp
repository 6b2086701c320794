#include "engine/learn/batch/game_batch.hpp"

#include <algorithm>
#include <cmath>
#include <exception>

namespace plyscale::learning {
namespace {

/// Fewer games take less time than waking a thread for them.
int least_range_in(const Rules& rules) { return rules.spec().sheet() == nullptr ? 1024 : 32; }

}  // namespace

GameBatch::GameBatch(const Rules& rules, const Actions& actions, int size, std::uint64_t seed,
                     int threads)
    : size_(size),
      range_size_(std::max((size + threads - 1) / threads, least_range_in(rules))),
      team_((size + range_size_ - 1) / range_size_) {
  for (int first = 0; first < size; first += range_size_) {
    GameRange::Plan plan{rules, actions, first};
    for (int game = first; game < std::min(first + range_size_, size); ++game)
      plan.streams.emplace_back(derive(seed, game));
    ranges_.push_back(fastest_range(std::move(plan)));
  }
}

void GameBatch::for_each_range(const std::function<void(GameRange&, int)>& work) const {
  std::vector<std::exception_ptr> errors(ranges_.size());
  team_.for_each(team_.size(), [&](int range) {
    try {
      work(*ranges_[range], range * range_size_);
    } catch (const BadInput&) {
      errors[range] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

template <class Value>
Table<Value> GameBatch::filled(Table<Value> table, int first, Value value) const {
  std::fill(table.from(first).values, table.from(std::min(first + range_size_, size_)).values,
            value);
  return table.from(first);
}

void GameBatch::copy_out(int game, Position& position) const {
  ranges_[game / range_size_]->copy_out(game % range_size_, position);
}

void GameBatch::assign(int game, const Position& position) {
  ranges_[game / range_size_]->assign(game % range_size_, position);
}

void GameBatch::step(Table<const std::int64_t> actions) {
  for_each_range([&](GameRange& range, int first) { range.take_actions(actions.from(first)); });
  for_each_range([](GameRange& range, int /*first*/) { range.play(); });
}

void GameBatch::restart(Table<const bool> chosen) {
  for_each_range([&](GameRange& range, int first) { range.restart(chosen.from(first)); });
}

void GameBatch::write_over(Table<bool> over) const {
  for_each_range([&](GameRange& range, int first) { range.write_over(over.from(first)); });
}

void GameBatch::write_movers(Table<std::int64_t> movers) const {
  for_each_range([&](GameRange& range, int first) { range.write_movers(movers.from(first)); });
}

void GameBatch::write_scores(Table<float> scores) const {
  for_each_range(
      [&](GameRange& range, int first) { range.write_scores(filled(scores, first, NAN)); });
}

void GameBatch::write_legal_masks(int seat, Table<bool> masks) const {
  for_each_range([&](GameRange& range, int first) {
    range.write_legal_masks(seat, filled(masks, first, false));
  });
}

void GameBatch::write_features(const Layout& layout, Table<std::uint8_t> cells) const {
  for_each_range([&](GameRange& range, int first) {
    range.write_features(layout, filled(cells, first, std::uint8_t{0}));
  });
}

void GameBatch::draw_actions(int seat, Table<std::int64_t> actions) {
  for_each_range(
      [&](GameRange& range, int first) { range.draw_actions(seat, actions.from(first)); });
}

}  // namespace plyscale::learning
