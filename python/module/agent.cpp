#include <filesystem>
#include <map>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/core/match.hpp"
#include "engine/learn/evaluations.hpp"
#include "engine/spec/syntax.hpp"
#include "python/module/game.hpp"

namespace plyscale::python {
namespace {

class Searcher {
 public:
  /// `read_model(file, hash)` gives a packed model.
  Searcher(const std::string& text, const py::function& read_model)
      : agent_(catalog().agent(text)), portable_spec_(agent_.text()) {
    if (agent_.mind() != Mind::engine)
      throw BadInput("{} has no search to ask; it plays only at the terminal", agent_.name());
    const Spec* const model = learning::stored_model_of(agent_);
    if (model == nullptr || !model->has("file")) return;
    const py::object packed =
        read_model(model->word("file"), model->has("hash") ? model->word("hash") : "");
    const std::string hash = catalog().models().add(std::make_shared<const learning::Model>(
        learning::Model::unpacked(packed.cast<std::string_view>())));
    const std::string file = std::filesystem::absolute(model->word("file"));
    const std::string stored = fmt::format("model(hash={})", hash);
    agent_ = learning::with_model(agent_, hash, catalog());
    portable_spec_ = agent_.text();
    portable_spec_.insert(portable_spec_.find(stored) + stored.size() - 1,
                          ",file=" + spell_value(file));
  }

  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;

  const Spec& agent() const { return agent_; }

  /// It gives the same agent in another process, or fails if the file no longer has the model.
  const std::string& portable_spec() const { return portable_spec_; }

  /// While it searches, its workspace is out of `idle_`, so another Python thread makes its own.
  Choice decide(const State& state, std::uint64_t seed, int seat) {
    const Rules& rules = state.game->rules();
    auto idle = idle_.extract(rules.spec().text());
    Workspace space = idle ? std::move(idle.mapped()) : Workspace{state.game, rules.start()};
    space.position->assign(*state.position);
    Choice choice;
    interruptibly([&](const std::stop_token& stop) {
      if (!space.player) space.player = player_for(space.game->rules(), stop);
      choice = lone_decision(*space.player, *space.position, seat, seed, stop);
    });
    idle_.emplace(rules.spec().text(), std::move(space));
    return choice;
  }

 private:
  /// All that one search at a time needs, with a position that shares nothing with the states.
  struct Workspace {
    std::shared_ptr<LoadedGame> game;
    std::unique_ptr<Position> position;
    std::unique_ptr<Player> player;
  };

  std::unique_ptr<Player> player_for(const Rules& rules, const std::stop_token& stop) const {
    return at_place(fmt::format("{} cannot play {}", agent_.text(), rules.spec().title()), [&] {
      if (learning::learner_of(agent_) != nullptr) {
        catalog().make_player(agent_, rules);  // Which refuses before the training, and not after.
        learning::train_for(agent_, rules, catalog(), stop);
      }
      return catalog().make_player(agent_, rules);
    });
  }

  Spec agent_;
  std::string portable_spec_;
  std::multimap<std::string, Workspace> idle_;  ///< By game.
};

py::tuple decide(Searcher& searcher, const State& state, std::uint64_t seed,
                 std::optional<std::int64_t> who) {
  const Position& position = *state.position;
  if (position.over()) throw BadInput("the game is over, so there is nothing to decide");
  const int seat = who ? state.game->checked_seat(*who) : position.first_mover();
  if (position.move_count(seat) == 0) throw BadInput("seat {} is not to move here", seat);
  const Choice choice = searcher.decide(state, seed, seat);
  const Decision& decision = choice.decision;
  return py::make_tuple(to_str(position.notation(seat, decision.move)), decision.value,
                        decision.depth, decision.nodes, choice.seconds);
}

}  // namespace

void bind_agents(py::module_& module) {
  seal(closed_class<Searcher>(module, "Searcher", "The compiled part of an Agent.")
           .def("spec", [](const Searcher& searcher) { return searcher.agent().text(); })
           .def("portable_spec", [](const Searcher& searcher) { return searcher.portable_spec(); })
           .def("decide", decide));
  module.def("named_agent", [](const std::string& text, const py::function& read_model) {
    return std::make_unique<Searcher>(text, read_model);
  });
}

}  // namespace plyscale::python
