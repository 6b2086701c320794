#include "engine/gdl/game.hpp"

#include <limits>
#include <utility>

#include "engine/agents/montecarlo.hpp"
#include "engine/agents/uct.hpp"
#include "engine/base/error.hpp"
#include "engine/gdl/faults.hpp"
#include "engine/gdl/limits.hpp"
#include "engine/gdl/rules_evaluation.hpp"
#include "engine/gdl/sheet_inputs.hpp"

namespace plyscale::gdl {
namespace {

void check_goals(Reasoner& reasoner, int seats) {
  for (int seat = 0; seat < seats; ++seat) reasoner.goal(seat);
}

/// Steps to the next joint move. False after the last.
bool next_joint_move(std::span<int> places, std::span<const int> counts) {
  for (std::size_t seat = 0; seat < places.size(); ++seat) {
    if (++places[seat] < counts[seat]) return true;
    places[seat] = 0;
  }
  return false;
}

[[noreturn]] void refuse_overflow(std::string_view sheet) {
  throw BadInput("{}: the count does not fit in 64 bits; use a smaller depth", sheet);
}

std::vector<int> move_counts_at(Reasoner& reasoner) {
  std::vector<int> counts(reasoner.seats());
  for (int seat = 0; seat < reasoner.seats(); ++seat) {
    counts[seat] = static_cast<int>(reasoner.moves(seat).size());
  }
  return counts;
}

std::uint64_t joint_moves_of(std::span<const int> counts, std::string_view sheet) {
  std::uint64_t product = 1;
  for (const int count : counts) {
    if (__builtin_mul_overflow(product, count, &product)) refuse_overflow(sheet);
  }
  return product;
}

/// A state on the line that perft follows, and the joint move that the line takes from it.
struct Branch {
  State state;
  std::vector<int> counts;
  std::vector<int> places;
};

/// Counts the sequences of `depth` plies, at least 1, from the cursor, which it moves. A line may
/// have thousands of plies, so it is not kept on the call stack.
std::uint64_t count_sequences(Reasoner& reasoner, const Sheet& sheet, int plies, int depth) {
  std::vector<Branch> line;
  std::uint64_t total = 0;
  for (;;) {
    const int length = static_cast<int>(line.size());
    if (reasoner.over()) {
      check_goals(reasoner, sheet.seats());
    } else {
      if (plies + length >= most_plies) refuse_endless_game(sheet.source);
      std::vector<int> counts = move_counts_at(reasoner);
      const std::uint64_t joint_moves = joint_moves_of(counts, sheet.source);
      if (length + 1 == depth) {
        if (__builtin_add_overflow(total, joint_moves, &total)) refuse_overflow(sheet.source);
      } else if (joint_moves > most_joint_moves) {
        throw BadInput(
            "{}: a state has {} joint moves, and perft follows {} at most; use a smaller depth",
            sheet.source, joint_moves, most_joint_moves);
      } else {
        line.push_back({reasoner.state(), std::move(counts), std::vector<int>(reasoner.seats())});
        reasoner.play(line.back().places);
        continue;
      }
    }
    while (!line.empty() && !next_joint_move(line.back().places, line.back().counts)) {
      line.pop_back();
    }
    if (line.empty()) return total;
    reasoner.go_to(line.back().state);
    reasoner.play(line.back().places);
  }
}

}  // namespace

SheetRules::SheetRules(Sheet sheet, Reasoning reasoning) : sheet_(std::move(sheet)) {
  logic_ = reasoning == Reasoning::general ? general_logic(sheet_) : fastest_logic(sheet_, notes_);
}

const RulesEvaluation& SheetRules::evaluation() const {
  const std::scoped_lock lock(evaluation_mutex_);
  if (!evaluation_) evaluation_ = std::make_shared<const RulesEvaluation>(*this);
  return *evaluation_;
}

const SheetInputs& SheetRules::inputs() const {
  const std::scoped_lock lock(inputs_mutex_);
  if (!inputs_) inputs_ = logic_->inputs();
  if (inputs_) return *inputs_;
  throw BadInput(
      "a learner needs a sheet that is grounded, and this one plays on the general reasoner; use "
      "eval=rules");
}

learning::Layout SheetRules::input_layout() const { return inputs().layout(); }

std::vector<learning::ListedMove> SheetRules::listed_moves() const {
  if (!is_grounded()) {
    throw BadInput(
        "{}: only a grounded sheet knows all its moves in advance, and this one plays on the "
        "general reasoner; use each state's legal moves",
        sheet_.source);
  }
  const std::unique_ptr<Reasoner> names = logic_->reasoner();
  std::vector<learning::ListedMove> listed;
  for (int seat = 0; seat < seats(); ++seat) {
    for (const MoveId move : logic_->candidates(seat)) listed.push_back({move, names->text(move)});
  }
  return listed;
}

std::unique_ptr<Position> SheetRules::start() const {
  return std::make_unique<SheetPosition>(*this);
}

std::unique_ptr<Position> SheetRules::clone_on_thread(const Position& position) const {
  const auto& original = static_cast<const SheetPosition&>(position);
  original.state();
  return std::unique_ptr<Position>(new SheetPosition(original));
}

SheetPosition::SheetPosition(const SheetRules& rules)
    : Position(rules.seats(), ChancePlace{rules.sheet().chance_place}),
      rules_(rules),
      shared_(std::make_shared<Shared>()) {
  shared_->reasoner = rules.logic().reasoner();
  shared_->start = shared_->reasoner->state();
  follow_reasoner();
  check_state();
}

SheetPosition::~SheetPosition() {
  if (shared_->holder == this) shared_->holder = nullptr;
}

const State& SheetPosition::state() const {
  if (!has_state_) {
    state_ = shared_->reasoner->state();
    has_state_ = true;
  }
  return state_;
}

std::array<int, 2> SheetPosition::next_move_counts() const {
  static constexpr std::array<int, most_roles> first_moves{};
  state();
  Reasoner& cursor = reasoner();
  shared_->holder = nullptr;
  cursor.play(std::span(first_moves).first(ply_width()));
  if (cursor.over()) return {};
  return {length_of(cursor.moves(0)), length_of(cursor.moves(1))};
}

Reasoner& SheetPosition::reasoner() const {
  if (shared_->holder != this) shared_->reasoner->go_to(state_);
  shared_->holder = this;
  return *shared_->reasoner;
}

void SheetPosition::follow_reasoner() {
  shared_->holder = this;
  has_state_ = is_listed_ = false;
  if (shared_.use_count() > 1) state();
  over_ = shared_->reasoner->over();
}

std::string SheetPosition::notation(int seat, int move) const {
  return reasoner().text(reasoner().moves(seat)[move]);
}

float SheetPosition::score(int seat) const {
  return score_of(seats(), seat, [&cursor = reasoner()](int role) { return cursor.goal(role); });
}

float SheetPosition::points(int seat) const {
  const int goal = reasoner().goal(seat);
  return goal < 0 ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(goal);
}

std::uint64_t SheetPosition::perft(int depth) const {
  if (depth == 0) return 1;
  const auto cursor = rules_.logic().reasoner();
  cursor->go_to(state());
  return count_sequences(*cursor, rules_.sheet(), plies(), depth);
}

void SheetPosition::set_after(const Position& parent, std::span<const int> moves) {
  const auto& from = static_cast<const SheetPosition&>(parent);
  check_width(moves);
  // A tree's last two plies may come before a playout of the greatest length.
  searched_plies_ = from.searched_plies_ + 1;
  if (searched_plies_ > most_plies + 2) refuse_endless_game(rules_.sheet().source);
  if (std::exchange(shared_->holder, nullptr) != &from) shared_->reasoner->go_to(from.state());
  shared_->reasoner->play(moves);
  follow_reasoner();
}

void SheetPosition::play_out(Dice& dice, const std::stop_token& stop) {
  reasoner().play_out(dice, stop);
  follow_reasoner();
}

void SheetPosition::move_codes(int seat, int first, std::span<std::uint64_t> codes) const {
  std::ranges::copy(reasoner().moves(seat).subspan(first, codes.size()), codes.begin());
}

void SheetPosition::go_to_words(std::span<const std::uint64_t> words) {
  state_.assign(words.begin(), words.end());
  has_state_ = true;
  if (shared_->holder == this) shared_->holder = nullptr;
  over_ = is_listed_ = false;
  searched_plies_ = 0;
}

const SheetInputs& SheetPosition::inputs() const {
  if (shared_->inputs == nullptr) shared_->inputs = &rules_.inputs();
  return *shared_->inputs;
}

void SheetPosition::observe_inputs(learning::Observation& seen) const {
  inputs().observe(reasoner(), seen);
}

void SheetPosition::move_slots(int seat, const learning::Observation& /*seen*/,
                               std::span<learning::MoveSlots> slots) const {
  std::ranges::transform(reasoner().moves(seat), slots.begin(), [&all = inputs()](MoveId move) {
    return learning::MoveSlots{all.slot_of(move)};
  });
}

void SheetPosition::listed_ids(int seat, std::span<std::uint32_t> ids) const {
  std::ranges::copy(reasoner().moves(seat), ids.begin());
}

void SheetPosition::copy_state(const Position& other) {
  go_to_words(other.state_words());
  over_ = other.over();
}

void SheetPosition::list_moves() const {
  for (int seat = 0; seat < ply_width(); ++seat) {
    move_counts_[seat] = over_ ? 0 : static_cast<int>(reasoner().moves(seat).size());
  }
  is_listed_ = true;
}

void SheetPosition::go_to_start() {
  shared_->reasoner->go_to(shared_->start);
  searched_plies_ = 0;
  follow_reasoner();
  check_state();
}

void SheetPosition::advance(std::span<const int> moves, std::string& record) {
  check_width(moves);
  for (int place = 0, next_seat = 0; place < ply_width(); ++place) {
    const int seat = place == rules_.sheet().chance_place ? seats() : next_seat++;
    record.append(1, place == 0 ? '(' : ' ').append(notation(seat, moves[seat]));
  }
  record += ')';
  reasoner().play(moves);
  follow_reasoner();
  check_state();
}

/// A match meets a fault of the sheet at once, where a search would meet it only by asking.
void SheetPosition::check_state() const {
  if (over_) check_goals(reasoner(), seats());
  if (!over_ && plies() >= most_plies) refuse_endless_game(rules_.sheet().source);
  SheetPosition::list_moves();
}

/// A user's agent may have been written for games without chance.
void SheetPosition::check_width(std::span<const int> moves) const {
  if (std::ssize(moves) >= ply_width()) return;
  throw BadInput(
      "{}: an agent played a ply of {} moves, where this game takes {}; it must give one for each "
      "seat, and then one for chance if the game has a role named random",
      rules_.sheet().source, moves.size(), ply_width());
}

void add_gdl(Catalog& catalog) {
  catalog.add_game(
      {.declaration = {.name = "gdl",
                       .summary = "any game, from its rules in the Game Description Language",
                       .parameters = {Parameter::text("file", "the rule sheet").required()}},
       .make = [](const Spec& spec) -> std::unique_ptr<Rules> {
         return std::make_unique<SheetRules>(restore_sheet(spec.sheet()->text, spec.title()));
       },
       .normalise = [](std::string_view text, std::string_view file,
                       Warnings& warnings) { return read_sheet(text, file, warnings).text; }});
  catalog.add_agent(MonteCarlo::kind(), typeid(SheetRules), make_montecarlo);
  catalog.add_agent(Uct::kind(), typeid(SheetRules), make_uct);
  add_rules_evaluation(catalog);
}

}  // namespace plyscale::gdl
