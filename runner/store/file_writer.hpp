#pragma once

#include <cstdint>
#include <functional>

#include "runner/store/file_reader.hpp"
#include "runner/store/rows.hpp"
#include "runner/system/files.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

/// Raw moves save half the time of writing, and about double the size.
enum class MovePacking : bool { compressed, raw };

/// Blocks must come in the order of `Tables::sorts_before`, and then of their indexes.
using BlockSink = std::function<void(const MatchBlock&)>;

/// The first matches of a new file, where they are also the first of an old one. Their chunks are
/// copied, so their blocks need no moves, and no column but `seconds`.
struct UnchangedFront {
  const FileReader* file = nullptr;
  std::uint64_t matches = 0;
};

class LearnedWriter;

/// Writes one HDF5 file of results with its checksums, streaming what `supply` gives to its two
/// sinks, with about `matches` in all. Throws Failure if the disk refuses.
void write_results(const fs::path& path, const Tables& tables, std::uint64_t matches,
                   MovePacking packing,
                   const std::function<void(const BlockSink&, LearnedWriter&)>& supply,
                   const Pulse& pulse, UnchangedFront front = {});

}  // namespace plyscale
