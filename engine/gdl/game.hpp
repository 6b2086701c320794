// The game that a rule sheet defines.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>

#include "engine/core/catalog.hpp"
#include "engine/gdl/reasoner.hpp"
#include "engine/gdl/sheet.hpp"

namespace plyscale::gdl {

class RulesEvaluation;

class SheetRules final : public Rules {
 public:
  /// `general` is for tests that compare the reasoners.
  enum class Reasoning { fastest, general };

  /// Throws BadInput past a limit.
  explicit SheetRules(Sheet sheet, Reasoning reasoning = Reasoning::fastest);
  SheetRules(const SheetRules&) = delete;
  SheetRules& operator=(const SheetRules&) = delete;

  const Sheet& sheet() const { return sheet_; }
  const Logic& logic() const { return *logic_; }

  bool is_grounded() const { return logic_->is_network(); }

  // The first call of each works it out, and may throw BadInput.
  const RulesEvaluation& evaluation() const;
  const SheetInputs& inputs() const;

  int seats() const override { return sheet_.seats(); }
  std::unique_ptr<Position> start() const override;
  std::unique_ptr<Position> clone_on_thread(const Position& position) const override;
  std::string role(int seat) const override { return sheet_.text_of(sheet_.roles[seat]); }
  Warnings notes() const override { return notes_; }
  learning::Layout input_layout() const override;
  std::vector<learning::ListedMove> listed_moves() const override;

 private:
  Sheet sheet_;
  std::unique_ptr<Logic> logic_;
  Warnings notes_;
  mutable std::mutex evaluation_mutex_;
  mutable std::shared_ptr<const RulesEvaluation> evaluation_;
  mutable std::mutex inputs_mutex_;
  mutable std::shared_ptr<const SheetInputs> inputs_;
};

/// Throws BadInput on coming to a state that breaks the rules of GDL.
class SheetPosition final : public Position {
 public:
  explicit SheetPosition(const SheetRules& rules);
  ~SheetPosition() override;

  /// For any reasoner of the rules' logic to go to.
  const State& state() const;

  /// Of seats 0 and 1, after each role has made its first move. Both are 0 if that ends the game.
  std::array<int, 2> next_move_counts() const;

  /// The work of its reasoner so far.
  std::int64_t steps() const { return shared_->reasoner->steps(); }

  std::string notation(int seat, int move) const override;
  float score(int seat) const override;
  float points(int seat) const override;
  Scene scene() const override { return {reasoner().facts()}; }
  std::uint64_t hash() const override { return reasoner().hash(); }
  std::uint64_t perft(int depth) const override;

  Traits game_traits() const override { return {.source = rules_.sheet().source}; }
  void set_after(const Position& parent, std::span<const int> moves) override;
  void play_out(Dice& dice, const std::stop_token& stop) override;
  void move_codes(int seat, int first, std::span<std::uint64_t> codes) const override;
  std::span<const std::uint64_t> state_words() const override { return state(); }
  void go_to_words(std::span<const std::uint64_t> words) override;
  void observe_inputs(learning::Observation& seen) const override;
  void move_slots(int seat, const learning::Observation& seen,
                  std::span<learning::MoveSlots> slots) const override;
  void listed_ids(int seat, std::span<std::uint32_t> ids) const override;

 private:
  friend SheetRules;

  /// A reasoner is large, and quick to move to a nearby state, so the clones on a thread share one.
  struct Shared {
    std::unique_ptr<Reasoner> reasoner;
    State start;
    const SheetPosition* holder = nullptr;  ///< The position that it is at, if any.
    const SheetInputs* inputs = nullptr;    ///< Once they have been asked for.
  };

  SheetPosition(const SheetPosition&) = default;

  void go_to_start() override;
  void advance(std::span<const int> moves, std::string& record) override;
  void copy_state(const Position& other) override;
  void list_moves() const override;

  /// Brought to this position.
  Reasoner& reasoner() const;
  const SheetInputs& inputs() const;

  /// Takes the state that the reasoner has come to.
  void follow_reasoner();
  void check_state() const;
  void check_width(std::span<const int> moves) const;

  const SheetRules& rules_;
  std::shared_ptr<Shared> shared_;
  mutable State state_;
  mutable bool has_state_ = false;  ///< If not, it holds the reasoner, which has the state.
  int searched_plies_ = 0;          ///< Since the last jump.
};

/// `montecarlo` with its playouts in batches, where the sheet's logic has lanes.
std::unique_ptr<Player> make_montecarlo(const Spec& agent, const Rules& rules);

/// `uct` with its batches there too.
std::unique_ptr<Player> make_uct(const Spec& agent, const Rules& rules);

/// Adds `gdl(file=PATH)`.
void add_gdl(Catalog& catalog);

}  // namespace plyscale::gdl
