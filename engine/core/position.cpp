#include "engine/core/position.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace plyscale {
namespace {

constexpr std::string_view setup_prefix = "[from ";

bool is_white(char c) { return c <= ' ' && white_space.find(c) != std::string_view::npos; }

/// In lower case, with one space between the parts of a term, and no other.
std::string tidied(std::string_view move) {
  std::string text;
  bool is_apart = false;
  for (const char c : lower_case(move)) {
    if (is_white(c)) {
      is_apart = true;
      continue;
    }
    if ((is_apart || c == '(') && c != ')' && !text.empty() && text.back() != '(') text += ' ';
    text += c;
    is_apart = c == ')';
  }
  return text;
}

bool read_joint_ply(const Position& position, std::string_view ply, std::span<int> moves) {
  if (!ply.starts_with('(') || !ply.ends_with(')')) return false;
  const auto parts = plies_of(ply.substr(1, ply.size() - 2));
  if (parts.size() != moves.size()) return false;
  for (int seat = 0; seat < position.ply_width(); ++seat) {
    const std::optional<int> move = find_move(position, seat, parts[position.written_place(seat)]);
    if (!move) return false;
    moves[seat] = *move;
  }
  return true;
}

bool read_lone_move(const Position& position, std::string_view ply, std::span<int> moves) {
  int mover = position.first_mover();
  if (!position.has_choice(mover) && position.chance_outcomes() > 1) mover = position.seats();
  for (int seat = mover + 1; seat < position.ply_width(); ++seat) {
    if (position.has_choice(seat)) return false;
  }
  const std::optional<int> move = find_move(position, mover, ply);
  std::ranges::fill(moves, 0);
  moves[mover] = move.value_or(0);
  return move.has_value();
}

std::string what_is_legal(const Position& position) {
  if (!position.is_joint())
    return "the legal moves are " + legal_moves_in_brief(position, position.first_mover());
  std::vector<std::string> parts(position.ply_width());
  for (int seat = 0; seat < position.ply_width(); ++seat) {
    const std::string who = seat < position.seats() ? fmt::format("seat {}", seat) : "chance";
    parts[position.written_place(seat)] = who + " has " + legal_moves_in_brief(position, seat);
  }
  return fmt::format("a ply is a move for each seat{}, all in one pair of brackets; {}",
                     position.has_chance() ? " and for chance" : "", fmt::join(parts, "; "));
}

}  // namespace

void Position::restart_from(std::string_view setup) {
  record_ = fmt::format("{}{}]", setup_prefix, go_to_setup(setup));
  plies_ = 0;
}

std::string Position::go_to_setup(std::string_view /*setup*/) {
  throw BadInput("{} has no notation for positions; give the moves from its start",
                 game_traits().source);
}

void Position::observe_inputs(learning::Observation& /*seen*/) const {
  throw BadInput("the game shows a learner nothing; give its class the member `observe`");
}

void Position::move_slots(int seat, const learning::Observation& seen,
                          std::span<learning::MoveSlots> slots) const {
  for (int move = 0; move < std::ssize(slots); ++move) {
    std::uint64_t code = 0;
    move_codes(seat, move, {&code, 1});
    slots[move] = seen.slots_of(code);
  }
}

learning::Layout Rules::input_layout() const {
  const auto position = start();
  learning::Layout layout{.seats = seats(),
                          .moves_name_cells = position->game_traits().moves_name_cells};
  auto seen = learning::Observation::describing(layout);
  position->observe_inputs(seen);
  layout.check_size();
  return layout;
}

std::vector<learning::ListedMove> Rules::listed_moves() const {
  throw BadInput("the game does not number its moves; give its class the member `every_move`");
}

int Position::first_mover() const {
  for (int seat = 0; seat < seats(); ++seat) {
    if (has_choice(seat)) return seat;
  }
  return 0;
}

void Position::play_uniformly(int plies, Random& random, std::span<int> moves_made) {
  std::vector<int> moves(ply_width());
  while (!over() && plies_ < plies) {
    for (int seat = 0; seat < ply_width(); ++seat) {
      moves[seat] = has_choice(seat) ? random.below(move_count(seat)) : 0;
      if (has_choice(seat) && seat < std::ssize(moves_made)) ++moves_made[seat];
    }
    play(moves);
  }
}

int Position::seat_to_move() const {
  const int mover = first_mover();
  for (int seat = mover + 1; seat < seats(); ++seat) {
    if (!has_choice(seat)) continue;
    throw BadInput(
        "{}: both roles have a choice in the same ply, and this agent needs them to take turns; "
        "use uct or montecarlo",
        game_traits().source);
  }
  return mover;
}

void Position::copy_state(const Position& other) {
  restart();
  play_line(*this, other.record());
}

void Position::set_after(const Position& parent, std::span<const int> moves) {
  if (&parent != this) assign(parent);
  play(moves);
}

void Position::play_out(Dice& dice, const std::stop_token& stop) {
  for (std::vector<int> moves(ply_width()); !over(); set_after(*this, moves)) {
    throw_if_stopped(stop);
    for (int seat = 0; seat < ply_width(); ++seat) {
      moves[seat] = has_choice(seat) ? dice.below(move_count(seat)) : 0;
    }
  }
}

double Position::total_score(const Position& from, int seat, const Playouts& playouts,
                             const std::stop_token& stop) {
  double total = 0;
  for (int nth = 0; nth < playouts.count; ++nth) {
    throw_if_stopped(stop);
    Dice dice = playouts.dice(nth);
    assign(from);
    play_out(dice, stop);
    total += score(seat);
  }
  return total;
}

void Position::move_codes(int seat, int first, std::span<std::uint64_t> codes) const {
  for (std::uint64_t& code : codes) code = hash_text(notation(seat, first++));
}

std::unique_ptr<Position> Rules::clone_position(const Position& position) const {
  std::unique_ptr<Position> copy = start();
  copy->assign(position);
  return copy;
}

std::string_view notations::setup_of(std::string_view line) {
  const std::size_t end = line.find(']');
  if (!line.starts_with(setup_prefix) || end == std::string_view::npos) return {};
  return line.substr(0, end).substr(setup_prefix.size());
}

std::string_view notations::without_setup(std::string_view line) {
  return setup_of(line).empty() ? line : trimmed(line.substr(line.find(']') + 1));
}

std::vector<std::string_view> plies_of(std::string_view line) {
  line = notations::without_setup(line);
  std::vector<std::string_view> plies;
  std::size_t begin = 0;
  int depth = 0;
  const auto cut = [&](std::size_t end) {
    if (end > begin) plies.push_back(line.substr(begin, end - begin));
    begin = end;
  };
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '(' && depth == 0) cut(at);
    if (line[at] == ')' && depth == 1) cut(at + 1);
    if (line[at] == '(') ++depth;
    if (line[at] == ')' && depth > 0) --depth;
    if (depth > 0 || !is_white(line[at])) continue;
    cut(at);
    ++begin;
  }
  cut(line.size());
  return plies;
}

std::string move_in_ply(const Position& position, std::string_view ply, int seat) {
  if (!position.is_joint()) return std::string(ply);
  const std::vector<std::string_view> moves = plies_of(ply.substr(1, ply.size() - 2));
  const bool is_whole = std::ssize(moves) == position.ply_width();
  return std::string(is_whole ? moves[position.written_place(seat)] : ply);
}

std::optional<int> find_move(const Position& position, int seat, std::string_view written) {
  const int count = position.move_count(seat);
  for (int move = 0; move < count; ++move) {
    if (position.notation(seat, move) == written) return move;
  }
  const std::string wanted = tidied(written);
  for (int move = 0; move < count; ++move) {
    if (lower_case(position.notation(seat, move)) == wanted) return move;
  }
  return count > 0 ? position.read_standard_notation(written) : std::nullopt;
}

std::string legal_moves_in_brief(const Position& position, int seat) {
  constexpr int most_shown = 12;
  const int count = position.move_count(seat);
  std::vector<std::string> shown;
  shown.reserve(most_shown + 1);
  for (int move = 0; move < std::min(count, most_shown); ++move) {
    shown.push_back(position.notation(seat, move));
  }
  if (count > most_shown) shown.push_back(fmt::format("and {} more", count - most_shown));
  return fmt::format("{}", fmt::join(shown, " "));
}

void play_line(Position& position, std::string_view line) {
  if (const std::string_view setup = notations::setup_of(line); !setup.empty()) {
    position.restart_from(setup);
  }
  std::vector<int> moves(position.ply_width());
  for (const std::string_view written : plies_of(line)) {
    const int ply = position.plies() + 1;
    if (position.over()) {
      throw BadInput("move {}, {}, comes after the game has ended", ply, in_quotes(written));
    }
    const bool is_joint = position.is_joint();
    if (!(is_joint && read_joint_ply(position, written, moves)) &&
        !read_lone_move(position, written, moves)) {
      throw BadInput("move {}, {}, is illegal; {}{}", ply, in_quotes(written),
                     what_is_legal(position),
                     !is_joint && written == trimmed(line) ? ", with spaces between moves" : "");
    }
    position.play(moves);
  }
}

}  // namespace plyscale
