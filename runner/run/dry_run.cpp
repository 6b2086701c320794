#include "runner/run/dry_run.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/error.hpp"
#include "engine/learn/evaluations.hpp"
#include "runner/cluster/backlog.hpp"
#include "runner/job/remotes.hpp"
#include "runner/run/footprint.hpp"
#include "runner/run/pooling.hpp"
#include "runner/run/training_setup.hpp"
#include "runner/store/committer.hpp"
#include "runner/store/segments.hpp"
#include "runner/system/host.hpp"

namespace plyscale {
namespace {

constexpr double sample_seconds = 6;
constexpr int most_sampled = 12;
constexpr double empty_file_bytes = 100 << 10;

/// Draws pairings evenly by their guessed share of the time, and by their share of the matches.
std::set<PairingEstimate*> choose_sample(std::vector<PairingEstimate>& lines) {
  std::set<PairingEstimate*> chosen;
  const auto draw = [&](int draws, auto&& weight) {
    double total = 0;
    for (const PairingEstimate& line : lines) total += weight(line);
    double credit = total / 2;
    for (PairingEstimate& line : lines) {
      credit += draws * weight(line);
      if (credit < total && lines.size() > most_sampled) continue;
      credit = std::fmod(credit, total);
      chosen.insert(&line);
    }
  };
  draw(most_sampled - 3, [](const PairingEstimate& line) {
    return line.guess.seconds * static_cast<double>(line.matches);
  });
  draw(3, [](const PairingEstimate& line) { return static_cast<double>(line.matches); });
  return chosen;
}

/// Corrects a guess by the sampled pairing that is most like it.
void scale_from_sample(PairingEstimate& line, const std::vector<const PairingEstimate*>& sampled,
                       const Tables& tables) {
  if (sampled.empty() || line.is_outside) {
    line.cost = {line.guess.seconds, 100, true};
    return;
  }
  const PairingEstimate& like =
      **std::ranges::min_element(sampled, {}, [&](const PairingEstimate* other) {
        return std::pair(tables.plan[other->pairing].game != tables.plan[line.pairing].game,
                         std::abs(std::log(other->guess.seconds / line.guess.seconds)));
      });
  line.cost = {like.cost.core_seconds * line.guess.seconds / like.guess.seconds,
               like.cost.disk_bytes, true, like.cost.move_bytes};
}

void estimate_costs(std::vector<PairingEstimate>& lines, const LoadedPlan& plan) {
  const std::set<PairingEstimate*> chosen = choose_sample(lines);
  std::vector<const PairingEstimate*> sampled;
  for (PairingEstimate* line : chosen) {
    if (line->is_outside) continue;
    const auto cost = sample_pairing(
        plan, plan.tables().plan[line->pairing],
        sample_seconds / static_cast<double>(std::max<std::size_t>(chosen.size(), 2)));
    if (!cost) continue;
    line->cost = *cost;
    line->sampled = true;
    sampled.push_back(line);
  }
  for (PairingEstimate& line : lines) {
    if (!line.sampled) scale_from_sample(line, sampled, plan.tables());
  }
}

/// `whole` is what the file will have once the run is over.
void add_memory(Resources& needs, const std::vector<PairingEstimate>& lines, const LoadedPlan& plan,
                const Tables& whole) {
  constexpr double mpi_bytes = 32 << 20;
  constexpr double batch_bytes = 24 << 20;
  // On their way to the disk, a match takes the one, and a pairing's blocks the other.
  constexpr double row_bytes = 400;
  constexpr double blocks_bytes = 2000;
  double in_flight = 0;
  for (const PairingEstimate& line : lines) {
    const int width = plan.width(plan.tables().plan[line.pairing]);
    needs.core_bytes = std::max(needs.core_bytes, line.guess.bytes / width);
    in_flight += row_bytes * static_cast<double>(line.matches) + blocks_bytes;
  }
  needs.rank_bytes += mpi_bytes;
  needs.core_bytes += std::min(in_flight, batch_bytes);
  needs.rank_zero_bytes =
      std::min(in_flight, 6.0 * Committer::most_waiting_bytes) + bookkeeping_bytes(whole);
}

double bytes_of_models(const learning::ModelLibrary& library) {
  double bytes = 0;
  for (const std::string& hash : library.hashes())
    bytes += static_cast<double>(library.find(hash)->bytes());
  return bytes;
}

/// Any rank may come to hold every model. A trainer's state is copied twice on its way to rank 0,
/// which may have those of all trainings at once. On the disk, they are counted uncompressed.
void add_training(Resources& needs, const std::vector<CourseEstimate>& trainings,
                  double held_bytes) {
  constexpr double copies = 4;
  needs.rank_bytes += held_bytes;
  for (const CourseEstimate& line : trainings) {
    const double models = line.model_bytes * static_cast<double>(line.course.checkpoints.size());
    needs.core_hours += line.core_seconds / 3600;
    needs.rank_bytes += models;
    needs.core_bytes = std::max(needs.core_bytes, copies * line.trainer_bytes);
    needs.rank_zero_bytes += line.trainer_bytes;
    needs.disk_bytes += models + line.trainer_bytes;
  }
}

/// What the segments take beyond their matches, since each repeats the job's rows. A few small ones
/// wait to be joined, and those of 2 MiB stay until there are hundreds.
double overhead_of_segments(const Tables& tables, double match_bytes, double core_hours) {
  const double each = empty_file_bytes + repeated_bytes(tables);
  const double commits = core_hours * 3600 / 3;
  const double filled = match_bytes / std::max((2 << 20) - each, 1.0);
  return each * (16 + std::min({commits, filled, 512.0}));
}

/// `needs` already has the time, and the growth of the tables.
void add_disk(Resources& needs, const RunEstimate& estimate) {
  needs.disk_bytes += empty_file_bytes;
  double raw_moves = 0;
  for (const PairingEstimate& line : estimate.pairings) {
    needs.disk_bytes += line.cost.disk_bytes * static_cast<double>(line.matches);
    raw_moves += line.cost.move_bytes * static_cast<double>(line.matches);
  }
  double whole_file = needs.disk_bytes;
  if (fs::exists(estimate.file)) whole_file += static_cast<double>(fs::file_size(estimate.file));
  for (const fs::path& segment : segments_of(estimate.file)) {
    std::error_code joined_meanwhile;
    const std::uintmax_t bytes = fs::file_size(segment, joined_meanwhile);
    if (!joined_meanwhile) whole_file += static_cast<double>(bytes);
  }
  needs.peak_disk_bytes =
      2 * whole_file + raw_moves +
      overhead_of_segments(estimate.job.tables, needs.disk_bytes + raw_moves, needs.core_hours);
}

std::uint64_t positions_in_book(const Setting& setting, std::uint64_t lines) {
  const auto position = setting.rules().start();
  std::set<std::uint64_t> hashes;
  for (std::uint64_t index = 0; index < lines; ++index) {
    setting.opening().set_up(*position, setting.identity(), index);
    hashes.insert(position->board_hash());
  }
  return hashes.size();
}

void describe_books(RunEstimate& estimate, const LoadedPlan& plan) {
  const std::map<int, BookUse> uses = book_uses(estimate.job.tables);
  for (const auto& [row, use] : uses) {
    if (estimate.books.size() == RunEstimate::most_books) break;
    const Setting& setting = plan.setting(row);
    estimate.books.push_back(
        {row, setting.game().title(), use, positions_in_book(setting, use.lines)});
  }
  estimate.other_books = uses.size() - estimate.books.size();
}

}  // namespace

RunEstimate estimate_run(const RunOptions& options, const Catalog& shared_catalog,
                         const Notices& notices) {
  // The models that stand in for missing ones must not outlast the estimate.
  const Catalog catalog = learning::with_own_models(shared_catalog);
  const Shard shard = Shard::parse(options.shard);
  RunEstimate estimate{read_job(options.job, catalog)};
  const Job& job = estimate.job;
  notices.warn(job.warnings);
  check_commands(job, catalog);
  ggp::Remotes(job, catalog).check_shards(shard.count);
  estimate.file = job.results_file(options.output);

  const Tables& tables = job.tables;
  const LoadedPlan plan(catalog, tables);
  // Grounding a rule sheet needs far more than it keeps.
  const double base_bytes = peak_resident_bytes();
  Results stored;
  stored.add_with_segments(estimate.file);
  const double stored_bytes = stored_table_bytes(stored.tables());
  const Renumbering numbers = at_place(estimate.file.string(), [&] { return stored.add(tables); });
  const Backlog backlog(tables, stored, numbers, shard, no_pulse);
  estimate.stored = stored.matches();
  estimate.may_stop_early = backlog.holds_back();

  const std::vector<Cost> guesses = plan.guess_costs(tables.plan);
  std::vector<PlanRow> extended;
  const std::map<int, std::uint64_t> to_play =
      options.train_only ? std::map<int, std::uint64_t>() : backlog.most_missing();
  for (const auto& [pairing, missing] : to_play) {
    const PlanRow& row = tables.plan[pairing];
    estimate.pairings.push_back({.pairing = pairing,
                                 .matches = missing,
                                 .guess = guesses[pairing],
                                 .is_outside = plan.has_outside_agent(row)});
    estimate.missing += missing;
    extended.push_back(numbers(row));
  }
  notices.warn(warnings_of_pooling(stored, extended));
  describe_books(estimate, plan);
  gather_models(plan, to_play, stored, no_pulse);
  const double held_bytes = bytes_of_models(catalog.models());
  estimate.trainings =
      estimate_training(plan, courses_of(tables, stored, shard, options.train_only));
  estimate_costs(estimate.pairings, plan);
  std::ranges::sort(estimate.pairings, std::greater(), &PairingEstimate::core_hours);
  Tables whole = stored.tables();
  whole.plan.insert(whole.plan.end(), extended.begin(), extended.end());
  Resources& needs = estimate.resources = {.rank_bytes = base_bytes,
                                           .disk_bytes = stored_table_bytes(whole) - stored_bytes};
  for (const PairingEstimate& line : estimate.pairings) needs.core_hours += line.core_hours();
  add_memory(needs, estimate.pairings, plan, whole);
  add_training(needs, estimate.trainings, held_bytes);
  add_disk(needs, estimate);
  return estimate;
}

}  // namespace plyscale
