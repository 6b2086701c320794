#include "runner/store/committer.hpp"

#include <chrono>
#include <utility>

#include "engine/base/error.hpp"
#include "runner/system/host.hpp"

namespace plyscale {
namespace {

/// With a second for a match to reach rank 0, this leaves a slow disk six of the promised ten.
constexpr double seconds_between_commits = 3;

/// Each segment repeats the tables, so that it stands alone, but for parts too large for that.
void leave_out_bulk(Tables& tables) {
  constexpr std::size_t most_bytes = 64 << 10;
  tables.checkpoints.clear();
  tables.entries.clear();
  tables.inputs.clear();
  if (tables.plan.size() * sizeof(PlanRow) > most_bytes) tables.plan.clear();
  if (tables.runs.front().job.size() > most_bytes) tables.runs.front().job.clear();
  for (GameRow& game : tables.games) {
    if (game.book.size() * tables.games.size() > most_bytes) game.book.clear();
    if (game.rules.size() * tables.games.size() > most_bytes) game.rules.clear();
  }
}

}  // namespace

Committer::Committer(const Store& store, Tables tables, const Learned& imported)
    : store_(store), tables_(std::move(tables)) {
  store_.commit(tables_, {}, imported);
  start();
}

Committer::Committer(const Store& store, Tables tables)
    : store_(store), tables_(std::move(tables)) {
  tables_.plan.clear();
  start();
}

void Committer::start() {
  leave_out_bulk(tables_);
  thread_ = std::thread([this] {
    try {
      work();
    } catch (...) {
      failure_ = std::current_exception();
      failed_ = true;
    }
  });
}

Committer::~Committer() {
  finishing_ = true;
  hurry();
  if (thread_.joinable()) thread_.join();
}

void Committer::add(std::vector<MatchBlock> blocks) {
  const std::scoped_lock lock(mutex_);
  for (MatchBlock& block : blocks) {
    waiting_bytes_ += sizeof block + block.rows.bytes();
    waiting_.push_back(std::move(block));
  }
  if (hurried_ || waiting_bytes_ >= most_waiting_bytes / 2) wake_.notify_one();
}

void Committer::add(Learned learned) {
  const std::scoped_lock lock(mutex_);
  waiting_bytes_ += learned.bytes();
  learned_.add(std::move(learned));
  wake_.notify_one();
}

void Committer::hurry() {
  const std::scoped_lock lock(mutex_);
  hurried_ = true;
  wake_.notify_one();
}

void Committer::finish() {
  finishing_ = true;
  hurry();
  thread_.join();
  if (failure_) std::rethrow_exception(failure_);
}

void Committer::work() {
  const auto between_steps = [this] {
    if (hurried_) throw Stopped();
    commit_if_due();
  };
  while (!finishing_ || waiting_bytes_ > 0) {
    {
      std::unique_lock lock(mutex_);
      wake_.wait_for(lock, std::chrono::milliseconds(100), [&] { return finishing_ || is_due(); });
    }
    if (!is_due()) continue;
    commit_if_due();
    try {
      while (!hurried_ && store_.compact(between_steps)) continue;
    } catch (const Stopped&) {
      continue;
    }
  }
}

bool Committer::is_due() const {
  return waiting_bytes_ > 0 && (hurried_ || waiting_bytes_ >= most_waiting_bytes / 2 ||
                                since_commit_.seconds() >= seconds_between_commits);
}

void Committer::commit_if_due() {
  if (!is_due()) return;
  std::vector<MatchBlock> blocks;
  Learned learned;
  {
    const std::scoped_lock lock(mutex_);
    blocks.swap(waiting_);
    learned = std::exchange(learned_, {});
    waiting_bytes_ = 0;
  }
  since_commit_.restart();
  tables_.runs.front().end = unix_time();
  // After the models, which a training that has passed them could not give again.
  std::vector<SavedTraining> trainings = std::exchange(learned.trainings, {});
  if (!blocks.empty() || !learned.empty()) store_.commit(tables_, std::move(blocks), learned);
  for (SavedTraining& training : trainings) commit(std::move(training));
}

/// A state is large and soon outdated, so it has a segment to itself, which the next replaces.
void Committer::commit(SavedTraining training) {
  fs::path& last = states_[{training.row.game, training.row.goal}];
  Learned alone;
  alone.trainings.push_back(std::move(training));
  const fs::path outdated = std::exchange(last, store_.commit(tables_, {}, alone));
  if (!outdated.empty()) store_.remove_segment(outdated);
}

}  // namespace plyscale
