// Many playouts at once, one in each bit of a block.
#include <algorithm>
#include <bit>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "engine/gdl/faults.hpp"
#include "engine/gdl/ground/grounded_sheet.hpp"
#include "engine/gdl/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/gdl/ground/lanes.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "engine/gdl/ground/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plyscale::gdl::ground::HWY_NAMESPACE {
namespace {

/// All lanes start together, so they are mostly in one phase. A lane that has finished keeps its
/// facts, and the goals are found once, when all have.
class BlockLanes final : public Lanes {
 public:
  static_assert(8 * sizeof(Block) == width);

  BlockLanes(const GroundedSheet& grounded, const Timeline& timeline)
      : grounded_(grounded),
        timeline_(timeline),
        symbols_(grounded.symbols),
        goals_(symbols_.scored_seats) {
    Id slots = grounded.goals.program.slots;
    for (const Phase& phase : grounded.phases) slots = std::max(slots, phase.ply.program.slots);
    for (const Moment& moment : timeline) slots = std::max(slots, moment.program.slots);
    memory_ = hwy::AllocateAligned<Block>(slots + symbols_.facts.size());
    if (!memory_) throw std::bad_alloc();
    slots_ = memory_.get();
    next_ = slots_ + slots;
    for (Id slot = 0; slot < slots; ++slot) slots_[slot] = Block{};
    slots_[node_of(always)] = ~Block{};
  }

  bool play_out(const State& state, int seat, std::span<const int> places, std::uint64_t seed,
                const std::function<bool()>& gives_up) override {
    lines_ = {};
    return play(state, places.size(), {seat, places}, seed, gives_up);
  }

  bool follow(const State& state, std::span<const std::span<const int>> lines, std::uint64_t seed,
              const std::function<bool()>& gives_up) override {
    lines_ = lines;
    move_counts_.assign(lines.size() * symbols_.seats(), 0);
    return play(state, lines.size(), {}, seed, gives_up);
  }

  std::span<const std::uint64_t> move_counts() const override { return move_counts_; }
  std::span<const Goals> goals() const override { return goals_; }

 private:
  /// The moves that one seat must make in the first ply, by lane.
  struct Trial {
    int seat = -1;
    std::span<const int> places;
  };

  /// What the lines ask of a ply.
  struct Guidance {
    Block guided{};   ///< The lanes whose lines go on.
    Block arrived{};  ///< Those whose lines have just ended.
    std::size_t first_place = 0;
  };

  bool play(const State& state, std::size_t games, Trial trial, std::uint64_t seed,
            const std::function<bool()>& gives_up) {
    Block started{};
    for (std::size_t lane = 0; lane < games; ++lane) set_lane(started, lane);
    for (Id fact = 0; fact < symbols_.facts.size(); ++fact)
      input(fact) = holds(state, fact) ? started : Block{};
    RandomBlocks noise(seed);
    Block live = started;
    Guidance guidance{lines_.empty() ? Block{} : started};
    const std::size_t first_moment = moment_of(state, timeline_);
    for (int plies = 0;; ++plies) {
      const auto [candidates, program] = code_for(first_moment + plies, live);
      execute(program.early, slots_);
      live &= ~read(slots_, program.outputs.views.back().front());
      if (!any(live)) break;
      if (gives_up()) return false;
      // The first ply is the one on trial, and no part of the playout.
      if (plies > most_plies) refuse_endless_game(symbols_.source);
      guidance = guidance_at(plies, guidance.guided & live);
      for (int mover = 0; mover < symbols_.seats(); ++mover) {
        offer_moves(candidates[mover], program.outputs.views[mover], mover, live);
        plies == 0 && mover == trial.seat ? impose(trial.places)
                                          : choose(mover, live, guidance, noise);
      }
      execute(program.late, slots_);
      advance(program, live);
    }
    execute(grounded_.goals.program.early, slots_);
    for (int role = 0; role < symbols_.scored_seats; ++role) note_goals(role, started);
    return true;
  }

  std::pair<const std::vector<std::vector<Id>>&, const StraightLineCode&> code_for(
      std::size_t moment, Block live) {
    if (moment < timeline_.size()) return {timeline_[moment].candidates, timeline_[moment].program};
    const Phase& phase = grounded_.phases[phase_of(live)];
    return {phase.candidates, phase.ply.program};
  }

  Guidance guidance_at(int ply, Block were_guided) const {
    Guidance guidance{.first_place = static_cast<std::size_t>(ply) * symbols_.seats()};
    std::array<std::uint64_t, block_words> words{};
    for_each_lane(were_guided, [&](int lane) {
      words[lane / 64] |= std::uint64_t{lines_[lane].size() > guidance.first_place} << lane % 64;
    });
    guidance.guided = Block{words[0], words[1], words[2], words[3]};
    guidance.arrived = were_guided ^ guidance.guided;
    return guidance;
  }

  Block& input(Id nth) { return slots_[node_of(Circuit::input(nth))]; }

  /// Of the first of `lanes`.
  std::vector<std::string> facts_in(Block lanes) {
    int word = 0;
    while (lanes[word] == 0) ++word;
    const int bit = std::countr_zero(lanes[word]);
    std::vector<std::string> facts;
    for (Id fact = 0; fact < symbols_.facts.size(); ++fact) {
      if ((input(fact)[word] >> bit & 1) != 0) facts.push_back(symbols_.facts[fact]);
    }
    return facts;
  }

  std::size_t phase_of(Block live) {
    Id key = 0;
    for (Id nth = 0; nth < grounded_.turn_facts.size(); ++nth) {
      const Block on = input(grounded_.turn_facts[nth]) & live;
      if (!any(on)) continue;
      if (any(on ^ live)) return 0;
      key |= Id{1} << nth;
    }
    return grounded_.phase_with(key);
  }

  /// Turns on all the seat's legal moves, and lists those that any lane has.
  void offer_moves(Ids candidates, Ids wires, int seat, Block live) {
    Block* const moves = slots_ + node_of(Circuit::input(symbols_.input_of_move(0)));
    options_.resize(wires.size());
    std::size_t count = 0;
    Block stuck = live;
    for (std::size_t nth = 0; nth < wires.size(); ++nth) {
      const Block legal = read(slots_, wires[nth]) & live;
      moves[candidates[nth]] = legal;
      options_[count] = &moves[candidates[nth]];
      count += any(legal) ? 1 : 0;
      stuck &= ~legal;
    }
    options_.resize(count);
    if (any(stuck))
      refuse_role_without_move({symbols_.source, symbols_.roles[seat], facts_in(stuck)});
  }

  /// While all lanes are in one state, the options are its legal moves.
  void impose(std::span<const int> places) {
    for (Block* option : options_) *option = Block{};
    for (std::size_t lane = 0; lane < places.size(); ++lane)
      set_lane(*options_[places[lane]], lane);
  }

  void choose(int seat, Block live, const Guidance& guidance, RandomBlocks& noise) {
    for_each_lane(guidance.arrived,
                  [&](int lane) { move_counts_[lane * symbols_.seats() + seat] = 1; });
    if (options_.size() == 1) return;
    if (options_.size() <= 1 << 4) return choose_by<4>(seat, live, guidance, noise);
    if (options_.size() <= 1 << 8) return choose_by<8>(seat, live, guidance, noise);
    if (options_.size() <= 1 << 12) return choose_by<12>(seat, live, guidance, noise);
    choose_by<31>(seat, live, guidance, noise);
  }

  template <int digits>
  void choose_by(int seat, Block live, const Guidance& guidance, RandomBlocks& noise) {
    keep_one<digits>(
        options_, live, noise, [&](Numbers<digits> last, Numbers<digits> places) HWY_ATTR {
          if (!any(guidance.guided | guidance.arrived)) return places;
          const int width = static_cast<int>(std::bit_width(options_.size() - 1));
          for (int digit = 0; digit < width; ++digit) {
            for_each_lane(last[digit] & guidance.arrived, [&](int lane) {
              move_counts_[lane * symbols_.seats() + seat] += std::uint64_t{1} << digit;
            });
          }
          std::array<std::array<std::uint64_t, block_words>, digits> words{};
          for_each_lane(guidance.guided, [&](int lane) {
            const std::uint64_t place = lines_[lane][guidance.first_place + seat];
            for (int digit = 0; digit < width; ++digit)
              words[digit][lane / 64] |= (place >> digit & 1) << lane % 64;
          });
          for (int digit = 0; digit < width; ++digit) {
            const auto& [first, second, third, fourth] = words[digit];
            places[digit] =
                (places[digit] & ~guidance.guided) | Block{first, second, third, fourth};
          }
          return places;
        });
  }

  void advance(const StraightLineCode& program, Block live) {
    const Block* const slots = slots_;
    Block* const facts = slots_ + node_of(Circuit::input(0));
    Block* next = next_;
    for (const auto [fact, wire] : program.changes) *next++ = read(slots, wire);
    next = next_;
    for (const auto [fact, wire] : program.changes) facts[fact] ^= (facts[fact] ^ *next++) & live;
  }

  void note_goals(int seat, Block started) {
    const std::string& role = symbols_.roles[seat];
    Block without = started;
    for (Id goal = symbols_.first_goal[seat];
         const Wire wire : grounded_.goals.program.outputs.views[seat]) {
      const Block lanes = read(slots_, wire) & started;
      const int value = grounded_.goal_values[goal];
      if (any(lanes & ~without))
        refuse_goals({symbols_.source, role, facts_in(lanes & ~without)}, 2);
      if (value < 0 && any(lanes))
        refuse_goal_value({symbols_.source, role, facts_in(lanes)}, symbols_.goals[goal]);
      for_each_lane(lanes, [&](int lane) { goals_[seat][lane] = value; });
      without &= ~lanes;
      ++goal;
    }
    if (any(without)) refuse_goals({symbols_.source, role, facts_in(without)}, 0);
  }

  const GroundedSheet& grounded_;
  const Timeline& timeline_;
  const SymbolTable& symbols_;
  /// A std::vector would align its blocks for the default target only.
  hwy::AlignedFreeUniquePtr<Block[]> memory_;
  Block* slots_;
  Block* next_;  ///< For the facts that change.
  std::span<const std::span<const int>> lines_;
  std::vector<std::uint64_t> move_counts_;
  std::vector<Block*> options_;
  std::vector<Goals> goals_;
};

std::unique_ptr<Lanes> make_lanes(const GroundedSheet& grounded, const Timeline& timeline) {
  return std::make_unique<BlockLanes>(grounded, timeline);
}

}  // namespace
}  // namespace plyscale::gdl::ground::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plyscale::gdl::ground {

HWY_EXPORT(make_lanes);

std::unique_ptr<Lanes> lanes_on(const GroundedSheet& grounded, const Timeline& timeline) {
  return HWY_DYNAMIC_DISPATCH(make_lanes)(grounded, timeline);
}

}  // namespace plyscale::gdl::ground
#endif
