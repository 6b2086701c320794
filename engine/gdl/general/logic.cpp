// The general reasoner: a cursor on a game that asks the prover about each state.
#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "engine/base/error.hpp"
#include "engine/gdl/faults.hpp"
#include "engine/gdl/forecast.hpp"
#include "engine/gdl/general/prover.hpp"
#include "engine/gdl/limits.hpp"
#include "engine/gdl/sheet_inputs.hpp"

namespace plyscale::gdl::general {
namespace {

/// Numbers moves as they are met, for all threads.
class MoveNames {
 public:
  struct Name {
    MoveId id = 0;
    std::string_view text;  ///< It lasts as long as the names do.
  };

  explicit MoveNames(std::string_view sheet) : sheet_(sheet) {}

  Name name(std::string text) {
    constexpr std::size_t overhead = 96;
    const std::scoped_lock lock(mutex_);
    auto known = ids_.find(text);
    if (known == ids_.end()) {
      bytes_ += text.size() + overhead;
      if (bytes_ > most_move_bytes) {
        throw BadInput("{}: its different moves fill more than {} MiB; use fewer or shorter ones",
                       sheet_, most_move_bytes >> 20);
      }
      const auto id = static_cast<MoveId>(texts_.size());
      known = ids_.emplace(texts_.emplace_back(std::move(text)), id).first;
    }
    return {known->second, known->first};
  }

  std::string text(MoveId id) const {
    const std::scoped_lock lock(mutex_);
    return texts_[id];
  }

 private:
  std::string_view sheet_;
  mutable std::mutex mutex_;
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, MoveId> ids_;
  std::size_t bytes_ = 0;
};

class GeneralReasoner final : public Reasoner {
 public:
  GeneralReasoner(const CompiledRules& program, MoveNames& names)
      : program_(program),
        names_(names),
        memory_(std::make_unique<Memory>(program)),
        legal_(program.roles.size()),
        ids_(program.roles.size()) {
    arrive(prover().ask(program.init));
  }

  int seats() const override { return static_cast<int>(program_.roles.size()); }

  void go_to(const State& state) override {
    if (is_encoded_ && state == state_) return;
    state_ = state;
    decode();
  }

  const State& state() override {
    if (is_encoded_) return state_;
    for (const Word fact : facts_) hash_of(fact);
    std::ranges::sort(facts_, {}, [&](Word fact) { return memory_->labels[fact].hash; });
    prover().terms().encode(facts_, state_);
    is_encoded_ = true;
    return state_;
  }

  bool over() override {
    if (!over_) over_ = !prover().ask(program_.terminal).empty();
    return *over_;
  }

  std::span<const MoveId> moves(int seat) override {
    std::vector<MoveId>& ids = ids_[seat];
    if (!ids.empty()) return ids;
    for (const Word move : legal(seat)) ids.push_back(memory_->labels[move].move.id);
    return ids;
  }

  void play(std::span<const int> places) override {
    chosen_.clear();
    for (int seat = 0; seat < seats(); ++seat) chosen_.push_back(legal(seat)[places[seat]]);
    if (is_encoded_) {
      Parent& parent = parent_of(state_);
      parent.state = state_;
      parent.legal = legal_;
    }
    prover().set_moves(chosen_);
    arrive(prover().ask(program_.next));
    if (is_bloated()) {
      state();
      decode();
    }
  }

  int goal(int seat) override {
    const std::span<const Word> answers = prover().ask(program_.goal, program_.roles[seat]);
    const std::size_t goals = answers.size();
    const std::string text = goals == 1 ? prover().terms().text(answers[0]) : "";
    const std::optional<int> value = goal_value(text);
    if (value || !over()) return value.value_or(-1);
    if (goals != 1) refuse_goals({source(), role(seat), facts()}, static_cast<int>(goals));
    refuse_goal_value({source(), role(seat), facts()}, text);
  }

  void play_out(Dice& dice, const std::stop_token& stop) override {
    std::vector<int> places(seats());
    for (int plies = 0; !over(); ++plies) {
      throw_if_stopped(stop);
      if (plies == most_plies) refuse_endless_game(source());
      for (int seat = 0; seat < seats(); ++seat) {
        const auto count = static_cast<int>(legal(seat).size());
        places[seat] = count > 1 ? dice.below(count) : 0;
      }
      play(places);
    }
  }

  std::uint64_t hash() override {
    std::uint64_t sum = 0;
    for (const Word fact : facts_) sum += hash_of(fact);
    return sum;
  }

  std::string text(MoveId move) const override { return names_.text(move); }

  std::vector<std::string> facts() override {
    std::vector<std::string> texts;
    texts.reserve(facts_.size());
    for (const Word fact : facts_) texts.push_back(prover().terms().text(fact));
    std::ranges::sort(texts);
    return texts;
  }

  std::int64_t steps() const override { return earlier_steps_ + memory_->prover.steps(); }

 private:
  /// What a term's text gives, once it has been a fact or a move.
  struct Label {
    std::uint64_t hash = 0;
    MoveNames::Name move;
  };

  /// A state that a ply was played from. A search comes back for each of its other moves.
  struct Parent {
    State state;
    std::vector<std::vector<Word>> legal;
  };

  /// All that depends on how terms are numbered.
  struct Memory {
    explicit Memory(const CompiledRules& program) : prover(program) {}

    Prover prover;
    std::vector<Label> labels;
    std::array<Parent, 64> parents;
  };

  Prover& prover() { return memory_->prover; }
  const std::string& source() const { return program_.sheet.source; }
  std::string role(int seat) const { return program_.terms.text(program_.roles[seat]); }
  bool is_bloated() { return prover().lasting_words() > most_table_words / 2; }

  Label& label(Word term) {
    if (term >= memory_->labels.size()) memory_->labels.resize(prover().terms().size());
    return memory_->labels[term];
  }

  std::uint64_t hash_of(Word fact) {
    std::uint64_t& hash = label(fact).hash;
    if (hash == 0) hash = hash_text(prover().terms().text(fact));
    return hash;
  }

  Parent& parent_of(const State& state) {
    std::uint64_t sum = 0;
    for (const std::uint64_t word : state) sum = std::rotl(sum, 7) + word;
    return memory_->parents[scramble(sum) % memory_->parents.size()];
  }

  void arrive(std::span<const Word> facts) {
    facts_.assign(facts.begin(), facts.end());
    prover().set_state(facts_);
    is_encoded_ = false;
    over_.reset();
    for (std::vector<Word>& moves : legal_) moves.clear();
    for (std::vector<MoveId>& ids : ids_) ids.clear();
  }

  /// Moves the cursor to `state_`.
  void decode() {
    if (is_bloated()) {
      earlier_steps_ = steps();
      memory_ = std::make_unique<Memory>(program_);
    }
    prover().terms().decode(state_, decoded_);
    arrive(decoded_);
    is_encoded_ = true;
    const Parent& parent = parent_of(state_);
    if (parent.legal.empty() || parent.state != state_) return;
    legal_ = parent.legal;
    over_ = false;
  }

  const std::vector<Word>& legal(int seat) {
    std::vector<Word>& moves = legal_[seat];
    if (!moves.empty()) return moves;
    const std::span<const Word> answers = prover().ask(program_.legal, program_.roles[seat]);
    if (answers.empty()) refuse_role_without_move({source(), role(seat), facts()});
    for (const Word move : answers) {
      MoveNames::Name& name = label(move).move;
      if (name.text.empty()) name = names_.name(prover().terms().text(move));
    }
    moves.assign(answers.begin(), answers.end());
    std::ranges::sort(moves, {}, [&](Word move) { return memory_->labels[move].move.text; });
    return moves;
  }

  const CompiledRules& program_;
  MoveNames& names_;
  std::unique_ptr<Memory> memory_;
  std::int64_t earlier_steps_ = 0;  ///< Of the memories before this one.

  std::vector<Word> facts_;
  State state_;
  bool is_encoded_ = false;  ///< Whether `state_` is up to date.
  std::optional<bool> over_;
  std::vector<std::vector<Word>> legal_;  ///< By seat, and empty until it is asked for.
  std::vector<std::vector<MoveId>> ids_;  ///< Likewise.
  std::vector<Word> chosen_;
  std::vector<Word> decoded_;
};

class GeneralLogic final : public Logic {
 public:
  explicit GeneralLogic(const Sheet& sheet) : program_(sheet), names_(sheet.source) {}

  std::unique_ptr<Forecast> forecast() const override { return nullptr; }
  std::unique_ptr<SheetInputs> inputs() const override { return nullptr; }
  std::unique_ptr<Reasoner> reasoner() const override {
    return std::make_unique<GeneralReasoner>(program_, names_);
  }

 private:
  CompiledRules program_;
  mutable MoveNames names_;
};

}  // namespace
}  // namespace plyscale::gdl::general

namespace plyscale::gdl {

std::unique_ptr<Logic> general_logic(const Sheet& sheet) {
  return std::make_unique<general::GeneralLogic>(sheet);
}

}  // namespace plyscale::gdl
