// The inputs of a grounded sheet, worked out from the names of its facts and from random games.
#include <algorithm>
#include <bit>
#include <map>
#include <string_view>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/gdl/ground/grounded_sheet.hpp"
#include "engine/gdl/ground/siblings.hpp"
#include "engine/gdl/sheet_inputs.hpp"

namespace plyscale::gdl::ground {
namespace {

using learning::Layout;

// A change of any of these is a change of the layout, which stored models would no longer fit.
constexpr int sampled_states = 5000;
constexpr int most_move_slots = 1024;
constexpr std::size_t most_coordinates = 4;

/// For each group, whether two of its facts held at once in some random games.
std::vector<bool> clashes_in(const std::vector<Siblings>& groups, const GroundedSheet& grounded) {
  std::vector<bool> clashes(groups.size());
  const std::unique_ptr<Reasoner> cursor = reasoner_on(grounded);
  Dice dice(0);
  for (int sample = 0; sample < sampled_states; ++sample) {
    const State& state = cursor->state();
    for (std::size_t nth = 0; nth < groups.size(); ++nth) {
      const auto [first, count] = groups[nth];
      const Id passed = groups[nth].holder(state) + 1;
      if (passed < count && Siblings{first + passed, count - passed}.holder(state) < count - passed)
        clashes[nth] = true;
    }
    step_at_random(*cursor, grounded.symbols.start, dice);
  }
  return clashes;
}

/// The words of a term, without its brackets.
std::vector<std::string> words_of_term(std::string_view term) {
  std::string text(term);
  std::ranges::replace_if(text, [](char c) { return c == '(' || c == ')'; }, ' ');
  const std::vector<std::string_view> found = words(text);
  return {found.begin(), found.end()};
}

/// Numbers sort by their size, and so do names such as `c9` and `c10`.
struct ShortestFirst {
  bool operator()(const std::string& a, const std::string& b) const {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  }
};

/// Makes neighbours of the cells of one relation whose arguments are all equal or next in order.
void connect(const std::vector<int>& cells, const std::vector<std::vector<std::string>>& names,
             Layout& layout) {
  const std::size_t arguments = names[cells.front()].size() - 1;
  std::vector<std::map<std::string, int, ShortestFirst>> ranks(arguments);
  int offsets = 1;
  for (std::size_t place = 0; place < arguments; ++place, offsets *= 3) {
    for (const int cell : cells) ranks[place][names[cell][place + 1]];
    for (int next = 0; auto& [word, rank] : ranks[place]) rank = next++;
  }
  std::map<std::vector<int>, int> by_coordinates;
  for (const int cell : cells) {
    std::vector<int> coordinates(arguments);
    for (std::size_t place = 0; place < arguments; ++place)
      coordinates[place] = ranks[place][names[cell][place + 1]];
    by_coordinates[coordinates] = cell;
  }
  for (const auto& [coordinates, cell] : by_coordinates) {
    for (int offset = 0; offset < offsets; ++offset) {
      std::vector<int> near = coordinates;
      for (int digits = offset; int& coordinate : near) {
        coordinate += digits % 3 - 1;
        digits /= 3;
      }
      const auto found = by_coordinates.find(near);
      if (found != by_coordinates.end() && found->second != cell)
        layout.cells[cell].neighbours.push_back(found->second);
    }
  }
}

void connect_all(const std::vector<std::vector<std::string>>& names, Layout& layout) {
  std::map<std::pair<std::string, std::size_t>, std::vector<int>> relations;
  for (int cell = 0; cell < std::ssize(names); ++cell) {
    if (names[cell].size() > 1 && names[cell].size() <= 1 + most_coordinates)
      relations[{names[cell].front(), names[cell].size()}].push_back(cell);
  }
  for (const auto& [relation, cells] : relations) connect(cells, names, layout);
}

/// Siblings that never hold together are the contents of one cell, and any other fact is a cell of
/// its own. After those, each move that can be legal has a cell that says whether it is.
class NetworkInputs final : public SheetInputs {
 public:
  explicit NetworkInputs(const GroundedSheet& grounded)
      : symbols_(grounded.symbols), inputs_(symbols_.facts.size()), slots_(symbols_.moves.size()) {
    layout_.seats = symbols_.scored_seats;
    add_facts(grounded);
    add_moves(grounded.phases.front());
    layout_.check_size();
  }

  const Layout& layout() const override { return layout_; }

  void observe(Reasoner& cursor, learning::Observation& seen) const override {
    seen.begin(mover_at(cursor));
    const std::span<std::uint8_t> cells = seen.cells();
    for_each_bit(cursor.state(),
                 [&](Id fact) { cells[inputs_[fact].cell] = inputs_[fact].content; });
    for (int seat = 0; seat < layout_.seats; ++seat) {
      for (const MoveId move : cursor.moves(seat)) cells[first_move_cell_ + slots_[move]] = 1;
    }
  }

  std::uint16_t slot_of(MoveId move) const override { return slots_[move]; }

 private:
  struct Input {
    std::uint32_t cell = 0;
    std::uint8_t content = 1;
  };

  void add_facts(const GroundedSheet& grounded) {
    if (symbols_.facts.size() > Layout::most_inputs) {
      throw BadInput("the sheet has {} facts, and a learner takes {}", symbols_.facts.size(),
                     Layout::most_inputs);
    }
    const std::vector<Siblings> groups = siblings_in(symbols_.facts, Layout::most_contents - 1);
    const std::vector<bool> clashes = clashes_in(groups, grounded);
    std::vector<std::vector<std::string>> names;
    for (std::size_t nth = 0; nth < groups.size(); ++nth) {
      const auto [first, count] = groups[nth];
      const bool is_one_cell = count > 1 && !clashes[nth];
      for (Id fact = first; fact < first + count; ++fact) {
        if (!is_one_cell || fact == first) {
          const std::string& text = symbols_.facts[fact];
          names.push_back(words_of_term(is_one_cell ? without_last_argument(text) : text));
          layout_.cells.push_back({.contents = 1});
        }
        inputs_[fact] = {static_cast<std::uint32_t>(layout_.cells.size() - 1),
                         static_cast<std::uint8_t>(layout_.cells.back().contents++)};
      }
    }
    connect_all(names, layout_);
  }

  void add_moves(const Phase& any_phase) {
    int count = 0;
    for (int seat = 0; seat < layout_.seats; ++seat) {
      for (const Id move : any_phase.candidates[seat])
        slots_[move] = static_cast<std::uint16_t>(count++ % most_move_slots);
    }
    layout_.move_slots = std::clamp(count, 1, most_move_slots);
    first_move_cell_ = layout_.cells.size();
    layout_.cells.resize(first_move_cell_ + layout_.move_slots, {.is_move = true});
  }

  /// Without a choice, it is still the turn of a seat whose move has arguments, unlike `noop`.
  int mover_at(Reasoner& cursor) const {
    for (int seat = 0; seat < layout_.seats; ++seat) {
      if (cursor.moves(seat).size() > 1) return seat;
    }
    for (int seat = 0; seat < layout_.seats; ++seat) {
      if (symbols_.moves[cursor.moves(seat).front()].starts_with('(')) return seat;
    }
    return 0;
  }

  const SymbolTable& symbols_;
  Layout layout_;
  std::vector<Input> inputs_;         ///< By fact.
  std::vector<std::uint16_t> slots_;  ///< By move.
  std::size_t first_move_cell_ = 0;
};

}  // namespace

std::unique_ptr<SheetInputs> inputs_on(const GroundedSheet& grounded) {
  return std::make_unique<NetworkInputs>(grounded);
}

}  // namespace plyscale::gdl::ground
