#include "runner/query/job_inputs.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "runner/job/node.hpp"
#include "runner/store/stored_spec.hpp"
#include "runner/system/files.hpp"

namespace plyscale {
namespace {

/// The paths that a job writes out, in its order. Those with variables are left out.
struct NamedFiles {
  std::vector<std::string> books, sheets;

  void add(const Node& node) {
    for (const Node& child : node.children) add(child);
    if (node.kind != Node::Kind::text || node.value.find('{') != std::string::npos) return;
    if (node.key == "opening_book" && std::ranges::count(books, node.value) == 0)
      books.push_back(node.value);
    if (node.key != "games") return;
    Warnings ignored;
    for (const Phrase& game : expand_spec(node.value, ignored)) {
      if (game.arguments.contains("file")) sheets.push_back(game.arguments.at("file"));
    }
  }
};

/// The settings that some run of that name has planned, in the order in which they came.
std::vector<const GameRow*> settings_of(const std::string& job, const Tables& tables) {
  std::set<int> rows;
  const auto add = [&](const auto& planned) {
    for (const auto& row : planned) {
      if (tables.runs[row.run].name == job) rows.insert(row.game);
    }
  };
  add(tables.plan);
  add(tables.entries);
  std::vector<const GameRow*> settings;
  settings.reserve(rows.size());
  for (const int row : rows) settings.push_back(&tables.games[row]);
  return settings;
}

void add_from_settings(const RunRow& run, const Tables& tables,
                       std::map<std::string, InputRow>& inputs, const Notices& notices) {
  Warnings ignored;
  NamedFiles named;
  named.add(parse_toml(run.job, run.name, ignored));
  std::vector<std::string> books;
  for (const GameRow* game : settings_of(run.name, tables)) {
    if (!game->book.empty() && std::ranges::count(books, game->book) == 0)
      books.push_back(game->book);
    for (const std::string& path : named.sheets) {
      if (fs::path(path).stem() == game->title)
        inputs.try_emplace(path, InputRow{path, game->rules});
    }
  }
  if (std::ranges::all_of(named.books, [&](const auto& path) { return inputs.contains(path); }))
    return;
  const bool are_known = books.size() == named.books.size();
  for (std::size_t nth = 0; nth < books.size(); ++nth) {
    const std::string path =
        are_known ? named.books[nth] : fmt::format("{}-book-{}.txt", run.name, nth + 1);
    inputs.try_emplace(path, InputRow{path, books[nth]});
  }
  notices.warn(fmt::format(
      "the books of {} are as they were played, and not as they were written{}",
      in_quotes(run.name), are_known ? "" : "; they are numbered, so put their names in the job"));
}

}  // namespace

std::vector<InputRow> inputs_of(const RunRow& run, const Tables& tables, const Notices& notices) {
  // A row has the last run that read that text, so the first from this run on is the right one.
  std::map<std::string, InputRow> inputs;
  const auto start_of = [&](const InputRow& row) { return tables.runs[row.run].start; };
  for (const InputRow& row : tables.inputs) {
    if (tables.runs[row.run].name != run.name || start_of(row) < run.start) continue;
    InputRow& known = inputs.try_emplace(row.path, row).first->second;
    if (start_of(row) < start_of(known)) known = row;
  }
  add_from_settings(run, tables, inputs, notices);
  std::vector<InputRow> rows;
  rows.reserve(inputs.size());
  for (auto& [path, row] : inputs) rows.push_back(std::move(row));
  return rows;
}

}  // namespace plyscale
