#include "runner/cluster/coordinator.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <thread>
#include <utility>

#include "engine/base/error.hpp"
#include "runner/cluster/learning_curve.hpp"

namespace plyscale {
namespace {

/// A rank that has been named may only be slow, and is waited for this long.
constexpr double seconds_to_answer_halt = 10;

}  // namespace

Coordinator::Coordinator(Parts parts, const RunRow& run)
    : parts_(parts),
      executor_(plan_, parts.ranks.cores(0)),
      courier_(plan_, parts.monitor.network()),
      starvation_(plan_.tables(), parts.ranks),
      total_cores_(parts.ranks.total_cores()),
      active_ranks_(parts.ranks.size()) {
  Start start{.store = parts_.store.address(), .run = run};
  start.run.job.clear();
  for (int rank = 0; rank < parts_.ranks.size(); ++rank) {
    ranks_.push_back({parts_.ranks.cores(rank)});
    hungry_.insert(rank);
    start.cores = parts_.ranks.cores(rank);
    if (rank > 0) parts_.monitor.network().send(rank, start);
  }
}

void Coordinator::run() {
  auto& [monitor, ranks, dispatcher, training, quarantine, files, committer, observer] = parts_;
  monitor.expect_answers();
  while (active_ranks_ > 0) {
    monitor.beat();
    // A full committer holds back batches and updates alike, which bounds every rank's memory.
    const bool has_room = !committer.is_full() || committer.has_failed();
    const bool had_news = has_room && take_updates();
    const bool is_done = scheduler_.is_done() && training.is_done() && quarantine.is_empty();
    if (is_done || monitor.is_stopping() || committer.has_failed() || error_) halt();
    review_faults();
    if (has_room && !halting_) hand_out();
    if (!halting_ && since_progress_.seconds() >= 0.2) {
      since_progress_.restart();
      const std::uint64_t total = scheduler_.matches() + backlog_.unplanned();
      const double planned =
          static_cast<double>(scheduler_.matches()) / std::max(static_cast<double>(total), 1.0);
      observer.on_progress({played_, total, scheduler_.fraction_done() * planned,
                            since_start_.seconds(), training.progress()});
    }
    if (!has_room) {
      monitor.expect_answers();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } else if (!had_news) {
      watch_for_silence();
      executor_.wait(monitor.network().nap());
    }
  }
  flush();
  if (error_.is_bad_input) throw BadInput("{}", error_.cause);
  if (error_) throw Failure("{}", error_.cause);
}

bool Coordinator::take_updates() {
  auto own = executor_.poll();
  if (own) take(std::move(*own));
  auto received = parts_.monitor.receive();
  if (!received) return own.has_value();
  if (auto* const update = std::get_if<Update>(&received->message))
    take_in_order(std::move(*update));
  if (const auto* flushed = std::get_if<Flushed>(&received->message))
    dismiss_writer(received->from, *flushed);
  return true;
}

void Coordinator::take_in_order(Update update) {
  Rank& state = ranks_[update.rank];
  const std::uint64_t number = update.number;
  state.early.emplace(number, std::move(update));
  while (auto next = state.early.extract(state.updates)) {
    ++state.updates;
    take(std::move(next.mapped()));
  }
}

void Coordinator::take(Update update) {
  const int rank = update.rank;
  Rank& state = ranks_[rank];
  for (const auto& [key, matches] : update.kept) {
    played_ += matches;
    parts_.quarantine.note_finished(key);
  }
  std::ranges::move(update.for_writer, std::back_inserter(update.blocks));
  for (const MatchBlock& block : update.blocks)
    parts_.observer.notices.warn(starvation_.add(rank, block));
  store(parts_.quarantine.admit(std::move(update.blocks), since_start_.seconds()));
  for (TrainingResult& result : update.trained) take(std::move(result));
  for (const Batch& batch : update.finished) {
    if (batch.training || scheduler_.finish(batch)) hungry_.merge(starved_);
    state.free_cores += batch.cores;
    hungry_.insert(rank);
  }
  if (!update.playing.empty()) state.playing = std::move(update.playing);
  if (update.error && !error_) {
    error_ = std::move(update.error);
    error_.cause.insert(0, parts_.ranks.name(rank) + " failed while playing ");
  }
  if (update.last && !std::exchange(state.halted, true)) --active_ranks_;
}

void Coordinator::dismiss_writer(int writer, const Flushed& flushed) {
  writers_.erase(writer);
  writers_segments_.insert(writers_segments_.end(), flushed.segments.begin(),
                           flushed.segments.end());
  if (!flushed.failure.empty() && !error_)
    error_ = {fmt::format("{}: {}", parts_.ranks.name(writer), flushed.failure)};
}

void Coordinator::take(TrainingResult result) {
  const int number = result.course;
  std::vector<CurvePoint> curve;
  if (auto* const lesson = std::get_if<LessonResult>(&result.outcome)) curve.swap(lesson->curve);
  Learned learned = parts_.training.finish(std::move(result));
  for (const CurvePoint& point : curve) {
    const Course& course = parts_.training.course(number);
    const Tables& tables = plan_.tables();
    parts_.observer.notices.progress(describe_curve_point(
        point, tables.games[tables.row_of_game(course.game())], course.goal()));
  }
  if (learned.empty()) return;
  parts_.dispatcher.gate.take(learned);
  parts_.committer.add(std::move(learned));
}

void Coordinator::review_faults() {
  FaultQuarantine& quarantine = parts_.quarantine;
  if (quarantine.is_empty()) return;
  const bool is_first = quarantine.first_fault().empty();
  store(halting_ ? quarantine.salvage()
                 : quarantine.release(since_start_.seconds(), scheduler_.is_done()));
  if (is_first && !quarantine.first_fault().empty())
    parts_.observer.notices.warn(quarantine.first_fault());
  if (!error_) error_ = {quarantine.verdict()};
}

void Coordinator::store(std::vector<MatchBlock> blocks) {
  if (blocks.empty()) return;
  for (const MatchBlock& block : blocks) {
    played_ += block.rows.size();
    backlog_.add(block);
  }
  parts_.committer.add(std::move(blocks));
  if (parts_.dispatcher.schedule_due()) hungry_.merge(starved_);
}

/// A batch to each rank in turn, so that a few costly ones spread over the nodes.
void Coordinator::hand_out() {
  while (!hungry_.empty() && (scheduler_.has_waiting() || !parts_.training.is_done())) {
    for (auto next = hungry_.begin(); next != hungry_.end();) {
      const int rank = *next;
      auto batch = next_for(rank);
      if (batch) {
        give(rank, std::move(*batch));
      } else {
        starved_.insert(rank);
      }
      next = batch && ranks_[rank].free_cores > 0 ? std::next(next) : hungry_.erase(next);
    }
  }
}

/// Training goes first, since matches wait for it.
std::optional<Batch> Coordinator::next_for(int rank) {
  const int cores = parts_.ranks.cores(rank);
  if (ranks_[rank].free_cores == 0) return std::nullopt;
  if (auto task = parts_.training.next(rank, cores, total_cores_))
    return Batch{.training = std::move(task)};
  std::optional<Batch> batch = scheduler_.next(ranks_[rank].free_cores, cores);
  if (batch) batch->writer = scheduler_.writer_for(*batch, rank, parts_.ranks.size());
  return batch;
}

void Coordinator::give(int rank, Batch batch) {
  const Tables& tables = plan_.tables();
  if (batch.training) {
    ranks_[rank].playing = describe(*batch.training, tables);
  } else {
    const Piece& first = batch.pieces.front();
    const SeatingKey key = tables.seatings(first.row())[std::countr_zero(first.seatings)];
    ranks_[rank].playing = fmt::format("{}, index {}", tables.describe(key), first.indexes.begin);
  }
  ranks_[rank].writer = batch.writer;
  if (batch.writer != 0) writers_.insert(batch.writer);
  ranks_[rank].free_cores -= batch.cores;
  if (rank == 0) {
    executor_.start(std::move(batch));
  } else {
    courier_.deliver_for(batch, rank);
    parts_.monitor.network().send(rank, std::move(batch));
  }
}

void Coordinator::halt() {
  if (std::exchange(halting_, true)) return;
  parts_.committer.hurry();
  parts_.monitor.network().send_to_others(Halt{});
  parts_.monitor.expect_answers();
  executor_.halt();
}

void Coordinator::watch_for_silence() {
  if (since_watch_.seconds() < 0.05) return;
  since_watch_.restart();
  for (int rank = 1; rank < std::ssize(ranks_); ++rank) {
    Rank& state = ranks_[rank];
    const double silence = parts_.monitor.silence(rank);
    const bool is_dead = silence > (halting_ ? seconds_to_answer_halt : parts_.monitor.patience());
    const bool is_late = is_dead || (halting_ && silence > seconds_to_name_a_rank);
    if (state.halted || !is_late) continue;
    if (!std::exchange(state.missed, true)) {
      parts_.observer.notices.note(
          fmt::format("{} does not answer{}{}", suspect(rank),
                      state.playing.empty() ? "" : "; it was last known to play ", state.playing));
    }
    if (!is_dead) continue;
    state.halted = true;
    --active_ranks_;
    writers_.erase(rank);
    parts_.monitor.give_up();
    if (!error_) error_ = {suspect(rank) + " is dead"};
  }
}

/// A rank also falls silent when its writer does.
std::string Coordinator::suspect(int rank) const {
  const int writer = ranks_[rank].writer;
  if (writer == 0 || writer == rank) return parts_.ranks.name(rank);
  return fmt::format("{} (or its writer, {})", parts_.ranks.name(rank), parts_.ranks.name(writer));
}

/// Every update has passed its writer by now, so the writers can commit their last.
void Coordinator::flush() {
  RankMonitor& monitor = parts_.monitor;
  for (const int writer : writers_) monitor.network().send(writer, Flush{});
  monitor.expect_answers();
  while (!writers_.empty()) {
    monitor.beat();
    if (take_updates()) continue;
    const int writer = *writers_.begin();
    if (monitor.silence(writer) > monitor.patience()) {
      monitor.give_up();
      dismiss_writer(writer, {.failure = "it does not answer, so its last matches may be lost"});
    }
    std::this_thread::sleep_for(monitor.network().nap());
  }
  parts_.committer.finish();
  for (const std::string& segment : writers_segments_) parts_.store.expect(segment);
}

}  // namespace plyscale
