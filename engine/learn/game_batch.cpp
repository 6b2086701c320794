#include "engine/learn/game_batch.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>

#include "engine/base/error.hpp"

namespace plyscale::learning {
namespace {

/// Fewer games of a quick board take less time than waking a thread for them.
constexpr int least_range_of_boards = 1024;
constexpr int least_range_of_sheets = 32;

template <class Value>
std::span<Value> row_of(std::span<Value> table, int row, std::size_t width) {
  return table.subspan(row * width, width);
}

/// Of the errors that threads meet, keeps that of the first game.
class FirstError {
 public:
  void guard(int game, const auto& work) {
    try {
      work();
    } catch (const BadInput& error) {
      const std::scoped_lock lock(mutex_);
      if (!first_ || game < first_->first) first_.emplace(game, error.what());
    }
  }

  void rethrow() const {
    if (first_) throw BadInput("game {} of the batch: {}", first_->first, first_->second);
  }

 private:
  std::mutex mutex_;
  std::optional<std::pair<int, std::string>> first_;
};

}  // namespace

GameBatch::GameBatch(const Rules& rules, const Actions& actions, int size, std::uint64_t seed,
                     int threads)
    : actions_(actions),
      seats_(rules.seats()),
      ply_width_(rules.start()->ply_width()),
      range_size_(std::max((size + threads - 1) / threads, rules.spec().sheet() == nullptr
                                                               ? least_range_of_boards
                                                               : least_range_of_sheets)),
      team_(threads),
      plies_(static_cast<std::size_t>(size) * ply_width_) {
  games_.reserve(size);
  for (int game = 0; game < size; ++game) {
    games_.push_back(
        {game % range_size_ == 0 ? rules.start() : rules.clone_on_thread(position(game - 1)),
         Random(derive(seed, game))});
    take_stock(games_.back());
  }
}

void GameBatch::for_each_range(const std::function<void(int, int)>& work) const {
  if (size() <= range_size_) return work(0, size());
  team_.for_each((size() + range_size_ - 1) / range_size_, [&](int range) {
    work(range * range_size_, std::min((range + 1) * range_size_, size()));
  });
}

void GameBatch::for_each_game(const auto& work) const {
  for_each_range([&](int first, int end) __attribute__((flatten)) {
    for (int game = first; game < end; ++game) work(game);
  });
}

void GameBatch::take_stock(Entry& game) const {
  const Position& position = *game.position;
  game.mover = -1;
  game.choosers = game.legal_count = 0;
  if (position.over()) return;
  game.mover = position.is_joint() ? position.first_mover() : position.seat_to_move();
  game.choosers = position.is_joint() ? 0 : 1;
  for (int seat = 0; seat < seats_ && position.is_joint(); ++seat)
    game.choosers += static_cast<int>(position.has_choice(seat));
  game.legal_count = position.move_count(game.mover);
  if (game.legal_count > std::ssize(game.room)) game.room.resize(game.legal_count);
  actions_.of_legal_moves(position, game.mover, std::span(game.room).first(game.legal_count));
}

std::span<const std::uint32_t> GameBatch::legal_actions(const Entry& game, int seat,
                                                        std::vector<std::uint32_t>& room) const {
  if (seat == its_mover || seat == game.mover || game.mover < 0) return game.legal();
  return room = actions_.of_legal_moves(*game.position, seat);
}

void GameBatch::assign(int game, const Position& position) {
  games_[game].position->assign(position);
  take_stock(games_[game]);
}

int GameBatch::place_of(std::int64_t action, int game, int seat) const {
  std::vector<std::uint32_t> room;
  const std::span<const std::uint32_t> legal = legal_actions(games_[game], seat, room);
  // It never leaves the loop early, since that branch could not be predicted.
  int found = -1;
  for (int place = 0; place < std::ssize(legal); ++place)
    found = legal[place] == action ? place : found;
  if (found < 0) throw BadInput("{}", actions_.complaint_about(action, position(game), seat));
  return found;
}

void GameBatch::read_ply(int game, std::span<const std::int64_t> actions) {
  const Entry& entry = games_[game];
  const std::span<int> ply = ply_of(game);
  if (position(game).is_joint()) std::ranges::fill(ply, 0);
  if (entry.choosers == 1) {
    ply[entry.mover] = place_of(actions[actions.size() > 1 ? entry.mover : 0], game, entry.mover);
    return;
  }
  if (entry.choosers > std::ssize(actions))
    throw BadInput("several seats have a choice, so give an action for each seat of each game");
  for (int seat = 0; seat < seats_ && entry.choosers > 0; ++seat) {
    if (position(game).has_choice(seat)) ply[seat] = place_of(actions[seat], game, seat);
  }
}

void GameBatch::play_ply(int game) {
  Entry& entry = games_[game];
  const std::span<int> ply = ply_of(game);
  if (ply_width_ > seats_) ply.back() = entry.random.below(entry.position->chance_outcomes());
  try {
    entry.position->play(ply);
  } catch (const BadInput&) {
    entry.position->restart();
    take_stock(entry);
    throw;
  }
  take_stock(entry);
}

void GameBatch::step(std::span<const std::int64_t> actions) {
  const std::size_t width = actions.size() / size();
  FirstError error;
  for_each_game(
      [&](int game) { error.guard(game, [&] { read_ply(game, row_of(actions, game, width)); }); });
  error.rethrow();
  for_each_game([&](int game) {
    if (games_[game].mover >= 0) error.guard(game, [&] { play_ply(game); });
  });
  error.rethrow();
}

void GameBatch::restart(std::span<const bool> chosen) {
  for_each_game([&](int game) {
    if (!chosen[game]) return;
    games_[game].position->restart();
    take_stock(games_[game]);
  });
}

void GameBatch::write_over(std::span<bool> over) const {
  std::ranges::transform(games_, over.begin(), [](const Entry& game) { return game.mover < 0; });
}

void GameBatch::write_movers(std::span<std::int64_t> movers) const {
  std::ranges::transform(games_, movers.begin(), &Entry::mover);
}

void GameBatch::write_scores(std::span<float> scores) const {
  std::ranges::fill(scores, NAN);
  for_each_game([&](int game) {
    for (int seat = 0; seat < seats_ && games_[game].mover < 0; ++seat)
      row_of(scores, game, seats_)[seat] = position(game).score(seat);
  });
}

void GameBatch::write_legal_masks(int seat, std::span<bool> masks) const {
  const std::size_t width = actions_.size();
  for_each_range([&](int first, int end) {
    std::ranges::fill(masks.subspan(first * width, (end - first) * width), false);
    std::vector<std::uint32_t> room;
    for (int game = first; game < end; ++game) {
      bool* const mask = row_of(masks, game, width).data();
      for (const std::uint32_t action : legal_actions(games_[game], seat, room))
        mask[action] = true;
    }
  });
}

void GameBatch::write_features(const Layout& layout, std::span<std::uint8_t> cells) const {
  for_each_range([&](int first, int end) {
    Observation seen(layout);
    for (int game = first; game < end; ++game) {
      games_[game].mover < 0 ? seen.begin(0) : position(game).observe_inputs(seen);
      std::ranges::copy(seen.cells(), row_of(cells, game, layout.cells.size()).begin());
    }
  });
}

void GameBatch::draw_actions(int seat, std::span<std::int64_t> actions) {
  for_each_range([&](int first, int end) {
    std::vector<std::uint32_t> room;
    for (int game = first; game < end; ++game) {
      const std::span<const std::uint32_t> legal = legal_actions(games_[game], seat, room);
      const auto count = static_cast<int>(legal.size());
      actions[game] = count == 0 ? -1 : std::int64_t{legal[games_[game].random.below(count)]};
    }
  });
}

}  // namespace plyscale::learning
