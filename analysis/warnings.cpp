#include "analysis/warnings.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "analysis/ratings/ratings.hpp"
#include "analysis/scaling/scaling.hpp"
#include "analysis/spec.hpp"
#include "analysis/tally/book.hpp"
#include "analysis/text/wording.hpp"

namespace plyscale::analysis {
namespace {

/// The warnings about one setting, as they are gathered.
class WarningList {
 public:
  WarningList(const SettingReport& report, const std::vector<Agent>& agents)
      : report_(report), agents_(agents) {}

  const std::vector<Agent>& agents() const { return agents_; }

  void add(std::string warning) { warnings_.push_back(std::move(warning)); }

  /// Adds "TROUBLE NAMES. ADVICE", unless there are no names.
  void name(std::string_view trouble, const std::vector<std::string>& names,
            std::string_view advice) {
    if (!names.empty()) add(fmt::format("{} {}. {}", trouble, listed(names), advice));
  }

  /// Warns once about all pairings that meet the condition.
  template <class Condition>
  void name_pairings(Condition condition, std::string_view trouble, std::string_view advice) {
    std::vector<std::string> names;
    for (const PairingReport& pairing : report_.pairings) {
      if (condition(pairing)) names.push_back(pairing_name(agents_, pairing.a, pairing.b));
    }
    name(trouble, names, advice);
  }

  std::vector<std::string> take() && { return std::move(warnings_); }

 private:
  const SettingReport& report_;
  const std::vector<Agent>& agents_;
  std::vector<std::string> warnings_;
};

/// Fewer independent openings, or distinct games, than this say little about a game as a whole.
constexpr std::uint64_t few = 30;

void about_repetition(const SettingReport& report, WarningList& list) {
  list.name_pairings(
      [](const PairingReport& p) { return p.repeats_itself && p.complete_indexes > 1; },
      "Each seating gave only one distinct game, so there is no interval, in",
      "Set opening_plies or opening_book, or let the agents break ties at random.");
  list.name_pairings(
      [](const PairingReport& p) {
        return p.duel && std::ranges::any_of(p.duel->stops, &Stop::is_void);
      },
      "The openings ran out before the stopping rule could decide, so it has no verdict, in",
      "Repeating them is no new evidence. Trust the interval, or use more opening_plies or a "
      "larger opening_book.");
  const auto is_brief_on_purpose = [&](const PairingReport& p) {
    return report.setting.is_adaptive && p.target == 0 && p.complete_indexes < few;
  };
  list.name_pairings(
      [&](const PairingReport& p) { return p.complete_indexes == 1 && !is_brief_on_purpose(p); },
      "One opening is too few for an interval in", "Play more matches.");
  list.name_pairings(
      [&](const PairingReport& p) {
        const bool mostly_repeats = p.distinct.games < few ? 2 * p.distinct.games <= p.matches()
                                                           : 4 * p.distinct.games <= p.matches();
        return mostly_repeats && p.matches() > 0 && !p.repeats_itself && !is_brief_on_purpose(p);
      },
      "Few games are distinct in",
      "The results describe those few games; more opening_plies or a larger opening_book would "
      "vary them.");
}

void about_random_openings(const SettingReport& report, WarningList& list) {
  if (report.setting.book_lines > 0) return;
  const auto mostly_repeats = [](const PairingReport& p) {
    return p.openings() > 1 && 2 * p.openings() <= p.complete_indexes;
  };
  std::uint64_t most = 0;
  for (const PairingReport& pairing : report.pairings) {
    if (mostly_repeats(pairing)) most = std::max(most, pairing.openings());
  }
  list.name_pairings(
      mostly_repeats,
      fmt::format("At most {} random openings are distinct, and the agents repeat their games on "
                  "them, in",
                  grouped(most)),
      "Each opening counts once, so only more opening_plies can narrow the intervals.");
  list.name_pairings(
      [](const PairingReport& p) { return p.unidentified > 0; },
      fmt::format("Openings recur, and only the first {} can be told apart, in",
                  grouped(most_hashed_openings)),
      "Later matches are counted, but left out of every estimate. Use more opening_plies.");
}

void about_book(const SettingReport& report, WarningList& list) {
  const std::uint64_t lines = report.setting.book_lines;
  if (lines < 2 || report.matches == 0) return;
  const Book book(report.setting.book);
  if (const auto warning = book.duplicates_warning()) list.add(*warning);
  std::uint64_t used = lines;
  for (const PairingReport& pairing : report.pairings) {
    if (pairing.matches() > 0) used = std::min(used, pairing.end_index);
  }
  if (report.setting.is_adaptive)
    used = std::ranges::max_element(report.pairings, {}, &PairingReport::end_index)->end_index;
  if (const auto warning = book.order_warning(used)) list.add(*warning);
  if (report.book_openings == 0) return;

  list.name_pairings(
      [&](const PairingReport& p) { return p.complete_indexes > lines; },
      fmt::format("The book's {} lines were played more than once in", grouped(lines)),
      "Each line counts once, so only a larger book can narrow the intervals much further.");
  if (report.book_openings < few) {
    list.add(
        fmt::format("The book has only {} distinct openings, which may not stand for the game.",
                    report.book_openings));
  }
}

void about_missing_matches(const SettingReport& report, WarningList& list) {
  list.name_pairings(
      [](const PairingReport& p) {
        return p.matches() < p.target &&
               !(p.duel && std::ranges::any_of(p.duel->stops, &Stop::has_ended));
      },
      "Planned matches are still missing in", "Running the job again plays them.");
  list.name_pairings([](const PairingReport& p) { return p.unpaired > p.unidentified; },
                     "Some openings have not been played in every seating in",
                     "Their matches are counted, but left out of every estimate.");
  if (report.strays > 0) {
    list.add(fmt::format("Left out, because the seating belongs to no pairing of two agents: {}.",
                         counted(report.strays, "match", "matches")));
  }
}

void about_overruns_and_faults(const SettingReport& report, WarningList& list) {
  std::vector<std::string> late, faulty;
  for (const AgentReport& entry : report.agents) {
    const std::string& label = list.agents()[entry.agent].label;
    if (entry.effort.overruns > 0) {
      late.push_back(fmt::format("{} (in {}; slowest move {})", label,
                                 counted(entry.effort.overruns, "match", "matches"),
                                 duration(entry.effort.slowest)));
    }
    if (entry.effort.faults > 0) {
      faulty.push_back(
          fmt::format("{} ({})", label, counted(entry.effort.faults, "fault", "faults")));
    }
  }
  list.name("The ms budget was overrun by", late,
            "The machine may have been overloaded, which makes timed results unfair.");
  list.name("Illegal moves, timeouts or crashes came from", faulty,
            "Their matches count like any other.");
}

void about_max_plies(WarningList& list) {
  list.name_pairings(
      [](const PairingReport& p) { return 10 * p.early_ends.at_max_plies > p.matches(); },
      "Over a tenth of the matches were drawn at the cap on plies in",
      "Such a draw ignores who was ahead, and so understates differences. Raise max_plies.");
}

void about_cpu_time(const SettingReport& report, WarningList& list) {
  std::vector<std::string> starved;
  for (const auto& [agent, timing] : report.timings) {
    if (timing.cpu.is_starved())
      starved.push_back(fmt::format("{} ({})", list.agents()[agent].label, timing.cpu.shortfall()));
  }
  list.name(
      "Much less CPU time than its threads times its wall time went to", starved,
      "Such an agent thought less than its time budget says: the machine was overloaded, or its "
      "threads waited. Do not compare it with others on these matches.");
}

void about_missing_threads(const SettingReport& report, WarningList& list) {
  std::vector<std::string> timed, untimed;
  for (const auto& [row, timing] : report.timings) {
    if (timing.short_of_threads == 0) continue;
    const Agent& agent = list.agents()[row];
    const std::uint64_t newer = timing.cpu.matches() - timing.short_of_threads;
    (budget_ms(agent.spec) ? timed : untimed)
        .push_back(fmt::format("{} ({}{})", agent.label,
                               counted(timing.short_of_threads, "match", "matches"),
                               newer > 0 ? ", pooled here with " + grouped(newer) + " newer" : ""));
  }
  list.name(
      "Version 0.1.0 gave searches fewer threads than they asked for, so the results are suspect "
      "for",
      timed, "Those matches understate its strength. Play the job again into a new file.");
  list.name(
      "Version 0.1.0 gave searches fewer threads than they asked for, so the times are too long "
      "for",
      untimed, "To compare times, play the job again into a new file.");
}

void about_groups(const SettingReport& report, WarningList& list) {
  if (report.ratings.groups.size() < 2) return;
  std::vector<std::string> groups;
  groups.reserve(report.ratings.groups.size());
  for (const std::vector<int>& group : report.ratings.groups) {
    groups.push_back(
        fmt::format("group {} ({})", groups.size() + 1, listed(labels(list.agents(), group))));
  }
  list.name("No pairing connects", groups,
            "Each group is rated against its own anchor, so ratings from different groups cannot "
            "be compared.");
}

/// For each agent, some of its opponents.
using Opponents = std::map<int, std::vector<int>>;

std::set<int> reached_from_anchors(const Ratings& ratings, Opponents opponents) {
  std::set<int> reached;
  std::vector<int> waiting;
  waiting.reserve(ratings.groups.size());
  for (const std::vector<int>& group : ratings.groups) waiting.push_back(group.front());
  while (!waiting.empty()) {
    const int agent = waiting.back();
    waiting.pop_back();
    if (!reached.insert(agent).second) continue;
    waiting.insert(waiting.end(), opponents[agent].begin(), opponents[agent].end());
  }
  return reached;
}

/// The agents that shutouts alone do not cut off: chains of wins and draws lead from their anchor
/// to them, and back.
std::set<int> tied_to_anchors(const SettingReport& report) {
  Opponents scored_against, conceded_to;
  const auto note = [&](int agent, int opponent, const Record& record) {
    if (record.losses == record.matches()) return;
    scored_against[agent].push_back(opponent);
    conceded_to[opponent].push_back(agent);
  };
  for (const PairingReport& pairing : report.pairings) {
    if (!pairing.is_rated()) continue;
    note(pairing.a, pairing.b, pairing.record);
    note(pairing.b, pairing.a, pairing.record.reversed());
  }
  std::set<int> tied = reached_from_anchors(report.ratings, scored_against);
  const std::set<int> back = reached_from_anchors(report.ratings, conceded_to);
  std::erase_if(tied, [&](int agent) { return !back.contains(agent); });
  return tied;
}

void about_bounds(const SettingReport& report, WarningList& list) {
  const std::set<int> tied = tied_to_anchors(report);
  std::vector<std::string> by_shutout, by_seat;
  for (const Rating& rating : report.ratings.table) {
    if (!rating.is_bound()) continue;
    (tied.contains(rating.agent) ? by_seat : by_shutout)
        .push_back(list.agents()[rating.agent].label);
  }
  list.name("Because some pairings were won outright, the rating is only a bound for", by_shutout,
            "Add agents of intermediate strength, or move --anchor to an agent that both wins and "
            "loses.");
  const Estimate& seat = report.ratings.first_seat_elo;
  if (seat.one_sided() || (!seat.bounded() && !by_seat.empty())) {
    list.add(fmt::format(
        "In each pairing one seating always ends the same way, so the fit cannot separate the "
        "seat from strength{}. Rely on the pairings' scores. Closer agents or more balanced "
        "openings would mend that.",
        by_seat.empty() ? "" : ", and the rating is only a bound for " + listed(by_seat)));
  }
}

void about_fit(const SettingReport& report, WarningList& list) {
  const Ratings& ratings = report.ratings;
  if (!ratings.converged) {
    list.add("The ratings did not converge. Rely on the pairings' scores.");
  }
  std::vector<std::string> cycles, misfits;
  for (const std::vector<int>& cycle : ratings.cycles) {
    std::string text;
    for (const int agent : cycle) text += list.agents()[agent].label + " > ";
    cycles.push_back(text + list.agents()[cycle.front()].label);
  }
  list.name("Strength runs in a cycle:", cycles,
            "No rating can order these agents; see the Nash averages.");
  misfits.reserve(ratings.misfits.size());
  for (const Misfit& misfit : ratings.misfits)
    misfits.push_back(pairing_name(list.agents(), misfit.a, misfit.b));
  list.name("The ratings do not explain the score of", misfits,
            "Ratings and gains then depend on who played whom, and their intervals are widened for "
            "that.");
}

void about_limits(const SettingReport& report, WarningList& list) {
  const auto exceeds = [&](std::size_t count, std::size_t most, std::string_view things,
                           std::string_view consequence) {
    if (count <= most) return;
    list.add(fmt::format("With {} {}, more than {}, {}. Choose some with --only.", grouped(count),
                         things, most, consequence));
  };
  exceeds(rated_agents(report).size(), RatingModel::most_agents, "agents",
          "ratings and scaling are left out");
  for (const std::vector<int>& group : report.ratings.groups) {
    exceeds(group.size(), most_nash_agents, "agents", "Nash averages are left out");
  }
  exceeds(std::ranges::count_if(report.scaling.families, &Family::is_budget),
          most_compared_families, "budget families", "only the first ones are compared");
}

}  // namespace

std::vector<std::string> warnings_about(const SettingReport& report,
                                        const std::vector<Agent>& agents) {
  WarningList list(report, agents);
  for (const std::string& caveat : report.setting.caveats) list.add(caveat);
  about_repetition(report, list);
  about_random_openings(report, list);
  about_book(report, list);
  about_missing_matches(report, list);
  about_overruns_and_faults(report, list);
  about_max_plies(list);
  about_cpu_time(report, list);
  about_missing_threads(report, list);
  about_groups(report, list);
  about_bounds(report, list);
  about_fit(report, list);
  about_limits(report, list);
  return std::move(list).take();
}

}  // namespace plyscale::analysis
