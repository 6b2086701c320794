#include "runner/store/results.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "engine/base/error.hpp"
#include "runner/store/cross_checks.hpp"
#include "runner/store/segments.hpp"
#include "runner/store/table_union.hpp"
#include "runner/system/host.hpp"
#include "slurm/quoting.hpp"

namespace plyscale {
namespace {

/// Hundreds of shards may never all hold still.
constexpr int most_rounds = 20;

/// Opens a file and its segments while runs may change them.
class PartFinder {
 public:
  PartFinder(const fs::path& file, const Pulse& pulse, std::vector<fs::path>& damaged)
      : file_(file), pulse_(pulse), damaged_(damaged) {}

  /// The intact parts that no earlier call has given, oldest first.
  std::vector<StableFile> find_more() {
    std::map<fs::path, StableFile> segments = open_new_segments();
    std::vector<StableFile> parts;
    if (fs::exists(file_)) {
      StableFile whole(file_);
      if (std::exchange(given_, whole.identity()) != whole.identity())
        parts.push_back(std::move(whole));
    }
    for (auto& [name, segment] : segments) parts.push_back(std::move(segment));
    return parts;
  }

  /// The next call gives what then has this name.
  void forget(const fs::path& part) {
    seen_.erase(part);
    if (part == file_) given_.reset();
  }

 private:
  /// A writer removes a segment only after publishing its matches in another, or in the file. So
  /// once two listings agree, and the file is opened after that, no match that was committed at the
  /// start is missed. If they never do, a few are missed that the next look will show.
  std::map<fs::path, StableFile> open_new_segments() {
    std::map<fs::path, StableFile> segments;
    for (int round = 1;; ++round) {
      const std::vector<fs::path> listed = segments_of(file_);
      bool is_all_open = true;
      for (const fs::path& name : listed) {
        if (!seen_.contains(name)) is_all_open &= unless_vanished([&] { open(name, segments); });
      }
      if ((is_all_open && segments_of(file_) == listed) || round == most_rounds) return segments;
    }
  }

  void open(const fs::path& name, std::map<fs::path, StableFile>& segments) {
    if (StableFile segment(name); is_intact(segment, pulse_)) {
      segments.emplace(name, std::move(segment));
    } else {
      damaged_.push_back(name);
    }
    seen_.insert(name);
  }

  const fs::path& file_;
  const Pulse& pulse_;
  std::vector<fs::path>& damaged_;
  std::set<fs::path> seen_;
  std::optional<StableFile::Identity> given_;
};

/// A program is free to change until it has a stored match. `played` has the specs of those that
/// earlier files hold matches of, and gains those of this file.
void forget_files_of_idle_agents(std::vector<AgentRow>& agents,
                                 const std::vector<StretchRow>& stretches,
                                 std::set<std::string>& played) {
  std::set<std::int32_t> seated;
  for (const StretchRow& stretch : stretches)
    seated.insert(stretch.agent.begin(), stretch.agent.end());
  for (int row = 0; row < std::ssize(agents); ++row) {
    AgentRow& agent = agents[row];
    if (seated.contains(row)) played.insert(agent.spec);
    if (!played.contains(agent.spec)) agent.files.clear();
  }
}

}  // namespace

void Results::add_with_segments(const fs::path& file, const Pulse& pulse, FileOrder order) {
  allow_many_open_files();
  // The parts of one file are not held against each other, so that it always opens.
  const std::vector<AgentRow> known = tables().agents;
  PartFinder finder(file, pulse, damaged_);
  for (int round = 1; round <= most_rounds; ++round) {
    std::vector<StableFile> parts = finder.find_more();
    if (order == FileOrder::newest_first) std::ranges::reverse(parts);
    bool is_whole = true;
    for (StableFile& part : parts) {
      pulse();
      const fs::path name = part.path();
      if (unless_vanished([&] { add(FileReader(std::move(part)), known); })) continue;
      finder.forget(name);
      is_whole = false;
    }
    if (is_whole) return;
  }
  throw Vanished(file);
}

Renumbering Results::add(const Tables& tables) {
  check_same_programs(union_.tables().agents, tables.agents);
  check_still_watched(union_.tables().agents, tables.agents);
  return union_.add(tables);
}

void Results::add(FileReader file, std::span<const AgentRow> known) {
  auto [tables, stretches, models, trainings] = file.read_contents();
  forget_files_of_idle_agents(tables.agents, stretches, played_);
  const Renumbering to = at_place(file.path().string(), [&, &more = tables] {
    check_same_programs(known, more.agents);
    return union_.add(more);
  });
  std::uint64_t row = 0;
  for (StretchRow& stretch : stretches) {
    stretch.agent.resize(tables.games[stretch.game].seats);
    add(to({stretch.game, std::move(stretch.agent)}),
        {{stretch.index, stretch.index + stretch.count},
         row,
         static_cast<std::int32_t>(files_.size()),
         to.runs[stretch.run]},
        stretch.seconds);
    row += stretch.count;
  }
  const auto number = static_cast<int>(files_.size());
  for (std::string& hash : models) learned_.models.try_emplace(std::move(hash), number);
  for (TrainingRow& training : trainings)
    learned_.trainings.push_back({std::move(training), number});
  files_.push_back(std::move(file));
}

std::vector<std::string> Results::model_hashes() const {
  std::vector<std::string> hashes;
  hashes.reserve(learned_.models.size());
  for (const auto& [hash, file] : learned_.models) hashes.push_back(hash);
  return hashes;
}

std::shared_ptr<const learning::Model> Results::read_model(const std::string& hash) const {
  return std::make_shared<const learning::Model>(files_[learned_.models.at(hash)].read_model(hash));
}

void Results::add(const SeatingKey& key, Extent extent, double seconds) {
  Entry& entry = *seatings_.try_emplace(key).first;
  StoredSeating& stored = entry.second;
  extent.key = &entry.first;
  std::uint64_t next = extent.indexes.begin;
  const auto repeat_up_to = [&](std::uint64_t end) {
    if (next < end) stored.repeats.push_back(extent.cut({next, end}));
  };
  for (const IndexRange fresh : stored.indexes.gaps(extent.indexes)) {
    repeat_up_to(fresh.begin);
    next = fresh.end;
    stored.extents.emplace(fresh.begin, extent.cut(fresh));
    stored.matches += fresh.size();
    stored.seconds[extent.run] +=
        seconds * static_cast<double>(fresh.size()) / static_cast<double>(extent.indexes.size());
    matches_ += fresh.size();
  }
  repeat_up_to(extent.indexes.end);
  stored.indexes.insert(extent.indexes);
}

const StoredSeating& Results::seating(const SeatingKey& key) const {
  static const StoredSeating nothing;
  const auto found = seatings_.find(key);
  return found == seatings_.end() ? nothing : found->second;
}

std::vector<const Results::Entry*> Results::entries(std::optional<TaskKind> kind) const {
  std::vector<const Entry*> sorted;
  sorted.reserve(seatings_.size());
  for (const Entry& entry : seatings_) {
    if (!kind || tables().games[entry.first.game].kind() == *kind) sorted.push_back(&entry);
  }
  std::ranges::sort(sorted, [&](const Entry* a, const Entry* b) {
    return tables().sorts_before(a->first, b->first);
  });
  return sorted;
}

Results open_results(const fs::path& file, const Notices& notices) {
  check_holds_results(file);
  Results results;
  results.add_with_segments(file);
  warn_of_damage(results, notices);
  warn_of_doubts(results, notices);
  return results;
}

void check_holds_results(const fs::path& file) {
  if (holds_results(file)) return;
  const fs::path likely = fs::path(file) += ".h5";
  throw BadInput("there are no results at {}; {}", file.string(),
                 holds_results(likely) ? fmt::format("did you mean {}?", likely.string())
                                       : "`plyscale run` makes them");
}

void warn_of_damage(const Results& results, const Notices& notices) {
  for (const fs::path& segment : results.damaged()) {
    notices.warn(fmt::format(
        "{} is damaged, and its matches are left out; run the job again to replace them",
        segment.string()));
  }
}

void warn_of_doubts(const Results& results, const Notices& notices, bool rewritten) {
  for (const FileReader& file : results.files()) {
    if (!file.was_edited()) continue;
    const std::string name = file.path();
    notices.warn(fmt::format(
        "{} has lost its checksums, as happens when another program writes to it, and is taken as "
        "it is{}",
        name,
        rewritten
            ? ""
            : fmt::format("; to add new ones: plyscale merge {0} -o {0}", slurm::for_shell(name))));
  }
  for (const std::string& conflict : results.model_conflicts())
    notices.warn(conflict + "; the first counts, although some matches may be the other's");
  if (!std::ranges::all_of(results.files(), &FileReader::has_checksums))
    notices.warn(doubts_about_specs(results.tables()));
}

}  // namespace plyscale
