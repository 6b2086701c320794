#pragma once

#include <cstdint>
#include <functional>

#include "runner/store/rows.hpp"
#include "runner/system/files.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

/// Raw moves save half the time of writing, and about double the size.
enum class MovePacking : bool { compressed, raw };

/// Blocks must come in the order of `Tables::sorts_before`, and then of their indexes.
using BlockSink = std::function<void(const MatchBlock&)>;

class LearnedWriter;

/// Writes one HDF5 file of results with its checksums, streaming what `supply` gives to its two
/// sinks, with about `matches` in all. Throws Failure if the disk refuses.
void write_results(const fs::path& path, const Tables& tables, std::uint64_t matches,
                   MovePacking packing,
                   const std::function<void(const BlockSink&, LearnedWriter&)>& supply,
                   const Pulse& pulse);

}  // namespace plyscale
