// The run-time view of a game. Matches and commands use it, and every search can play through it.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/observation.hpp"
#include "engine/core/playouts.hpp"
#include "engine/core/scene.hpp"
#include "engine/core/terms.hpp"
#include "engine/spec/spec.hpp"

namespace plyscale {

namespace notations {
struct Formats;
}

namespace learning {

struct ListedMove {
  std::uint32_t id = 0;  ///< Small enough to index a table.
  std::string notation;
};

}  // namespace learning

/// A game in progress. A move is named by its place in the seat's legal moves, in move order.
/// Any number of seats may move in one ply.
///
/// In some games chance moves too, in every ply, and each of its moves is equally likely. It has no
/// seat and no score, but `seats()` stands for it wherever a seat's moves are asked for or given.
///
/// A game must give only the pure virtual functions. The others have defaults that work for any
/// game, and that an override makes faster.
class Position {
 public:
  /// What is true of every position of the game.
  struct Traits {
    bool has_points = true;
    bool has_lines = false;
    std::size_t move_bytes = sizeof(int);  ///< Decides how many nodes a UCT tree has room for.
    std::string_view source = "the game";  ///< What messages call the rules.
    bool has_playout_rule = false;
    bool has_captures = false;
    std::span<const evaluations::Term> terms;
    bool defaults_to_terms = false;
    bool moves_name_cells = false;
  };

  virtual ~Position() = default;

  int seats() const { return seats_; }
  bool over() const { return over_; }

  /// The number of entries in a ply: one for each seat, and a last one in a game with chance.
  int ply_width() const { return static_cast<int>(move_counts_.size()); }
  bool has_chance() const { return ply_width() > seats_; }

  /// The number of ways in which chance can make this ply turn out, which is 1 without chance.
  int chance_outcomes() const { return has_chance() ? move_count(seats_) : 1; }

  /// 0 for a seat that does not move in this ply.
  int move_count(int seat) const {
    if (!is_listed_) list_moves();
    return move_counts_[seat];
  }

  /// Whether every seat moves in every ply, which is written `(a b)`. A seat then waits its turn
  /// with a single legal move, which is no choice, and does not count as a move made.
  bool is_joint() const { return is_joint_; }
  bool has_choice(int seat) const { return move_count(seat) > (is_joint_ ? 1 : 0); }

  /// Where the seat's move is written in a joint ply.
  int written_place(int seat) const {
    return seat == seats_ ? chance_place_ : seat + (seat >= chance_place_ ? 1 : 0);
  }

  /// The lowest seat that has a choice, or else 0.
  int first_mover() const;

  /// The plies so far, in move notation with spaces between. After `restart_from` they follow
  /// `[from SETUP]`.
  const std::string& record() const { return record_; }
  int plies() const { return plies_; }

  /// Plays one ply. `moves` has `ply_width()` entries. That of a seat which does not move is
  /// ignored.
  void play(std::span<const int> moves) { advance(moves, begin_ply()); }

  /// Plays uniformly random plies until there are `plies` in all or the game is over, and adds each
  /// seat's choices to `moves_made` unless that is empty. An override may change only the speed.
  virtual void play_uniformly(int plies, Random& random, std::span<int> moves_made);

  void restart() {
    plies_ = 0;
    record_.clear();
    go_to_start();
  }

  /// Starts again from a position in the game's own notation, such as FEN. Throws BadInput.
  void restart_from(std::string_view setup);

  virtual std::string notation(int seat, int move) const = 0;

  /// As the game's own literature writes the move, such as `Nf3`.
  virtual std::string standard_notation(int seat, int move) const { return notation(seat, move); }

  /// The place of the legal move that is written in that way.
  virtual std::optional<int> read_standard_notation(std::string_view /*written*/) const {
    return std::nullopt;
  }

  /// From 0 to 1, once the game is over.
  virtual float score(int seat) const = 0;

  /// NaN in a game that has no points.
  virtual float points(int seat) const = 0;

  /// Without facts or a board in a game that cannot be drawn.
  virtual Scene scene() const { return {}; }

  /// The `state` that outside programs get.
  virtual drawings::Fields state_fields() const { return scene().fields(); }
  virtual drawings::Drawing state_drawing() const { return scene().drawing(); }

  /// Equal for equal states, however they were reached.
  virtual std::uint64_t hash() const = 0;

  /// The same, but without any history that a state keeps to forbid or to count repetitions.
  virtual std::uint64_t board_hash() const { return hash(); }

  /// The number of sequences of exactly `depth` plies from here.
  virtual std::uint64_t perft(int depth) const = 0;

  // The rest is for searches. A search learns the state of a match only through `assign`, and
  // then works on its copies. Once a position's moves have been counted and it has been copied,
  // any number of threads may copy it or play on from it at once.

  virtual Traits game_traits() const { return {}; }

  /// Becomes a copy of another position of the same rules.
  void assign(const Position& other) {
    record_ = other.record_;
    plies_ = other.plies_;
    copy_state(other);
  }

  /// Goes to where a ply leads from `parent`, which may be this position. An override need not keep
  /// the record, but must come with one of `copy_state`.
  virtual void set_after(const Position& parent, std::span<const int> moves);

  /// The seat that has a choice, or else 0. Throws BadInput if several have.
  virtual int seat_to_move() const;

  /// Plays uniformly at random until `score` gives the result. Throws Stopped if asked to.
  virtual void play_out(Dice& dice, const std::stop_token& stop);

  /// Whether a playout may make the mover's move at this place.
  virtual bool suits_playouts(int /*move*/) const { return true; }

  /// The sum of the seat's scores in a batch of playouts from `from`. It overwrites this position.
  virtual double total_score(const Position& from, int seat, const Playouts& playouts,
                             const std::stop_token& stop);

  /// Numbers for the seat's moves from place `first` on, by which MAST and RAVE know them again.
  virtual void move_codes(int seat, int first, std::span<std::uint64_t> codes) const;

  /// The seat's value by `eval=lines`.
  virtual int lines_estimate(int /*seat*/) const { return 0; }

  /// The value for seat 0 by `eval=features`, with a weight for each of the game's terms.
  virtual int terms_estimate(std::span<const double> /*weights*/) const { return 0; }

  /// Of the mover's move at this place: 0 if it is quiet, and larger for a better capture.
  virtual int capture_value(int /*move*/) const { return 0; }

  /// Shows an unfinished position to a learner. By default it refuses.
  virtual void observe_inputs(learning::Observation& seen) const;

  /// By which a policy knows each of the seat's moves. `seen` is of this position.
  virtual void move_slots(int seat, const learning::Observation& seen,
                          std::span<learning::MoveSlots> slots) const;

  /// The ids that `Rules::listed_moves` gives the seat's moves. Needed only where it lists them.
  virtual void listed_ids(int /*seat*/, std::span<std::uint32_t> /*ids*/) const {}

  virtual int most_plies_left() const { return std::numeric_limits<int>::max(); }

  /// An unfinished state as words, which last until the position changes. A tree keeps them where
  /// plies are costly. Where they are empty, it plays the plies again from its root.
  virtual std::span<const std::uint64_t> state_words() const { return {}; }
  virtual void go_to_words(std::span<const std::uint64_t> /*words*/) {}

 protected:
  explicit Position(int seats, bool is_joint = false)
      : move_counts_(seats), seats_(seats), chance_place_(seats), is_joint_(is_joint) {}

  /// Where a ply lists the move of chance, from 0. Nothing in a game without chance.
  struct ChancePlace {
    std::optional<int> place;
  };

  /// A game of joint plies.
  Position(int seats, ChancePlace chance)
      : move_counts_(seats + (chance.place ? 1 : 0)),
        seats_(seats),
        chance_place_(chance.place.value_or(seats)),
        is_joint_(true) {}

  /// Counts a ply, and gives the record that its notation must be appended to.
  std::string& begin_ply() {
    ++plies_;
    if (!record_.empty()) record_ += ' ';
    return record_;
  }

  // Both must bring `move_counts_` and `over_` up to date.
  virtual void go_to_start() = 0;
  virtual void advance(std::span<const int> moves, std::string& record) = 0;

  /// Like `go_to_start`, and gives the setup's one spelling. By default it refuses.
  virtual std::string go_to_setup(std::string_view setup);

  /// By default, plays the other's record again.
  virtual void copy_state(const Position& other);

  /// A search needs no moves at its leaves, so `set_after` and `copy_state` may clear `is_listed_`.
  /// This must then bring `move_counts_` up to date, and set it.
  virtual void list_moves() const {}

  mutable std::vector<int> move_counts_;
  mutable bool is_listed_ = true;
  bool over_ = false;

 private:
  std::string record_;
  int plies_ = 0;
  int seats_;
  int chance_place_;
  bool is_joint_;
};

/// A game with its parameters fixed. Threads may share it; it must outlive its positions.
class Rules {
 public:
  virtual ~Rules() = default;
  virtual int seats() const = 0;
  virtual std::unique_ptr<Position> start() const = 0;

  /// A copy that goes its own way.
  std::unique_ptr<Position> clone_position(const Position& position) const;

  /// A copy that may share costly working memory with the original, and so must stay on its thread.
  virtual std::unique_ptr<Position> clone_on_thread(const Position& position) const {
    return clone_position(position);
  }

  /// Empty in a game that knows its seats by number alone.
  virtual std::string role(int /*seat*/) const { return {}; }

  /// What a user should know before paying for matches.
  virtual Warnings notes() const { return {}; }

  /// What a learner sees of the game. Throws BadInput if it shows nothing, or too much.
  virtual learning::Layout input_layout() const;

  /// Every move that a seat can ever make. Throws BadInput if the game cannot list them.
  virtual std::vector<learning::ListedMove> listed_moves() const;

  /// Null unless the game has file formats of its own.
  virtual const notations::Formats* file_formats() const { return nullptr; }

  /// What a catalog made these rules from.
  const Spec& spec() const { return spec_.value(); }

 private:
  friend class Catalog;
  std::optional<Spec> spec_;
};

namespace notations {

/// The SETUP of a line that begins with `[from SETUP]`, and otherwise empty.
std::string_view setup_of(std::string_view line);

/// What follows that beginning.
std::string_view without_setup(std::string_view line);

}  // namespace notations

/// The plies of a line, which white space parts wherever it is outside brackets. A setup is no ply.
std::vector<std::string_view> plies_of(std::string_view line);

/// The move of a seat that moved in `ply`, which is from the record of a game like `position`.
std::string move_in_ply(const Position& position, std::string_view ply, int seat);

/// The place of `written` among the seat's legal moves, whatever its case and spacing.
std::optional<int> find_move(const Position& position, int seat, std::string_view written);

/// The first few of the seat's legal moves, for a message.
std::string legal_moves_in_brief(const Position& position, int seat);

/// Plays the plies of `line`, from its setup if it has one. Where only one seat, or only chance,
/// has a choice, its move may stand for a joint ply. Throws BadInput, naming the ply, at an illegal
/// one.
void play_line(Position& position, std::string_view line);

}  // namespace plyscale
