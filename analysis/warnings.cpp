#include "analysis/warnings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "analysis/ratings/ratings.hpp"
#include "analysis/render/wording.hpp"
#include "analysis/scaling/scaling.hpp"

namespace plyscale::analysis {
namespace {

/// Fewer independent openings, or distinct games, than this say little about a game as a whole.
constexpr std::uint64_t few = 30;

class Warnings {
 public:
  Warnings(const SettingReport& report, const std::vector<Agent>& agents)
      : report_(report), agents_(agents) {}

  std::vector<std::string> collect() && {
    about_repetition();
    about_book();
    about_missing_matches();
    about_agents();
    about_anchors();
    about_fit();
    about_limits();
    return std::move(warnings_);
  }

 private:
  /// Warns once about all pairings that meet the condition.
  template <class Condition>
  void warn_if(Condition condition, std::string_view trouble, std::string_view advice) {
    std::vector<std::string> names;
    for (const PairingReport& pairing : report_.pairings) {
      if (condition(pairing)) names.push_back(pairing_name(agents_, pairing.a, pairing.b));
    }
    warn(trouble, names, advice);
  }

  void warn(std::string_view trouble, const std::vector<std::string>& names,
            std::string_view advice) {
    if (!names.empty())
      warnings_.push_back(fmt::format("{} {}. {}", trouble, listed(names), advice));
  }

  void about_repetition() {
    warn_if([](const PairingReport& p) { return p.repeats_itself && p.complete_indexes > 1; },
            "Each seating gave only one distinct game, so there is no interval, in",
            "Set opening_plies or opening_book, or let the agents break ties at random.");
    warn_if(
        [](const PairingReport& p) {
          return p.duel && std::ranges::any_of(p.duel->stops, &Stop::is_void);
        },
        "The stopping rule counted repeated openings as new evidence, so its verdict is void, in",
        "Trust the interval, or use more openings.");
    warn_if([](const PairingReport& p) { return p.complete_indexes == 1; },
            "One opening is too few for an interval in", "Play more matches.");
    warn_if(
        [](const PairingReport& p) {
          const bool mostly_repeats = p.distinct.games < few ? 2 * p.distinct.games <= p.matches()
                                                             : 4 * p.distinct.games <= p.matches();
          return mostly_repeats && p.matches() > 0 && !p.repeats_itself;
        },
        "Few games are distinct in",
        "The results describe those few games; more opening_plies or a larger opening_book would "
        "vary them.");
  }

  void about_book() {
    const std::uint64_t lines = report_.setting.book_lines;
    if (lines < 2) return;
    warn_if([&](const PairingReport& p) { return p.complete_indexes > lines; },
            fmt::format("The book's {} lines were played more than once in", grouped(lines)),
            "Each line counts once, so only a larger book can narrow the intervals much further.");
    if (lines < few && report_.matches > 0) {
      warnings_.push_back(fmt::format(
          "The book has only {} distinct openings, which may not stand for the game.", lines));
    }
  }

  void about_missing_matches() {
    warn_if(
        [](const PairingReport& p) {
          const auto decided = [](const Stop& stop) { return stop.verdict != Verdict::undecided; };
          return p.matches() < p.target && !(p.duel && std::ranges::any_of(p.duel->stops, decided));
        },
        "Planned matches are still missing in", "Running the job again plays them.");
    warn_if([](const PairingReport& p) { return p.unpaired > 0; },
            "Some openings have not been played in every seating in",
            "Their matches are counted, but left out of every estimate.");
    if (report_.strays > 0) {
      warnings_.push_back(
          fmt::format("Left out, because the seating belongs to no pairing of two agents: {}.",
                      counted(report_.strays, "match", "matches")));
    }
  }

  void about_agents() {
    std::vector<std::string> late, faulty;
    for (const AgentReport& entry : report_.agents) {
      const std::string& label = agents_[entry.agent].label;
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
    warn("The ms budget was overrun by", late,
         "The machine may have been overloaded, which makes timed results unfair.");
    warn("Illegal moves, timeouts or crashes came from", faulty,
         "Their matches count like any other.");
  }

  void about_anchors() {
    const Ratings& ratings = report_.ratings;
    if (ratings.groups.size() > 1) {
      std::vector<std::string> groups;
      groups.reserve(ratings.groups.size());
      for (const std::vector<int>& group : ratings.groups) {
        groups.push_back(
            fmt::format("group {} ({})", groups.size() + 1, listed(labels(agents_, group))));
      }
      warn("No pairing connects", groups,
           "Each group is rated against its own anchor, so ratings from different groups cannot be "
           "compared.");
    }
    std::vector<std::string> bounds;
    for (const Rating& rating : ratings.table) {
      if (rating.is_bound()) bounds.push_back(agents_[rating.agent].label);
    }
    warn("Because some pairings were won outright, the rating is only a bound for", bounds,
         "Add agents of intermediate strength, or move --anchor to an agent that both wins and "
         "loses.");
    if (ratings.first_seat_elo.one_sided()) {
      warnings_.emplace_back(
          "In each pairing one seating always ends the same way, so the fit cannot separate the "
          "seat from strength. Rely on the pairings' scores, or use more balanced openings.");
    }
  }

  void about_fit() {
    const Ratings& ratings = report_.ratings;
    if (!ratings.converged) {
      warnings_.emplace_back("The ratings did not converge. Rely on the pairings' scores.");
    }
    std::vector<std::string> cycles, misfits;
    for (const std::vector<int>& cycle : ratings.cycles) {
      std::string text;
      for (const int agent : cycle) text += agents_[agent].label + " > ";
      cycles.push_back(text + agents_[cycle.front()].label);
    }
    warn("Strength runs in a cycle:", cycles,
         "No rating can order these agents; see the Nash averages.");
    misfits.reserve(ratings.misfits.size());
    for (const Misfit& misfit : ratings.misfits)
      misfits.push_back(pairing_name(agents_, misfit.a, misfit.b));
    warn("The ratings do not explain the score of", misfits,
         "Ratings and gains then depend on who played whom.");
  }

  void about_limits() {
    const auto exceeds = [&](std::size_t count, std::size_t most, std::string_view things,
                             std::string_view consequence) {
      if (count <= most) return;
      warnings_.push_back(fmt::format("With {} {}, more than {}, {}. Choose some with --only.",
                                      grouped(count), things, most, consequence));
    };
    exceeds(rated_agents(report_).size(), RatingModel::most_agents, "agents",
            "ratings and scaling are left out");
    for (const std::vector<int>& group : report_.ratings.groups) {
      exceeds(group.size(), most_nash_agents, "agents", "Nash averages are left out");
    }
    exceeds(std::ranges::count_if(report_.scaling.families, &Family::is_budget),
            most_compared_families, "budget families", "only the first ones are compared");
  }

  const SettingReport& report_;
  const std::vector<Agent>& agents_;
  std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> warnings_about(const SettingReport& report,
                                        const std::vector<Agent>& agents) {
  return Warnings(report, agents).collect();
}

}  // namespace plyscale::analysis
