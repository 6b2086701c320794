// `plyscale.State`. It is compiled whole, since a search in Python spends its time here.
#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "python/module/game.hpp"

namespace plyscale::python {
namespace {

using Seat = std::optional<std::int64_t>;

int seat_or_mover(const State& state, Seat seat) {
  return seat ? state.game->checked_seat(*seat) : state.position->first_mover();
}

py::list moves_of(const Position& position, int seat) {
  py::list moves(position.move_count(seat));
  for (int move = 0; move < position.move_count(seat); ++move)
    PyList_SET_ITEM(moves.ptr(), move, to_str(position.notation(seat, move)).release().ptr());
  return moves;
}

std::string_view text_of_move(const py::handle& move) {
  if (py::isinstance<py::str>(move)) return move.cast<std::string_view>();
  throw py::type_error(fmt::format(
      "a move is text, as in state.legal, and not {}; action number n is state.game.actions[n]",
      Py_TYPE(move.ptr())->tp_name));
}

int place_of_move(const Position& position, int seat, const py::handle& move) {
  const std::string_view written = text_of_move(move);
  if (const std::optional<int> place = find_move(position, seat, written)) return *place;
  const std::string who = seat < position.seats() ? fmt::format("seat {}", seat) : "chance";
  throw BadInput("{} is illegal; the legal moves of {} are {}", in_quotes(written), who,
                 legal_moves_in_brief(position, seat));
}

std::vector<int> choosers_in(const Position& position) {
  std::vector<int> seats;
  for (int seat = 0; seat < position.seats(); ++seat) {
    if (position.has_choice(seat)) seats.push_back(seat);
  }
  return seats;
}

/// The places of the moves of all seats, from a list that has one for each.
void read_moves(const Position& position, const py::sequence& moves, std::span<int> ply) {
  if (std::ssize(moves) != position.seats())
    throw BadInput("the list has {} moves, and the game {} seats", moves.size(), position.seats());
  for (int seat = 0; seat < position.seats(); ++seat) {
    const py::object move = moves[seat];
    if (!move.is_none() || position.has_choice(seat))
      ply[seat] = place_of_move(position, seat, move);
  }
}

/// Whether the text is a ply of a rule sheet with every role's move, and no move of the mover's.
bool is_whole_ply(const Position& position, std::string_view text) {
  return position.is_joint() && text.size() > 2 && text.starts_with('(') &&
         plies_of(text).size() == 1 &&
         std::ssize(plies_of(text.substr(1, text.size() - 2))) == position.ply_width() &&
         !find_move(position, position.first_mover(), text);
}

void play_ply(Position& position, const py::object& move, const py::object& chance) {
  if (position.over()) throw BadInput("the game is over, so no move is legal");
  std::vector<int> ply(position.ply_width());
  if (py::isinstance<py::list>(move) || py::isinstance<py::tuple>(move)) {
    read_moves(position, py::tuple(move), ply);
  } else if (chance.is_none() && is_whole_ply(position, text_of_move(move))) {
    return play_line(position, text_of_move(move));
  } else if (position.is_joint() && choosers_in(position).size() > 1) {
    throw BadInput("several seats have a choice, so give a list with a move for each seat");
  } else {
    ply[position.first_mover()] = place_of_move(position, position.first_mover(), move);
  }
  if (!chance.is_none()) {
    if (!position.has_chance()) throw BadInput("this game has no chance");
    ply.back() = place_of_move(position, position.seats(), chance);
  } else if (position.chance_outcomes() > 1) {
    throw BadInput("chance moves too in this ply, so give chance= one of {}",
                   legal_moves_in_brief(position, position.seats()));
  }
  position.play(ply);
}

State after(const State& state, const py::object& move, const py::object& chance) {
  std::unique_ptr<Position> next = state.game->rules().clone_on_thread(*state.position);
  play_ply(*next, move, chance);
  return {state.owner, state.game, std::move(next)};
}

std::vector<float> by_seat(const Position& position, float (Position::*figure)(int) const) {
  std::vector<float> figures(position.seats());
  for (int seat = 0; seat < position.seats(); ++seat) figures[seat] = (position.*figure)(seat);
  return figures;
}

std::vector<std::uint32_t> legal_actions(const State& state, Seat seat) {
  return state.game->actions().of_legal_moves(*state.position, seat_or_mover(state, seat));
}

py::array_t<bool> legal_mask(const State& state, Seat seat) {
  py::array_t<bool> mask(state.game->actions().size());
  std::fill_n(mask.mutable_data(), mask.size(), false);
  for (const std::uint32_t action : legal_actions(state, seat)) mask.mutable_data()[action] = true;
  return mask;
}

py::array_t<std::uint8_t> features(const State& state) {
  learning::Observation seen(state.game->layout());
  if (!state.position->over()) state.position->observe_inputs(seen);
  return py::array_t<std::uint8_t>(std::ssize(seen.cells()), seen.cells().data());
}

py::object to_python(const drawings::Value& value) {
  const auto convert = []<class Content>(const Content& content) -> py::object {
    if constexpr (std::is_same_v<Content, std::vector<drawings::Value>>) {
      py::list list;
      for (const drawings::Value& item : content) list.append(to_python(item));
      return list;
    } else {
      return py::cast(content);
    }
  };
  return std::visit(convert, value.content);
}

py::dict fields(const State& state) {
  py::dict fields;
  for (const auto& [key, value] : state.position->state_fields())
    fields[to_str(key)] = to_python(value);
  return fields;
}

bool is_same(const State& one, const State& other) {
  return one.position->hash() == other.position->hash() &&
         (one.game == other.game ||
          one.game->rules().spec().text() == other.game->rules().spec().text());
}

py::str picture_of(const State& state) { return to_str(state.position->state_drawing().text); }

/// A property that `Read` works out from the position alone. Python calls it without pybind11's
/// dispatch, which would take longer than a ply does.
template <class Read>
void add_property(py::class_<State>& type, const char* name, Read /*read*/, const char* doc) {
  const auto get = [](PyObject* self, void* /*closure*/) -> PyObject* {
    try {
      const auto* const state =
          reinterpret_cast<py::detail::instance*>(self)->simple_value_holder[0];
      auto value = Read()(*static_cast<const State*>(state)->position);
      return py::detail::make_caster<decltype(value)>::cast(value, py::return_value_policy::copy,
                                                            {})
          .ptr();
    } catch (py::error_already_set& error) {
      error.restore();
    } catch (const std::exception& error) {
      set_python_error(error);
    }
    return nullptr;
  };
  static PyGetSetDef definition{name, get, nullptr, doc};
  type.attr(name) = py::reinterpret_steal<py::object>(
      PyDescr_NewGetSet(reinterpret_cast<PyTypeObject*>(type.ptr()), &definition));
}

void add_properties(py::class_<State>& type) {
  using Figures = std::optional<std::vector<float>>;
  type.def_property_readonly("game", [](const State& state) { return state.owner; }, "Its game.");
  type.def_property_readonly("fields", fields, "The position as outside agents get it in `state`.");
  add_property(
      type, "over", [](const Position& p) { return p.over(); }, "Whether the game has ended.");
  add_property(
      type, "mover",
      [](const Position& p) { return p.over() ? std::nullopt : std::optional(p.first_mover()); },
      "The lowest seat that has a choice, or else 0. None once the game is over.");
  add_property(
      type, "choosers", [](const Position& p) { return choosers_in(p); },
      "The seats that have a choice.");
  add_property(
      type, "legal", [](const Position& p) { return moves_of(p, p.first_mover()); },
      "The mover's legal moves, in move order.");
  add_property(
      type, "chance",
      [](const Position& p) { return p.has_chance() ? moves_of(p, p.seats()) : py::list(); },
      "The moves of chance in this ply, which are equally likely. Empty in a game without chance.");
  add_property(
      type, "scores",
      [](const Position& p) {
        return p.over() ? Figures(by_seat(p, &Position::score)) : Figures();
      },
      "Each seat's result, from 0 to 1. None until the game is over.");
  add_property(
      type, "points", [](const Position& p) { return by_seat(p, &Position::points); },
      "Each seat's points, which are NaN where the game has none.");
  add_property(
      type, "plies", [](const Position& p) { return p.plies(); }, "The number of plies so far.");
  add_property(
      type, "moves", [](const Position& p) { return plies_of(p.record()); },
      "The plies so far, in move notation.");
  add_property(
      type, "record", [](const Position& p) { return to_str(p.record()); },
      "The plies so far as one text, as in the `moves` of a match.");
}

void add_protocols(py::class_<State>& type) {
  type.def("__eq__", is_same, py::is_operator())
      .def("__hash__", [](const State& state) { return state.position->hash(); })
      .def("__str__", picture_of)
      .def("__repr__",
           [](const State& state) {
             return py::str("{!r}.state({!r})")
                 .format(state.owner, to_str(state.position->record()));
           })
      .def("_repr_html_",
           [](const State& state) {
             return py::str("<pre>{}</pre>")
                 .format(py::module_::import("html").attr("escape")(picture_of(state)));
           })
      .def("_repr_pretty_",
           [](const State& state, const py::object& printer, const py::object& /*cycle*/) {
             printer.attr("text")(picture_of(state));
           })
      .def("__deepcopy__", [](const py::object& self, const py::object& /*memo*/) { return self; })
      .def("__reduce__", [](const State& state) {
        return py::make_tuple(state.owner.attr("replay"),
                              py::make_tuple(to_str(state.position->record())));
      });
}

}  // namespace

void bind_states(py::module_& module) {
  auto type = closed_class<State>(
      module, "State",
      "A position of a game, which never changes. It can be hashed and pickled.\n\n"
      "Two states are equal if play goes on alike from both, however they were reached.");
  type.attr("__module__") = "plyscale";
  add_properties(type);
  add_protocols(type);
  const auto seat = py::arg("seat") = py::none();
  type.def("after", after, py::arg("move"), py::arg("chance") = py::none(),
           "The state after one ply.\n\n"
           "`move` is the mover's move, or a list with a move for each seat, or one of a rule "
           "sheet's `moves`. Where chance has several moves, `chance` must be one of them.")
      .def(
          "legal_for",
          [](const State& state, std::int64_t who) {
            return moves_of(*state.position, state.game->checked_seat(who));
          },
          py::arg("seat"), "The legal moves of one seat.")
      .def("legal_actions", legal_actions, seat,
           "The places in `game.actions` of the legal moves, by default of the mover's.")
      .def("legal_mask", legal_mask, seat, "For each of `game.actions`, whether it is legal.")
      .def("features", features,
           "What the learners see: the content of each cell. All are 0 once the game is over.");
  seal(type);
}

}  // namespace plyscale::python
