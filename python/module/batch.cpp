#include <mutex>

#include "engine/base/error.hpp"
#include "engine/learn/batch/game_batch.hpp"
#include "python/module/game.hpp"

namespace plyscale::python {
namespace {

using learning::GameBatch;

template <class Value>
using InputArray = py::array_t<Value, py::array::c_style>;

/// A batch that Python's threads may share.
class LockedBatch {
 public:
  LockedBatch(const GameHandle& game, int size, std::uint64_t seed, int threads)
      : game_(game.loaded), batch_(game_->rules(), game_->actions(), size, seed, threads) {}

  LoadedGame& game() const { return *game_; }
  py::ssize_t size() const { return batch_.size(); }

  void use(const std::function<void(GameBatch&)>& work) {
    without_gil([&] {
      const std::scoped_lock lock(mutex_);
      work(batch_);
    });
  }

  /// A new array that `write` fills, with `width` values for each game, or else with one.
  template <class Value>
  py::array_t<Value> table(std::optional<py::ssize_t> width, const auto& write) {
    py::array_t<Value> array(width ? std::vector{size(), *width} : std::vector{size()});
    const learning::Table<Value> values{array.mutable_data(),
                                        static_cast<std::size_t>(width.value_or(1))};
    use([&](GameBatch& batch) { std::invoke(write, batch, values); });
    return array;
  }

  // These two keep the GIL, which guards the states' reasoner.

  State state_of(py::object owner, std::int64_t game) {
    std::unique_ptr<Position> position = game_->start();
    const std::scoped_lock lock(mutex_);
    batch_.copy_out(checked(game), *position);
    return {std::move(owner), game_, std::move(position)};
  }

  void set_state(std::int64_t game, const State& state) {
    game_->check_is(*state.game);
    const std::scoped_lock lock(mutex_);
    batch_.assign(checked(game), *state.position);
  }

  int seat_or_mover(std::optional<std::int64_t> seat) const {
    return seat ? game_->checked_seat(*seat) : learning::its_mover;
  }

 private:
  int checked(std::int64_t game) const {
    if (game >= -size() && game < size()) return static_cast<int>((game + size()) % size());
    throw py::index_error(fmt::format("there is no game {} in a batch of {}", game, size()));
  }

  std::shared_ptr<LoadedGame> game_;
  std::mutex mutex_;
  GameBatch batch_;
};

std::unique_ptr<LockedBatch> new_batch(const GameHandle& game, std::int64_t size,
                                       std::uint64_t seed, std::int64_t threads) {
  constexpr int most_games = 1 << 20;
  constexpr int most_threads = 1024;
  if (size < 1 || size > most_games)
    throw BadInput("a batch has 1 to {} games, not {}", most_games, size);
  if (threads < 1 || threads > most_threads)
    throw BadInput("a batch has 1 to {} threads, not {}", most_threads, threads);
  return std::make_unique<LockedBatch>(game, static_cast<int>(size), seed,
                                       static_cast<int>(threads));
}

void step(LockedBatch& locked, const InputArray<std::int64_t>& actions) {
  const int seats = locked.game().rules().seats();
  const bool is_by_seat = actions.ndim() == 2 && actions.shape(1) == seats;
  if ((actions.ndim() != 1 && !is_by_seat) || actions.shape(0) != locked.size()) {
    throw BadInput("the actions must have the shape ({0},) or ({0}, {1}), not {2}", locked.size(),
                   seats, std::string(py::repr(actions.attr("shape"))));
  }
  const learning::Table<const std::int64_t> values{
      actions.data(), static_cast<std::size_t>(is_by_seat ? seats : 1)};
  locked.use([&](GameBatch& batch) { batch.step(values); });
}

void restart(LockedBatch& locked, const InputArray<bool>& chosen) {
  if (chosen.ndim() != 1 || chosen.size() != locked.size())
    throw BadInput("the mask must have the shape ({},)", locked.size());
  const learning::Table<const bool> values{chosen.data()};
  locked.use([&](GameBatch& batch) { batch.restart(values); });
}

py::array_t<bool> legal_masks(LockedBatch& locked, std::optional<std::int64_t> who) {
  const int seat = locked.seat_or_mover(who);
  return locked.table<bool>(locked.game().actions().size(), [&](GameBatch& batch, auto masks) {
    batch.write_legal_masks(seat, masks);
  });
}

py::array_t<std::uint8_t> all_features(LockedBatch& locked) {
  const learning::Layout& layout = locked.game().layout();
  return locked.table<std::uint8_t>(std::ssize(layout.cells), [&](GameBatch& batch, auto cells) {
    batch.write_features(layout, cells);
  });
}

py::array_t<std::int64_t> random_actions(LockedBatch& locked, std::optional<std::int64_t> who) {
  const int seat = locked.seat_or_mover(who);
  return locked.table<std::int64_t>(
      {}, [&](GameBatch& batch, auto actions) { batch.draw_actions(seat, actions); });
}

}  // namespace

void bind_batches(py::module_& module) {
  seal(closed_class<LockedBatch>(module, "Games", "The compiled part of a Batch.")
           .def("step", step)
           .def("restart", restart)
           .def("legal_masks", legal_masks)
           .def("features", all_features)
           .def("random_actions", random_actions)
           .def("over",
                [](LockedBatch& locked) { return locked.table<bool>({}, &GameBatch::write_over); })
           .def("movers",
                [](LockedBatch& locked) {
                  return locked.table<std::int64_t>({}, &GameBatch::write_movers);
                })
           .def("scores",
                [](LockedBatch& locked) {
                  return locked.table<float>(locked.game().rules().seats(),
                                             &GameBatch::write_scores);
                })
           .def("state", [](LockedBatch& locked, py::object owner,
                            std::int64_t game) { return locked.state_of(std::move(owner), game); })
           .def("set_state", [](LockedBatch& locked, std::int64_t game, const State& state) {
             locked.set_state(game, state);
           }));
  module.def("new_batch", new_batch);
}

}  // namespace plyscale::python
