#include "python/module/game.hpp"

#include "engine/base/encoding.hpp"
#include "engine/base/error.hpp"
#include "engine/core/position_reader.hpp"

namespace plyscale::python {
namespace {

GameHandle load(const Spec& game) {
  GameHandle handle;
  without_gil([&] { handle.loaded = std::make_shared<LoadedGame>(catalog().make_rules(game)); });
  return handle;
}

GameHandle named_game(const std::string& text, const py::function& read_file) {
  Warnings warnings;
  const Spec game = catalog().game(text, warnings, [&](const std::string& path) {
    return as_text(read_file(path).cast<std::string>(), path);
  });
  GameHandle handle = load(game);
  for (const std::string& remark : handle.loaded->rules().notes())
    warnings.push_back(game.title() + ": " + remark);
  for (const std::string& warning : warnings) warn(warning);
  return handle;
}

GameHandle game_of_sheet(const std::string& rules, const std::string& title) {
  Warnings told_already;
  const GameKind& kind = catalog().game_kind("gdl");
  return load(Spec::of_sheet("gdl", {title, kind.normalise(rules, title, told_already)}));
}

/// `line` is a record if it is exact, and otherwise a position as people write one.
State state_after(const GameHandle& game, py::object owner, std::string_view line, bool is_exact) {
  std::unique_ptr<Position> position = game.loaded->start();
  if (is_exact) {
    play_line(*position, line);
  } else if (const auto read = read_lone_position(game.loaded->rules(), *position, line);
             !read.doubt.empty()) {
    warn(read.doubt);
  }
  return {std::move(owner), game.loaded, std::move(position)};
}

std::vector<int> feature_sizes(const GameHandle& game) {
  std::vector<int> sizes;
  sizes.reserve(game.loaded->layout().cells.size());
  for (const auto& cell : game.loaded->layout().cells) sizes.push_back(cell.contents);
  return sizes;
}

std::optional<std::pair<int, int>> board_shape(const GameHandle& game) {
  const learning::Layout& layout = game.loaded->layout();
  if (layout.board_cells == 0) return std::nullopt;
  return std::pair(layout.board_cells / layout.board_cols, layout.board_cols);
}

}  // namespace

const Catalog& catalog() {
  static const Catalog* const built_in = new Catalog(built_in_catalog());
  return *built_in;
}

const learning::Actions& LoadedGame::actions() {
  return actions_ ? *actions_ : actions_.emplace(*rules_);
}

const learning::Layout& LoadedGame::layout() {
  return layout_ ? *layout_ : layout_.emplace(rules_->input_layout());
}

int LoadedGame::checked_seat(std::int64_t seat) const {
  if (seat >= 0 && seat < rules_->seats()) return static_cast<int>(seat);
  throw BadInput("there is no seat {}; they are numbered from 0 to {}", seat, rules_->seats() - 1);
}

void LoadedGame::check_is(const LoadedGame& other) const {
  if (rules_->spec().text() == other.rules_->spec().text()) return;
  throw BadInput("the state is one of {}, and not of {}", other.rules_->spec().title(),
                 rules_->spec().title());
}

void bind_games(py::module_& module) {
  const auto spec = [](const GameHandle& game) -> const Spec& {
    return game.loaded->rules().spec();
  };
  seal(
      closed_class<GameHandle>(module, "Rules", "The compiled part of a Game.")
          .def("spec", [spec](const GameHandle& game) { return spec(game).text(); })
          .def("title", [spec](const GameHandle& game) { return to_str(spec(game).title()); })
          .def("sheet",
               [spec](const GameHandle& game) {
                 const RuleSheet* const sheet = spec(game).sheet();
                 return py::bytes(sheet == nullptr ? "" : sheet->text);
               })
          .def("seats", [](const GameHandle& game) { return game.loaded->rules().seats(); })
          .def("actions", [](const GameHandle& game) { return game.loaded->actions().notations(); })
          .def("feature_sizes", feature_sizes)
          .def("board_shape", board_shape)
          .def("state", state_after));
  module.def("named_game", named_game);
  module.def("game_of_sheet", game_of_sheet);
}

}  // namespace plyscale::python
