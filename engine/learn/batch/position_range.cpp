// Games that are played through Position.
#include <algorithm>
#include <functional>
#include <optional>

#include "engine/learn/batch/game_range.hpp"

namespace plyscale::learning {
namespace {

class PositionRange final : public GameRange {
 public:
  explicit PositionRange(Plan plan) : GameRange(std::move(plan)) {
    positions_.reserve(size());
    positions_.push_back(plan_.rules.start());
    while (std::ssize(positions_) < size())
      positions_.push_back(plan_.rules.clone_on_thread(at(0)));
    plies_.assign(size(), std::vector<int>(at(0).ply_width()));
  }

  void copy_out(int game, Position& position) const override { position.assign(at(game)); }
  void assign(int game, const Position& position) override { at(game).assign(position); }

  void take_actions(Table<const std::int64_t> actions) override {
    for_each_unfinished([&](int game, const Position& position) {
      std::ranges::fill(plies_[game], 0);
      for (int seat = 0, choosers = 0; seat < position.seats(); ++seat) {
        if (!position.has_choice(seat)) continue;
        if (++choosers > std::ssize(actions[game]))
          refuse(game, "several seats have a choice, so give an action for each seat of each game");
        plies_[game][seat] = place_of(actions[game][actions.width > 1 ? seat : 0], game, seat);
      }
    });
  }

  void play() override {
    std::optional<std::pair<int, std::string>> first_fault;
    for_each_unfinished([&](int game, Position& position) {
      if (position.has_chance())
        plies_[game].back() = plan_.streams[game].below(position.chance_outcomes());
      try {
        position.play(plies_[game]);
      } catch (const BadInput& fault) {
        position.restart();
        if (!first_fault) first_fault.emplace(game, fault.what());
      }
    });
    if (first_fault) refuse(first_fault->first, first_fault->second);
  }

  void restart(Table<const bool> chosen) override {
    for (int game = 0; game < size(); ++game) {
      if (chosen[game][0]) at(game).restart();
    }
  }

  void write_over(Table<bool> over) const override {
    for (int game = 0; game < size(); ++game) over[game][0] = at(game).over();
  }

  void write_movers(Table<std::int64_t> movers) const override {
    for (int game = 0; game < size(); ++game)
      movers[game][0] = at(game).over() ? -1 : at(game).first_mover();
  }

  void draw_actions(int seat, Table<std::int64_t> actions) override {
    for (int game = 0; game < size(); ++game) {
      const std::vector<std::uint32_t> legal = legal_actions(game, seat);
      const int count = static_cast<int>(legal.size());
      actions[game][0] = count == 0 ? -1 : std::int64_t{legal[plan_.streams[game].below(count)]};
    }
  }

  void write_scores(Table<float> scores) const override {
    for (int game = 0; game < size(); ++game) {
      for (int seat = 0; seat < at(game).seats() && at(game).over(); ++seat)
        scores[game][seat] = at(game).score(seat);
    }
  }

  void write_legal_masks(int seat, Table<bool> masks) const override {
    for (int game = 0; game < size(); ++game) {
      for (const std::uint32_t action : legal_actions(game, seat)) masks[game][action] = true;
    }
  }

  void write_features(const Layout& layout, Table<std::uint8_t> cells) const override {
    Observation seen(layout);
    for_each_unfinished([&](int game, const Position& position) {
      position.observe_inputs(seen);
      std::ranges::copy(seen.cells(), cells[game].begin());
    });
  }

 private:
  Position& at(int game) const { return *positions_[game]; }

  void for_each_unfinished(const std::function<void(int, Position&)>& visit) const {
    for (int game = 0; game < size(); ++game) {
      if (!at(game).over()) visit(game, at(game));
    }
  }

  std::vector<std::uint32_t> legal_actions(int game, int seat) const {
    return plan_.actions.of_legal_moves(at(game),
                                        seat == its_mover ? at(game).first_mover() : seat);
  }

  int place_of(std::int64_t action, int game, int seat) const {
    const std::vector<std::uint32_t> legal = legal_actions(game, seat);
    const auto found = std::ranges::find(legal, action);
    if (found == legal.end()) refuse(game, plan_.actions.complaint_about(action, at(game), seat));
    return static_cast<int>(found - legal.begin());
  }

  std::vector<std::unique_ptr<Position>> positions_;  ///< In a sheet they share one reasoner.
  std::vector<std::vector<int>> plies_;               ///< Those that are about to be played.
};

}  // namespace

std::unique_ptr<GameRange> range_of_positions(GameRange::Plan plan) {
  return std::make_unique<PositionRange>(std::move(plan));
}

}  // namespace plyscale::learning
