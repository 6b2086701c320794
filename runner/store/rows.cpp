#include "runner/store/rows.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "analysis/text/unicode.hpp"
#include "engine/base/text.hpp"

namespace plyscale {
namespace {

template <class Value>
void append_values(std::vector<Value>& to, int to_width, const std::vector<Value>& from,
                   int from_width, std::size_t first, std::size_t count) {
  const Value* source = from.data() + first * from_width;
  if (to_width == from_width) {
    to.insert(to.end(), source, source + count * from_width);
    return;
  }
  const Value unused = std::numeric_limits<Value>::has_quiet_NaN
                           ? std::numeric_limits<Value>::quiet_NaN()
                           : static_cast<Value>(-1);
  for (std::size_t row = 0; row < count; ++row, source += from_width) {
    for (int seat = 0; seat < to_width; ++seat)
      to.push_back(seat < from_width ? source[seat] : unused);
  }
}

}  // namespace

std::string fit_remark(std::string_view text) {
  std::string remark;
  // A stand-in of one byte never makes the text longer.
  for (const std::string_view line : split(trimmed(text.substr(0, longest_remark)), '\n')) {
    remark += analysis::printable(line, "?") + '\n';
  }
  remark.pop_back();
  return remark;
}

std::size_t Rows::bytes() const {
  std::size_t total = moves.size() + move_ends.size() * sizeof(std::uint64_t) + decisions.bytes();
  const auto add = [&](const char*, auto column) {
    total += (this->*column).size() * sizeof(this->*column)[0];
  };
  match_columns(add);
  seat_columns(add);
  for (const IncidentRow& incident : incidents) total += sizeof incident + incident.remark.size();
  return total;
}

std::string_view Rows::moves_of(std::size_t row) const {
  const std::uint64_t begin = row == 0 ? 0 : move_ends[row - 1];
  return std::string_view(moves).substr(begin, move_ends[row] - begin);
}

void Rows::clear() {
  const auto clear_column = [&](const char*, auto column) { (this->*column).clear(); };
  match_columns(clear_column);
  seat_columns(clear_column);
  move_ends.clear();
  moves.clear();
  incidents.clear();
  Decisions::fields([&](const char*, auto column) { (decisions.*column).clear(); });
}

void Rows::append(const MatchResult& match, std::span<const RecordedChoice> choices) {
  if (!choices.empty()) decisions.append(size(), choices);
  for (const Incident& incident : match.incidents) {
    const auto is_alike = [&](const IncidentRow& other) {
      return other.seat == incident.seat && other.kind == incident.kind;
    };
    if (std::ranges::count_if(incidents, is_alike) == most_incidents) continue;
    incidents.push_back({size(), incident.seat, incident.kind, fit_remark(incident.remark)});
  }
  plies.push_back(match.plies);
  end.push_back(match.end);
  trace.push_back(match.trace);
  for (const SeatResult& seat : match.seats) {
    score.push_back(seat.score);
    points.push_back(seat.points);
    faults.push_back(seat.faults);
    moves_made.push_back(seat.moves_made);
    nodes.push_back(seat.nodes);
    depth.push_back(seat.depth);
    seconds.push_back(seat.seconds);
    slowest.push_back(seat.slowest);
    cpu_seconds.push_back(seat.cpu_seconds);
  }
  moves += match.moves;
  move_ends.push_back(moves.size());
}

void Rows::append(const Rows& from, std::size_t first, std::size_t count) {
  std::ranges::move(incidents_in(from.incidents, first, count, size()),
                    std::back_inserter(incidents));
  decisions.append(size(), from.decisions, first, count);
  match_columns([&](const char*, auto column) {
    const auto source = (from.*column).begin() + static_cast<std::ptrdiff_t>(first);
    (this->*column)
        .insert((this->*column).end(), source, source + static_cast<std::ptrdiff_t>(count));
  });
  seat_columns([&](const char*, auto column) {
    append_values(this->*column, seats, from.*column, from.seats, first, count);
  });
  if (from.move_ends.empty() || count == 0) return;
  const std::uint64_t begin = first == 0 ? 0 : from.move_ends[first - 1];
  for (std::size_t row = first; row < first + count; ++row) {
    move_ends.push_back(moves.size() + from.move_ends[row] - begin);
  }
  moves.append(from.moves, begin, from.move_ends[first + count - 1] - begin);
}

MatchResult result_of(const Rows& match) {
  MatchResult result{match.plies.front(), match.end.front(), match.trace.front()};
  for (int seat = 0; seat < match.seats; ++seat) {
    result.seats.push_back({match.score[seat], match.points[seat], match.faults[seat],
                            match.moves_made[seat], match.nodes[seat], match.depth[seat],
                            match.seconds[seat], match.slowest[seat]});
  }
  for (const IncidentRow& incident : match.incidents)
    result.incidents.push_back({incident.seat, incident.kind, incident.remark});
  return result;
}

std::vector<IncidentRow> incidents_in(const std::vector<IncidentRow>& incidents,
                                      std::uint64_t first, std::uint64_t count, std::uint64_t to) {
  std::vector found(std::ranges::lower_bound(incidents, first, {}, &IncidentRow::row),
                    std::ranges::lower_bound(incidents, first + count, {}, &IncidentRow::row));
  for (IncidentRow& incident : found) incident.row = incident.row - first + to;
  return found;
}

}  // namespace plyscale
