#include "runner/cluster/batch_executor.hpp"

#include <utility>

#include "engine/base/error.hpp"
#include "runner/cluster/fault_quarantine.hpp"
#include "runner/system/clocks.hpp"
#include "runner/system/signals.hpp"

namespace plyscale {
namespace {

constexpr double seconds_between_updates = 1;

/// An agent that ignores a stop must not keep finished matches from being committed.
constexpr double seconds_to_halt = 0.4;

}  // namespace

BatchExecutor::BatchExecutor(const LoadedPlan& plan, int cores)
    : plan_(plan),
      training_(plan),
      thread_limit_(tbb::global_control::max_allowed_parallelism, cores) {}

BatchExecutor::~BatchExecutor() { halt(); }

void BatchExecutor::start(Batch batch) {
  RunningBatch& running = batches_.emplace_back();
  running.batch = std::move(batch);
  const std::scoped_lock lock(mutex_);
  running.thread = std::jthread([this, &running] { work(running); });
  ++running_;
}

void BatchExecutor::halt() {
  if (stop_.request_stop()) since_halt_.emplace();
}

std::optional<Update> BatchExecutor::poll() {
  bool last = false;
  {
    const std::scoped_lock lock(mutex_);
    last = since_halt_ && (running_ == 0 || since_halt_->seconds() > seconds_to_halt);
    const bool due = last || newly_ended_ > 0 || since_update_.seconds() >= seconds_between_updates;
    newly_ended_ = 0;
    if (!due || reported_last_) return std::nullopt;
  }
  reported_last_ = last;
  since_update_.restart();
  Update update{.number = updates_++, .last = last};
  batches_.remove_if([&](RunningBatch& running) { return drain(running, update); });
  return update;
}

void BatchExecutor::wait(std::chrono::microseconds longest) {
  std::unique_lock lock(mutex_);
  batch_ended_.wait_for(lock, longest, [&] { return newly_ended_ > 0; });
}

void BatchExecutor::work(RunningBatch& running) {
  RunError failure;
  try {
    if (running.batch.training) train(running);
    for (Piece& piece : running.batch.pieces) {
      const Stopwatch stopwatch;
      const auto keys = plan_.tables().seatings(piece.row());
      for (std::size_t nth = 0; nth < keys.size(); ++nth) {
        if ((piece.seatings >> nth & 1) != 0) play(running, keys[nth], piece);
      }
      piece.seconds = stopwatch.seconds();
    }
  } catch (const Stopped&) {
    running.batch.pieces.clear();
  } catch (const std::exception& error) {
    running.batch.pieces.clear();
    failure = {error.what(), dynamic_cast<const BadInput*>(&error) != nullptr};
  }
  {
    const std::scoped_lock lock(running.mutex);
    running.error = std::move(failure);
    running.ended = true;
  }
  const std::scoped_lock lock(mutex_);
  --running_;
  ++newly_ended_;
  batch_ended_.notify_all();
}

void BatchExecutor::play(RunningBatch& running, const SeatingKey& key, const Piece& piece) const {
  const IndexRange indexes = piece.indexes;
  running.index = indexes.begin;
  {
    const std::scoped_lock lock(running.mutex);
    running.blocks.push_back(
        {key, 0, indexes.begin, {static_cast<std::int32_t>(key.agents.size())}});
  }
  const std::string described = plan_.tables().describe(key);
  const CrashNote note(described, running.index);
  const std::stop_token stop = stop_.get_token();
  try {
    const auto runner = plan_.runner(key);
    std::vector<RecordedChoice> choices;
    for (std::uint64_t index = indexes.begin; index < indexes.end; ++index) {
      running.index.store(index, std::memory_order_relaxed);
      const MatchResult& result =
          piece.record != 0 ? runner->record(index, stop, choices) : runner->run(index, stop);
      // Handed over one by one, since the next may take minutes.
      const std::scoped_lock lock(running.mutex);
      running.blocks.back().rows.append(result, choices);
    }
  } catch (const Stopped&) {
    throw;
  } catch (const endings::Resignation&) {
    // Only an accuracy position lets this or a fault through, for it has nothing to forfeit.
    throw Failure("{}, index {}: a resignation cannot be graded; set the engine never to resign",
                  described, running.index.load());
  } catch (const Fault& fault) {
    if (!pause_unless(stop, seconds_to_hold_a_fault)) throw Stopped();
    throw Failure("{}, index {}: a fault cannot be graded: {}", described, running.index.load(),
                  fault.what());
  } catch (const BadInput& error) {
    throw BadInput("{}, index {}: {}", described, running.index.load(), error.what());
  } catch (const std::exception& error) {
    throw Failure("{}, index {}: {}", described, running.index.load(), error.what());
  } catch (...) {
    throw Failure("{}, index {}: an exception of unknown type", described, running.index.load());
  }
}

void BatchExecutor::train(RunningBatch& running) {
  TrainingTask task = std::exchange(*running.batch.training, {});
  const std::string described = describe(task, plan_.tables());
  const CrashNote note(described, running.index);
  TrainingResult result =
      at_place(described, [&] { return training_.run(std::move(task), stop_.get_token()); });
  const std::scoped_lock lock(running.mutex);
  running.trained = std::move(result);
}

/// Moves what the batch has finished into `update`, and tells whether it has ended.
bool BatchExecutor::drain(RunningBatch& running, Update& update) const {
  const std::scoped_lock lock(running.mutex);
  std::vector<MatchBlock> taken = std::exchange(running.blocks, {});
  const std::int32_t writer = running.batch.writer;
  if (running.ended) {
    update.finished.push_back(std::move(running.batch));
    if (running.trained) update.trained.push_back(std::move(*running.trained));
    if (!update.error) update.error = running.error;
  } else if (!taken.empty()) {
    const MatchBlock& open = taken.back();
    running.blocks.push_back({open.key, 0, open.indexes().end, {open.rows.seats}});
    if (update.playing.empty()) {
      update.playing =
          fmt::format("{}, index {}", plan_.tables().describe(open.key), running.index.load());
    }
  }
  for (MatchBlock& block : taken) {
    if (block.rows.size() == 0) continue;
    // Rank 0 must see every fault.
    const bool is_for_writer = writer != 0 && !has_fault(block.rows.faults);
    if (is_for_writer) update.writer = writer;
    (is_for_writer ? update.for_writer : update.blocks).push_back(std::move(block));
  }
  return running.ended;
}

}  // namespace plyscale
