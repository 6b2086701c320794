#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <memory>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "analysis/text/wording.hpp"
#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/core/catalog.hpp"
#include "engine/core/exhibition.hpp"
#include "runner/cli/command.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/prompt.hpp"
#include "runner/cluster/rank_list.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/job/named_agent.hpp"
#include "runner/job/remotes.hpp"
#include "runner/run/single_match.hpp"
#include "runner/store/rows.hpp"
#include "runner/store/store.hpp"
#include "runner/system/cpus.hpp"
#include "runner/system/files.hpp"
#include "runner/system/signals.hpp"
#include "runner/system/wording.hpp"
#include "runner/view/drawing.hpp"
#include "runner/view/notation.hpp"
#include "slurm/quoting.hpp"

namespace plyscale {
namespace {

struct PlayOptions {
  std::string game;
  std::vector<std::string> agents;
  std::uint64_t seed = 0;
  fs::path output;
};

std::string measures_of(const Choice& choice) {
  const Decision& decision = choice.decision;
  std::string text;
  if (decision.value)
    text += fmt::format("value {:.7g}, ", std::round(*decision.value * 1e3) / 1e3);
  if (decision.depth > 0) text += fmt::format("depth {}, ", decision.depth);
  if (decision.nodes > 0) text += counted(decision.nodes, "node", "nodes") + ", ";
  return text + analysis::duration(choice.seconds);
}

/// An exhibition on standard input and output.
class TerminalMatch {
 public:
  TerminalMatch(Exhibition& match, std::stop_token stop) : match_(match), stop_(std::move(stop)) {
    for (int seat = 0; seat < match.position().seats(); ++seat) {
      names_.push_back(fmt::format("{} {}",
                                   seat_name(match.setting().rules(), match.position(), seat),
                                   printable(match.agents()[seat].text())));
    }
  }

  /// False if a human left before the end, or a stop was requested.
  bool play() {
    print(fmt::format("{}: {}\n", printable(match_.setting().game().title()),
                      fmt::join(names_, ", ")));
    if (std::ranges::count(match_.agents(), Mind::human, &Spec::mind) > 0)
      print("Type a move, or help, undo or quit.\n");
    draw();
    const bool is_finished = play_to_the_end();
    tell_incidents();
    print(is_finished ? verdict_of(match_.result()->end, match_.result()->seats, names_)
                      : "The match is left unfinished.\n");
    list_moves();
    return is_finished;
  }

 private:
  void draw() const { print('\n' + drawing_of(match_.position().state_drawing()) + '\n'); }

  void list_moves() const {
    const std::string& record = match_.position().record();
    if (record.empty()) return;
    const std::string line =
        fmt::format("{}{}", notations::beginning_of(record),
                    fmt::join(notations::standard_plies(match_.setting().rules(), record), " "));
    print(fmt::format("Moves: {}\n", printable(line)));
  }

  bool play_to_the_end() {
    try {
      while (match_.result() == nullptr) {
        if (const std::optional<int> seat = match_.waits_for()) {
          if (!hear(*seat)) return false;
        } else {
          advance();
        }
      }
      return true;
    } catch (const Stopped&) {
      return false;
    } catch (const BadInput&) {
      list_moves();  // The way to the fault in a sheet.
      throw;
    }
  }

  bool hear(int seat) {
    const Stopwatch stopwatch;
    const HumanInput input = ask_human(match_.position(), seat, names_[seat], std::cin);
    if (input.kind == HumanInput::Kind::move) match_.choose(input.move, stopwatch.seconds());
    if (input.kind == HumanInput::Kind::undo) take_back();
    return input.kind != HumanInput::Kind::quit;
  }

  void take_back() {
    if (!match_.take_back(stop_)) {
      print("There is nothing to take back.\n");
      return;
    }
    incidents_told_ = std::min(incidents_told_, match_.incidents().size());
    draw();
  }

  void advance() {
    const std::size_t plies = match_.plies().size();
    if (stop_.stop_requested()) throw Stopped();
    const Position& position = match_.position();
    const auto standard = notations::standard_moves(position, position.first_mover());
    match_.advance(stop_);
    tell_incidents();
    if (match_.plies().size() == plies) return;
    const Exhibition::Ply& ply = match_.plies().back();
    if (ply.moves.empty() && ply.chance.empty())
      print(fmt::format("{}. {} is forced\n", plies + 1, printable(ply.notation)));
    for (const auto& [choice, notation] : ply.moves) {
      print(fmt::format("{}. {} plays {}  ({})\n", plies + 1, names_[choice.seat],
                        printable(position.is_joint() ? notation : standard[choice.decision.move]),
                        measures_of(choice)));
    }
    if (!ply.chance.empty())
      print(fmt::format("{}. chance plays {}\n", plies + 1, printable(ply.chance)));
    draw();
  }

  void tell_incidents() {
    for (; incidents_told_ < match_.incidents().size(); ++incidents_told_) {
      const Incident& incident = match_.incidents()[incidents_told_];
      console().warn(fmt::format("{}: {}", names_[incident.seat], fit_remark(incident.remark)));
    }
  }

  Exhibition& match_;
  std::stop_token stop_;
  std::vector<std::string> names_;
  std::size_t incidents_told_ = 0;
};

/// Nobody should play a whole match to learn that it cannot be kept.
std::uint64_t index_in(const fs::path& file, const Catalog& catalog, const Setting& setting,
                       const std::vector<Spec>& agents) {
  if (file.empty()) return 0;
  const Store trial(file, std::nullopt, no_pulse);
  return free_index(file, catalog, setting, agents);
}

void keep(const Exhibition& match, const fs::path& file, const Catalog& catalog) {
  try {
    note(fmt::format("stored in {} under index {}", file.string(),
                     store_matches(file, catalog, std::array{&match}, console()).front()));
  } catch (const BadInput& refusal) {
    const fs::path spare = fs::path(file).replace_extension(fmt::format(".{}.h5", ::getpid()));
    store_matches(spare, catalog, std::array{&match}, console());
    throw Failure(
        "{}. The match is kept in a file of its own; to add it later:\n  {}", refusal.what(),
        slurm::for_shell(std::vector<std::string>{"plyscale", "merge", spare, "-o", file}));
  }
}

/// One match at the terminal.
void play_match(const PlayOptions& options, const Catalog& catalog) {
  const Setting setting = named_game(catalog, options.game, console(), options.seed);
  std::vector<Spec> agents;
  for (const std::string& text : options.agents) {
    check_clock_is_fair(
        agents.emplace_back(named_agent(catalog, text, setting.rules(), console(), options.output)),
        usable_cpu_count(), "this process");
  }
  ggp::check_can_be_seated(agents);
  const std::uint64_t index = index_in(options.output, catalog, setting, agents);
  const Interruption interruption;
  Exhibition match(catalog, setting, agents, index, interruption.token());
  const bool is_finished = TerminalMatch(match, interruption.token()).play();
  if (options.output.empty()) return;
  if (is_finished) {
    keep(match, options.output, catalog);
  } else {
    note("nothing was stored");
  }
}

}  // namespace

Command play_command() {
  const auto o = std::make_shared<PlayOptions>();
  return {"play",
          "Play or watch one match at the terminal",
          {game_argument(o->game),
           list("AGENT", "", o->agents, "a spec for each seat; `human` is you").required(),
           seed_option(o->seed),
           text("-o,--output", "FILE", o->output, "add the match to this results file")},
          [o](const Context& context) {
            play_match(*o, context.catalog);
            return exit_done;
          }};
}

}  // namespace plyscale
