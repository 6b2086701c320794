// The whole plyscale command line, with one more game, evaluation and agent.
#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <plyscale/plyscale.hpp>

using namespace plyscale;

/// Heaps of 1, 3, 5... stones. A move takes some from one heap, and whoever takes the last wins.
struct Nim {
  struct Move {
    int heap;
    int stones;
    bool operator==(const Move&) const = default;
  };
  struct State {
    std::array<int, 8> heaps{};
    int mover = 0;
  };

  int heap_count;

  int seats() const { return 2; }
  int mover(const State& state) const { return state.mover; }
  bool over(const State& state) const { return state.heaps == State().heaps; }
  float score(const State& state, int seat) const { return seat == state.mover ? 0 : 1; }

  State start() const {
    State state;
    for (int heap = 0; heap < heap_count; ++heap) state.heaps[heap] = 2 * heap + 1;
    return state;
  }

  std::vector<Move> moves(const State& state) const {
    std::vector<Move> moves;
    for (int heap = 0; heap < heap_count; ++heap) {
      for (int stones = 1; stones <= state.heaps[heap]; ++stones) moves.push_back({heap, stones});
    }
    return moves;
  }

  State after(State state, Move move) const {
    state.heaps[move.heap] -= move.stones;
    state.mover = 1 - state.mover;
    return state;
  }

  std::uint64_t hash(const State& state) const {
    std::uint64_t hash = state.mover;
    for (const int stones : state.heaps) hash = derive(hash, stones);
    return hash;
  }

  /// `b3` takes three stones from the second heap.
  void write(Move move, std::string& text) const {
    text += static_cast<char>('a' + move.heap) + std::to_string(move.stones);
  }

  /// What a learner sees. With this, `eval=ntuple` and `eval=net` can learn the game.
  void observe(const State& state, learning::Observation& seen) const {
    seen.seats_are_alike();
    for (int heap = 0; heap < heap_count; ++heap) seen.count(state.heaps[heap], 2 * heap + 1);
  }

  /// The `state` that outside programs get.
  drawings::Fields fields(const State& state) const {
    return {{"heaps", std::span(state.heaps).first(heap_count)}};
  }

  /// A row for each heap. On the page, a click on a stone takes it and all those to its right.
  drawings::Drawing drawing(const State& state) const {
    using enum drawings::Shape::Form;
    drawings::Drawing drawing{
        .move_help = "A move is a heap's letter and a number of stones: b3.",
        .options = {{"hints", std::array{"Choose the first stone to take."}}}};
    for (int heap = 0; heap < heap_count; ++heap) {
      const std::string name(1, static_cast<char>('a' + heap));
      const double y = -heap;
      drawing.text += "  " + name;
      drawing.shapes.push_back({.form = label, .x = -1, .y = y, .text = name});
      for (int place = 0; place < 2 * heap + 1; ++place) {
        const int taken = state.heaps[heap] - place;
        drawing.text += taken > 0 ? " o" : " .";
        // A dot stays where a stone was, so that the picture keeps its size.
        drawing.shapes.push_back({.form = taken > 0 ? circle : label,
                                  .x = static_cast<double>(place),
                                  .y = y,
                                  .width = 0.8,
                                  .text = taken > 0 ? "" : ".",
                                  .move = name + std::to_string(taken)});
      }
      drawing.text += '\n';
    }
    return drawing;
  }

  static GameKind kind() {
    return {{.name = "nim",
             .summary = "take stones from one heap; the last stone wins",
             .parameters = {Parameter::integer("heaps", 1, 8, "how many").by_default("3")}},
            [](const Spec& spec) { return rules_of(Nim{spec.integer("heaps")}); }};
  }
};

/// For seat 0. The mover can force a win unless the heaps' exclusive or is 0 (Bouton 1901).
int nim_sum(const Nim& /*game*/, const Nim::State& state) {
  int sum = 0;
  for (const int stones : state.heaps) sum ^= stones;
  return (sum != 0) == (state.mover == 0) ? 1 : -1;
}

/// Plays at random, but takes a win and avoids a loss that it can see within `depth` plies.
struct Prudent {
  template <Game G>
  class Search {
   public:
    using State = typename G::State;

    Search(const G& game, const Spec& spec)
        : game_(game), ties_(spec), depth_(spec.integer("depth")) {}

    Decision decide(const State& state, const Turn& turn) const {
      const auto moves = game_.moves(state);
      const int count = length_of(moves);
      std::vector<float> scores(count);
      for (int i = 0; i < count; ++i) {
        scores[i] = sure_score(game_.after(state, moves[i]), depth_ - 1, turn);
      }
      // Chance comes from the turn's seed alone, so the match can be played again.
      return {.move = ties_.best(count, turn.seed, [&](int i) { return scores[i]; }),
              .depth = depth_};
    }

   private:
    float sure_score(const State& state, int depth, const Turn& turn) const {
      if (game_.over(state)) return game_.score(state, turn.seat);
      if (depth == 0) return 0.5F;
      throw_if_stopped(turn.stop);
      const bool is_mine = game_.mover(state) == turn.seat;
      const auto moves = game_.moves(state);
      float best = is_mine ? 0 : 1;
      for (int i = 0; i < length_of(moves); ++i) {
        const float score = sure_score(game_.after(state, moves[i]), depth - 1, turn);
        best = is_mine ? std::max(best, score) : std::min(best, score);
      }
      return best;
    }

    const G& game_;
    Ties ties_;
    int depth_;
  };

  static AgentKind kind() {
    return {{.name = "prudent",
             .summary = "random, but for the wins and losses that it sees coming",
             .parameters = {Parameter::integer("depth", 1, 20, "plies ahead").required()}}};
  }
};

int main(int argc, char** argv) {
  Catalog catalog = standard_catalog();
  catalog.add_game(Nim::kind());  // The built-in searches can now play it.
  catalog.add_evaluation<Nim>({.name = "nim-sum"}, nim_sum);
  catalog.add_agent<Prudent, Nim>();
  BoardGames::add<Prudent>(catalog);
  return run_command_line(argc, argv, catalog);
}
