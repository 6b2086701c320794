#include "analysis/tally/openings.hpp"

#include <algorithm>
#include <vector>

namespace plyscale::analysis {
namespace {

using Cursors = std::vector<OutcomeLog::Cursor>;

/// Moves all cursors to the next index that they share. False if there is none.
bool align(Cursors& cursors) {
  std::uint64_t index = cursors[0].index();
  for (bool aligned = false; !aligned;) {
    aligned = true;
    for (OutcomeLog::Cursor& cursor : cursors) {
      while (!cursor.done() && cursor.index() < index) cursor.advance();
      if (cursor.done()) return false;
      aligned = aligned && cursor.index() == index;
      index = cursor.index();
    }
  }
  return true;
}

/// Folds one more pass into the running means of a line.
void absorb(OpeningResult& line, const OpeningResult& pass) {
  const double weight = 1 / static_cast<double>(++line.passes);
  for (const int side : {0, 1}) line.focal[side] += (pass.focal[side] - line.focal[side]) * weight;
  line.first_seat += (pass.first_seat - line.first_seat) * weight;
  line.varied = line.varied || pass.varied;
}

void for_each_line(const PairingTally& pairing, std::uint64_t count, const OpeningVisitor& visit) {
  std::vector<OpeningResult> lines(count, {.passes = 0});
  for_each_index(pairing, [&](const OpeningResult& pass) {
    OpeningResult& line = lines[pass.opening % count];
    line.opening = pass.opening % count;
    absorb(line, pass);
  });
  for (const OpeningResult& line : lines) {
    if (line.passes > 0) visit(line);
  }
}

}  // namespace

void for_each_index(const PairingTally& pairing, const OpeningVisitor& visit) {
  const std::size_t seatings = pairing.planned_seatings;
  if (pairing.seatings.size() < seatings) return;
  const bool self_play = seatings == 1;
  const double full_score = self_play ? 100 : 50 * static_cast<double>(seatings);
  Cursors cursors;
  for (const SeatingTally& seating : pairing.seatings) cursors.emplace_back(seating.log);

  while (align(cursors)) {
    const std::uint64_t index = cursors[0].index();
    int of_a = 0, of_b = 0, first_seat = 0;
    bool varied = false;
    for (std::size_t i = 0; i < seatings; ++i) {
      const SeatingTally& seating = pairing.seatings[i];
      const int score = cursors[i].hundredths();
      of_a += seating.side == 0 ? score : 0;
      of_b += seating.side == 1 || self_play ? score : 0;
      first_seat += seating.seat == 0 ? score : 0;
      varied = varied || cursors[i].novel();
      cursors[i].advance();
    }
    visit({.opening = index,
           .focal = {of_a / full_score, of_b / full_score},
           .first_seat = first_seat / (self_play ? 100.0 : 200.0),
           .varied = varied});
  }
}

void for_each_opening(const PairingTally& pairing, std::uint64_t book_lines,
                      const OpeningVisitor& visit) {
  if (std::ranges::none_of(pairing.seatings, &SeatingTally::varied)) {
    for_each_line(pairing, 1, visit);
    return;
  }
  // A book of one line is a different start position, from which every index is a fresh sample.
  if (book_lines <= 1) {
    for_each_index(pairing, visit);
    return;
  }
  const SeatingTally& seating = pairing.seatings.front();
  if (seating.log.end_index() - seating.first_index > book_lines) {
    for_each_line(pairing, book_lines, visit);
    return;
  }
  for_each_index(pairing, [&](OpeningResult result) {
    result.opening %= book_lines;
    visit(result);
  });
}

}  // namespace plyscale::analysis
