#include "runner/job/book_use.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "analysis/stopping.hpp"
#include "analysis/tally/book.hpp"
#include "runner/store/stored_spec.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {

std::string BookUse::text() const {
  std::string count = grouped(fewest);
  if (fewest < std::min(most, lines)) count += " to " + grouped(std::min(most, lines));
  std::string text =
      fmt::format("a pairing plays {} of {}", fewest >= lines ? "all" : "the first " + count,
                  counted(lines, "line", "lines"));
  if (most > lines) text += fmt::format(", up to {} times each", grouped((most - 1) / lines + 1));
  return text;
}

std::map<int, BookUse> book_uses(const Tables& tables) {
  std::map<int, BookUse> uses;
  for (const PlanRow& row : tables.plan) {
    const GameRow& game = tables.games[row.game];
    if (game.book.empty() || game.kind() != TaskKind::match || row.is_stand_in()) continue;
    const int seatings = seating_count(game.seats, row.agents);
    const std::uint64_t most = row.target / seatings;
    const std::uint64_t first_checkpoint = analysis::next_checkpoint(pairing_of(row), 0);
    const std::uint64_t fewest = std::clamp(first_checkpoint, row.least / seatings, most);
    const auto [entry, is_new] = uses.try_emplace(row.game, BookUse{.fewest = fewest});
    BookUse& use = entry->second;
    if (is_new) use.lines = std::ranges::count(game.book, '\n');
    use.fewest = std::min(use.fewest, fewest);
    use.most = std::max(use.most, most);
  }
  return uses;
}

void warn_about_books(const Tables& tables, const BookFiles& files, Warnings& warnings) {
  for (const auto& [setting, use] : book_uses(tables)) {
    const analysis::Book book(tables.games[setting].book);
    for (const auto& warning : {book.duplicates_warning(), book.order_warning(use.fewest)}) {
      if (warning) warnings.push_back(fmt::format("{}: {}", files.at(setting), *warning));
    }
  }
}

}  // namespace plyscale
