// The JSON report. docs/reports.md lists its keys, which are a public interface.
#include <array>
#include <map>
#include <optional>
#include <vector>

#include <nlohmann/json.hpp>

#include "analysis/render/json_stream.hpp"
#include "analysis/render/render.hpp"

namespace plyscale::analysis {
namespace {

using Json = nlohmann::ordered_json;

/// Keeps the place of a list that is written item by item.
constexpr std::nullptr_t streamed = nullptr;

class JsonWriter {
 public:
  explicit JsonWriter(const std::vector<Agent>& agents) : agents_(agents) {}

  template <class Item, class... Context>
  Json write(const std::vector<Item>& items, const Context&... context) const {
    Json array = Json::array();
    for (const Item& item : items) array.push_back(write(item, context...));
    return array;
  }

  /// Writes one item at a time, and likewise the long list within a setting or a trend.
  template <class Item>
  void stream(const std::vector<Item>& items, JsonStream& out) const {
    out.array(items, [&](const Item& item) { this->stream(item, out); });
  }

  Json write(const Overall& overall) const {
    Json ratings = Json::array(), effects = Json::array();
    for (const auto& [agent, elo] : overall.ratings)
      ratings.push_back({{"agent", write(agent)}, {"elo", write(elo)}});
    for (const SweptParameter& swept : overall.parameters) {
      for (const Effect& effect : swept.effects) {
        effects.push_back({{"family", swept.family},
                           {"parameter", effect.value.name},
                           {"value", write(effect.value)},
                           {"baseline", write(swept.baseline)},
                           {"gain", write(effect.gain)}});
      }
    }
    const Json best{{"agent", write(overall.best)}, {"as_good", write(overall.as_good)}};
    return {{"ratings", ratings},
            {"effects", effects},
            {"best", overall.ratings.empty() ? Json() : best},
            {"winners", write(overall.winners)},
            {"warnings", overall.warnings}};
  }

 private:
  void stream(const PairingReport& pairing, JsonStream& out) const { out.value(write(pairing)); }
  void stream(const TrendLine& line, JsonStream& out) const { out.value(write(line)); }

  void stream(const SettingReport& report, JsonStream& out) const {
    out.object(write(report), {{"pairings", [&] { stream(report.pairings, out); }}});
  }

  void stream(const Trend& trend, JsonStream& out) const {
    out.object(write(trend), {{"lines", [&] { stream(trend.lines, out); }}});
  }

  template <class Item>
  Json write(const std::optional<Item>& item) const {
    return item ? write(*item) : Json();
  }

  Json write(double number) const { return number; }
  Json write(Scale scale) const { return scale == Scale::linear ? "linear" : "doubling"; }
  Json write(int agent) const { return agents_[agent].spec.text; }
  static Json if_known(double cost) { return cost > 0 ? Json(cost) : Json(); }
  Json both(int a, int b) const { return Json::array({write(a), write(b)}); }

  Json write(const Estimate& estimate) const {
    return {{"value", write(estimate.value)},
            {"low", write(estimate.low)},
            {"high", write(estimate.high)}};
  }

  Json write(const Record& record) const {
    return {{"wins", record.wins}, {"draws", record.draws}, {"losses", record.losses}};
  }

  Json write(const EarlyEnds& ends) const {
    return {{"resignations", ends.resignations},
            {"adjudicated_wins", ends.adjudicated_wins},
            {"adjudicated_draws", ends.adjudicated_draws},
            {"at_max_plies", ends.at_max_plies}};
  }

  Json write(const Effort& effort) const {
    return {{"seconds_per_move", write(effort.seconds_per_move())},
            {"nodes_per_move", write(effort.nodes_per_move())},
            {"depth", write(effort.mean_depth())},
            {"slowest", effort.slowest},
            {"points", write(effort.mean_points())},
            {"overruns", effort.overruns},
            {"faults", effort.faults},
            {"forfeits", effort.forfeits}};
  }

  Json write(const Rate& rate) const {
    return {{"times", rate.times}, {"chances", rate.chances}, {"share", write(rate.estimate())}};
  }

  Json write(const Mistakes& mistakes, const Accuracy& accuracy) const {
    const bool is_solved = !accuracy.reference;
    return {{"positions", mistakes.positions},
            {"mistakes", write(mistakes.all())},
            {"wins_thrown", is_solved ? write(mistakes.wins_thrown) : Json()},
            {"draws_thrown", is_solved ? write(mistakes.draws_thrown) : Json()},
            {"agreement", is_solved ? Json() : write(accuracy.reported_share(mistakes))}};
  }

  Json write(const Stop& stop) const {
    constexpr std::array verdicts{"undecided", "precise", "elo0", "elo1"};
    Json json{{"agents", both(stop.rule.a, stop.rule.b)},
              {"verdict", stop.is_void ? "void" : verdicts[static_cast<int>(stop.verdict)]},
              {"pairs", stop.pairs},
              {"openings", stop.openings},
              {"lopsided", stop.is_lopsided},
              {"early", stop.early()},
              {"llr", write(stop.llr)}};
    if (stop.rule.precision) json["precision"] = stop.rule.precision->elo;
    if (const auto& test = stop.rule.sprt) {
      json["sprt"] = {
          {"elo0", test->elo0}, {"elo1", test->elo1}, {"alpha", test->alpha}, {"beta", test->beta}};
    }
    return json;
  }

  Json write(const PairingReport& pairing) const {
    const auto& duel = pairing.duel;
    return {
        {"agents", both(pairing.a, pairing.b)},
        {"labels", Json::array({agents_[pairing.a].label, agents_[pairing.b].label})},
        {"matches", pairing.matches()},
        {"target", pairing.target},
        {"distinct", pairing.distinct.games},
        {"distinct_is_exact", pairing.distinct.exact},
        {"wins", pairing.record.wins},
        {"draws", pairing.record.draws},
        {"losses", pairing.record.losses},
        {"by_seat", write(pairing.by_seat)},
        {"forfeits", pairing.forfeits},
        {"early_ends", write(pairing.early_ends)},
        {"openings", pairing.openings()},
        {"unpaired", pairing.unpaired},
        {"pentanomial", duel ? Json(duel->pentanomial) : Json()},
        {"score", write(pairing.score)},
        {"score_of_b", write(pairing.score_of_b)},
        {"first_seat_score", write(pairing.first_seat_score)},
        {"elo", duel ? write(duel->elo) : Json()},
        {"los", duel ? write(duel->los) : Json()},
        {"normal",
         duel ? Json{{"elo", write(duel->normal.elo)}, {"los", write(duel->normal.los)}} : Json()},
        {"plies", write(pairing.mean_plies)},
        {"effort", Json::array({write(pairing.effort[0]), write(pairing.effort[1])})},
        {"stops", duel ? write(duel->stops) : Json::array()}};
  }

  Json write(const AgentReport& entry) const {
    return {{"agent", write(entry.agent)},
            {"label", agents_[entry.agent].label},
            {"matches", entry.matches},
            {"score", write(entry.score)},
            {"effort", write(entry.effort)}};
  }

  Json write(const std::map<int, AgentTiming>& timings) const {
    Json array = Json::array();
    for (const auto& [agent, timing] : timings) {
      array.push_back({{"agent", write(agent)},
                       {"cpu_seconds", write(timing.cpu.cpu_seconds())},
                       {"cpu_share", write(timing.cpu.share())},
                       {"starved", timing.cpu.starved_matches()},
                       {"short_of_threads", timing.short_of_threads}});
    }
    return array;
  }

  Json write(const Incident& incident) const {
    constexpr std::array kinds{"rules", "illegal", "timeout", "crash"};
    return {{"agent", write(incident.agent)},
            {"seat", incident.seat},
            {"index", incident.index},
            {"kind", kinds.at(incident.kind)},
            {"remark", incident.remark}};
  }

  Json write(const Accuracy& accuracy) const {
    Json json{{"reference", write(accuracy.reference)}, {"agents", Json::array()}};
    for (const auto& [agent, overall, by_phase, effort] : accuracy.agents) {
      Json entry{{"agent", write(agent)}, {"label", agents_[agent].label}};
      entry.update(write(overall, accuracy));
      for (std::size_t phase = 0; phase < by_phase.size(); ++phase) {
        entry[phase_names[phase]] = write(by_phase[phase], accuracy);
      }
      entry["effort"] = write(effort);
      json["agents"].push_back(std::move(entry));
    }
    return json;
  }

  Json write(const Step& step) const {
    return {{"from", step.from},
            {"to", step.to},
            {"gain", write(step.gain)},
            {"gain_per_unit", write(step.gain_per_unit)}};
  }

  Json write(const Equivalence& equivalence) const {
    return {{"x", equivalence.x},
            {"equal_x", write(equivalence.equal_x)},
            {"budget_ratio", write(equivalence.budget_ratio)},
            {"time_ratio", write(equivalence.time_ratio)}};
  }

  Json write(const TrendLine& line) const {
    constexpr std::array quantities{"first_seat_score", "pairing_score", "family_slope"};
    Json points = Json::array();
    for (std::size_t i = 0; i < line.x.size(); ++i) {
      points.push_back({{"x", line.x[i]}, {"y", write(line.y[i])}});
    }
    return {{"quantity", quantities[line.quantity]},
            {"subject", line.subject},
            {"points", points},
            {"slope", write(line.slope)},
            {"change", write(line.change)}};
  }

  Json write(const Trend& trend) const {
    return {{"game", trend.name},
            {"parameter", trend.parameter},
            {"scale", write(trend.scale)},
            {"lines", streamed}};
  }

  Json write(const Rating& rating, const Ratings& ratings) const {
    const auto& nash = rating.nash;
    return {
        {"agent", write(rating.agent)},
        {"label", agents_[rating.agent].label},
        {"elo", write(rating.elo)},
        {"group", rating.group},
        {"anchor", ratings.is_anchor(rating)},
        {"bound", rating.is_bound() ? Json(rating.elo.low ? "lower" : "upper") : Json()},
        {"nash", nash ? Json{{"weight", nash->weight}, {"score", write(nash->score)}} : Json()}};
  }

  Json write(const Leader& leader) const {
    return {{"agent", write(leader.agent)},
            {"strongest", leader.is_strongest()},
            {"runner_up", write(leader.runner_up)},
            {"lead", write(leader.lead)},
            {"loses_to", write(leader.loses_to)},
            {"rivals", write(leader.rivals)},
            {"unconfirmed", write(leader.unconfirmed)}};
  }

  Json write(const Misfit& misfit) const {
    return {{"agents", both(misfit.a, misfit.b)},
            {"score", write(misfit.score)},
            {"expected", misfit.expected}};
  }

  Json write(const Member& member) const {
    return {{"x", member.x},
            {"agent", write(member.agent)},
            {"elo", write(member.elo)},
            {"seconds_per_move", write(member.effort.seconds_per_move())},
            {"nodes_per_move", write(member.effort.nodes_per_move())},
            {"depth", write(member.effort.mean_depth())}};
  }

  Json fit_of(const Family& family) const {
    if (!family.shape) return {};
    const Shape& shape = *family.shape;
    const char* without_curve = family.slope.value ? "linear" : "neither";
    return {{"choice", shape.saturates ? "saturating" : without_curve},
            {"linear_chi_square", shape.linear_chi_square},
            {"saturating_chi_square", shape.saturating_chi_square},
            {"headroom", write(shape.headroom)}};
  }

  Json peak_of(const Family& family) const {
    if (!family.peak) return {};
    return {{"best", family.value_of(family.peak->agent)}, {"as_good", family.as_good()}};
  }

  Json write(const Family& family) const {
    return {{"family", family.name},
            {"parameter", family.parameter},
            {"group", family.group},
            {"scale", write(family.scale)},
            {"points", write(family.members)},
            {"steps", write(family.steps)},
            {"total", write(family.whole)},
            {"slope", write(family.slope)},
            {"swing", write(family.swing)},
            {"elo_per_doubling_of_time", write(family.slope_in_time)},
            {"branching_factor", write(family.branching_factor())},
            {"bend", write(family.bend)},
            {"diminishing", family.diminishes()},
            {"fit", fit_of(family)},
            {"setbacks", write(family.setbacks)},
            {"peak", peak_of(family)}};
  }

  Json write(const Comparison& comparison, const std::vector<Family>& families) const {
    const Family& a = families[comparison.a];
    const Family& b = families[comparison.b];
    Json crossovers = Json::array();
    for (const auto& [at, b_overtakes] : comparison.crossovers) {
      crossovers.push_back({{"along", comparison.same_parameter ? a.parameter : "seconds_per_move"},
                            {"at", write(at)},
                            {"overtaker", (b_overtakes ? b : a).name}});
    }
    return {{"families", Json::array({a.name, b.name})},
            {"equal_strength", write(comparison.equivalences)},
            {"crossovers", crossovers}};
  }

  Json write(const SeatAdvantage& advantage) const {
    return {{"agents", both(advantage.a, advantage.b)},
            {"strength", write(advantage.strength)},
            {"elo", write(advantage.elo)}};
  }

  Json write(const Checkpoint& checkpoint) const {
    return {{"learner", checkpoint.learner},
            {"model", checkpoint.model},
            {"core_seconds", if_known(checkpoint.core_seconds)}};
  }

  Json write(const LearningCurve::Point& point) const {
    return {{"games", point.games},
            {"agents", write(point.agents)},
            {"elo", write(point.elo)},
            {"core_seconds", if_known(point.core_seconds)},
            {"seconds_per_move", if_known(point.seconds_per_move)}};
  }

  Json write(const LearningCurve& curve) const {
    return {{"curve", curve.name},       {"group", curve.group},
            {"seeds", curve.seeds},      {"points", write(curve.points)},
            {"gain", write(curve.gain)}, {"elo_per_tenfold", write(curve.per_tenfold)}};
  }

  Json write(const IsoElo& frontier) const {
    Json points = Json::array();
    for (const auto& [core_seconds, seconds_per_move] : frontier.points)
      points.push_back(
          {{"core_seconds", core_seconds}, {"search_seconds", write(seconds_per_move)}});
    return {{"level", frontier.elo}, {"points", points}};
  }

  Json write(const TradeOff& trade_off) const {
    return {{"family", trade_off.name},
            {"parameter", trade_off.parameter},
            {"elo_per_tenfold_training", write(trade_off.per_tenfold_training)},
            {"elo_per_tenfold_search", write(trade_off.per_tenfold_search)},
            {"exchange", write(trade_off.exchange)},
            {"frontiers", write(trade_off.frontiers)}};
  }

  Json write(const Training& training) const {
    return {{"checkpoints", write(training.checkpoints)},
            {"curves", write(training.curves)},
            {"trade_offs", write(training.trade_offs)}};
  }

  Json write(const Parameter& parameter) const {
    if (parameter.text == "true" || parameter.text == "false") return parameter.text == "true";
    return parameter.number ? Json(*parameter.number) : Json(parameter.text);
  }

  Json write(const Winner& winner) const {
    return {{"agent", write(winner.agent)},
            {"against", write(winner.yardsticks)},
            {"gain", write(winner.gain)},
            {"matches", winner.matches}};
  }

  Json write(const Stage& stage) const {
    return {{"first_ply", stage.first_ply},
            {"last_ply", stage.last_ply},
            {"moves", stage.moves},
            {"seconds_per_move", stage.seconds},
            {"mean_value", write(stage.value)},
            {"proven", stage.decided}};
  }

  Json write(const PlyProfile& profile) const {
    return {{"agent", write(profile.agent)}, {"stages", write(profile.stages)}};
  }

  Json write(const MoveChanges& changes, const std::vector<Family>& families) const {
    Json steps = Json::array();
    for (const auto& [from, to, times, share] : changes.steps)
      steps.push_back({{"from", from}, {"to", to}, {"times", times}, {"share", write(share)}});
    return {{"family", families[changes.family].name},
            {"positions", changes.positions},
            {"steps", steps}};
  }

  Json families_of(const Scaling& scaling) const {
    Json all = write(scaling.families);
    for (const Family& family : scaling.trained_families) all.push_back(write(family));
    return all;
  }

  Json write(const SettingReport& report) const {
    const Ratings& ratings = report.ratings;
    const Scaling& scaling = report.scaling;
    return {{"game", report.setting.game.text},
            {"title", report.setting.name()},
            {"opening", report.setting.opening},
            {"seed", report.setting.seed},
            {"adjudicate",
             report.setting.adjudicate.empty() ? Json() : Json(report.setting.adjudicate)},
            {"seats", report.setting.seats},
            {"matches", report.matches},
            {"early_ends", write(report.early_ends)},
            {"first_seat_score", write(report.first_seat_score)},
            {"first_seat_elo", write(ratings.first_seat_elo)},
            {"warnings", report.warnings},
            {"pairings", streamed},
            {"agents", write(report.agents)},
            {"timing", write(report.timings)},
            {"ratings", write(ratings.table, ratings)},
            {"leader", write(ratings.leader)},
            {"groups", write(ratings.groups)},
            {"misfits", write(ratings.misfits)},
            {"misfit_elo", ratings.misfit_elo},
            {"cycles", write(ratings.cycles)},
            {"scaling", families_of(scaling)},
            {"training", write(report.training)},
            {"comparisons", write(scaling.comparisons, scaling.families)},
            {"frontier", write(scaling.frontier)},
            {"first_seat_by_strength", write(scaling.seat_advantages)},
            {"first_seat_trend", write(scaling.seat_trend)},
            {"incidents", write(report.incidents)},
            {"lengths", report.lengths},
            {"by_ply", write(report.ply_profiles)},
            {"changes", write(report.changes, scaling.families)},
            {"accuracy", write(report.accuracies)}};
  }

  Json write(const Run& run) const {
    return {{"name", run.name},           {"job", run.job},           {"version", run.version},
            {"commit", run.commit},       {"compiler", run.compiler}, {"cpu", run.cpu},
            {"hosts", run.hosts},         {"ranks", run.ranks},       {"threads", run.threads},
            {"slurm_job", run.slurm_job}, {"start", run.start},       {"end", run.end}};
  }

  const std::vector<Agent>& agents_;
};

}  // namespace

void write_json(const Report& report, const TextSink& sink) {
  constexpr int format_version = 1;
  const JsonWriter writer(report.agents);
  Json json{{"format_version", format_version},
            {"games", streamed},
            {"trends", streamed},
            {"runs", writer.write(report.runs)}};
  if (report.overall) json["overall"] = writer.write(*report.overall);
  JsonStream out(sink);
  out.object(json, {{"games", [&] { writer.stream(report.settings, out); }},
                    {"trends", [&] { writer.stream(report.trends, out); }}});
  sink("\n");
}

std::string to_json(const Report& report) {
  std::string text;
  write_json(report, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace plyscale::analysis
