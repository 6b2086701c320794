#include "runner/remote/ggp/served_match.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/gdl/game.hpp"
#include "engine/learn/evaluations.hpp"
#include "runner/store/stored_spec.hpp"
#include "runner/system/clocks.hpp"
#include "runner/system/wording.hpp"

namespace plyscale::ggp {
namespace {

using Seconds = std::chrono::duration<double>;

/// The rest of the clock is left to the network.
Clock::time_point deadline_after(Clock::time_point arrival, double clock) {
  return arrival +
         std::chrono::duration_cast<Clock::duration>(Seconds(clock - std::min(clock / 4, 1.0)));
}

/// Only a catalog gives rules their spec, which outside agents need.
std::unique_ptr<Rules> general_rules_of(const Spec& game) {
  Catalog catalog;
  catalog.add_game({{game.name()}, [](const Spec& spec) -> std::unique_ptr<Rules> {
                      return std::make_unique<gdl::SheetRules>(
                          gdl::restore_sheet(spec.sheet()->text, spec.title()),
                          gdl::SheetRules::Reasoning::general);
                    }});
  return catalog.make_own_rules(game);
}

/// A manager that knows no GDL-II may give out the role of chance.
int seat_of(const Rules& rules, const Position& start, const std::string& role) {
  for (int seat = 0; seat < start.ply_width(); ++seat) {
    if (lower_case(rules.role(seat)) == lower_case(role)) return seat;
  }
  throw BadInput("the rules have no role {}", in_quotes(role));
}

/// Whether its evaluation has work to do before its first move, or needs a sheet that is grounded.
bool needs_preparation(const Spec& agent) {
  return agent.mind() == Mind::engine && agent.has("eval") &&
         (agent.word("eval") == "rules" || learning::learned_evaluation_of(agent) != nullptr);
}

bool can_prepare(const Spec& agent, const Rules& rules) {
  return learning::learner_of(agent) == nullptr ||
         dynamic_cast<const gdl::SheetRules&>(rules).is_grounded();
}

/// The agent as it can play at once.
Spec unprepared(const Catalog& catalog, const Spec& agent) {
  if (!needs_preparation(agent)) return agent;
  Phrase phrase = stored_phrase(agent.text());
  phrase.arguments.erase("eval");
  phrase.nested.erase("eval");
  if (agent.name() == "puct") phrase.arguments["eval"] = "playouts";
  return {catalog.agent_kind(agent.name()).declaration, phrase};
}

}  // namespace

RulesCache::RulesCache(const Catalog& catalog, const Spec& agent)
    : catalog_(catalog), agent_(agent) {}

std::shared_ptr<const Rules> RulesCache::rules_by(const Spec& game, Clock::time_point deadline) {
  for (;;) {
    std::unique_lock lock(mutex_);
    const bool is_idle =
        !rules_.valid() || rules_.wait_for(Clock::duration::zero()) == std::future_status::ready;
    if (is_idle && game_ != game.text()) {
      rules_ = std::async(std::launch::async, [&catalog = catalog_, game, agent = agent_] {
        std::shared_ptr<const Rules> rules = catalog.make_own_rules(game);
        // Making a player does the work, and the rules keep it.
        if (needs_preparation(agent) && can_prepare(agent, *rules))
          catalog.make_player(agent, *rules);
        return rules;
      });
      game_ = game.text();
    }
    const bool is_wanted = game_ == game.text();
    const auto rules = rules_;
    lock.unlock();
    if (rules.wait_until(deadline) != std::future_status::ready) return nullptr;
    if (is_wanted) return rules.get();
  }
}

ServedMatch::ServedMatch(const Catalog& catalog, const Spec& agent, RulesCache& rules_cache,
                         StartClockLearner& learner, const Notices& notices, Message start)
    : catalog_(learning::learner_of(agent) != nullptr ? learning::with_own_models(catalog)
                                                      : catalog),
      agent_(agent),
      rules_cache_(rules_cache),
      learner_(learner),
      notices_(notices),
      start_(std::move(start)) {}

Clock::duration ServedMatch::longest_silence() const {
  return std::chrono::ceil<Clock::duration>(Seconds(2 * (start_.start_clock + start_.play_clock)));
}

void ServedMatch::prepare(Clock::time_point arrival) {
  const std::scoped_lock lock(mutex_);
  Warnings ignored;
  const Spec game = catalog_.game("gdl(file=rules)", ignored,
                                  [&](const std::string& /*path*/) { return start_.rules; });
  general_rules_ = general_rules_of(game);
  auto position = general_rules_->start();
  seat_ = seat_of(*general_rules_, *position, start_.role);
  if (seat_ == position->seats()) {
    position_ = std::move(position);
    notices_.note(
        fmt::format("playing chance in match {}, uniformly at random", in_quotes(name())));
    return;
  }
  // Setting the agent up takes time too.
  const Clock::time_point deadline = deadline_after(arrival, 0.8 * start_.start_clock);
  const auto fast_rules = rules_cache_.rules_by(game, deadline);
  if (fast_rules) learn(fast_rules, deadline);
  at_place(agent_.text() + " cannot play it",
           [&] { think_on(fast_rules ? fast_rules : general_rules_); });
  position_ = std::move(position);
  notices_.note(
      fmt::format("playing {} in match {}{}", in_quotes(start_.role), in_quotes(name()),
                  fast_rules ? "" : ", on the general reasoner until the sheet is prepared"));
}

void ServedMatch::learn(const std::shared_ptr<const Rules>& rules, Clock::time_point deadline) {
  const Spec* const learner = learning::learner_of(agent_);
  if (learner == nullptr) return;
  if (!can_prepare(agent_, *rules))
    return notices_.note("this sheet is not grounded, so nothing is learned");
  const Alarm alarm(Seconds(deadline - Clock::now()).count(), stop_.get_token());
  const std::int64_t games = learner_.learn(*learner, rules, catalog_, alarm.token());
  has_learned_ = games > 0;
  notices_.note(
      fmt::format("{} has learned from {}", learner->name(), counted(games, "game", "games")));
}

std::string ServedMatch::play(const std::string& ply, Clock::time_point arrival) {
  const std::scoped_lock lock(mutex_);
  if (!position_) return "busy";
  play_line(*position_, ply);
  if (position_->over()) throw BadInput("the game is over, so the next message is STOP");
  if (seat_ < position_->seats() && position_->has_choice(seat_)) {
    if (auto move = search_until(deadline_after(arrival, start_.play_clock))) return *move;
  }
  Random random(derive(hash_text(name()), position_->plies()));
  return position_->notation(seat_, random.below(position_->move_count(seat_)));
}

std::optional<std::string> ServedMatch::search_until(Clock::time_point deadline) {
  const auto await_search = [&] {
    if (search_.valid() && search_.wait_until(deadline) != std::future_status::ready)
      throw Stopped();
  };
  std::string cause = "the agent found none in time";
  try {
    await_search();  // One that overran its own deadline.
    search_ =
        std::async(std::launch::async, &ServedMatch::think, this, position_->record(), deadline);
    await_search();
    return search_.get();
  } catch (const Stopped&) {
    if (stop_.stop_requested()) return std::nullopt;
  } catch (const std::exception& error) {
    cause = error.what();
  }
  notices_.note(fmt::format("a random move at ply {} of match {}: {}", position_->plies() + 1,
                            in_quotes(name()), cause));
  return std::nullopt;
}

std::string ServedMatch::think(const std::string& record, Clock::time_point deadline) {
  if (&clocked_agent_->rules() == general_rules_.get()) {
    if (auto fast_rules = rules_cache_.rules_by(general_rules_->spec(), Clock::now()))
      think_on(std::move(fast_rules));
  }
  return clocked_agent_->decide(record, Seconds(deadline - Clock::now()).count());
}

void ServedMatch::think_on(std::shared_ptr<const Rules> rules) {
  const bool is_prepared =
      rules != general_rules_ && (has_learned_ || learning::learner_of(agent_) == nullptr);
  Spec agent = is_prepared ? agent_ : unprepared(catalog_, agent_);
  clocked_agent_ = std::make_unique<ClockedAgent>(
      catalog_, std::move(agent), std::move(rules),
      Fixture{seat_, hash_text(name()), stop_.get_token()}, notices_);
}

}  // namespace plyscale::ggp
