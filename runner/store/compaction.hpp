#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace plyscale {

/// Which of the segments with these sizes to join into one; none, if they are few enough.
///
/// Segments are joined eight at a time within tiers of size, each eight times the last, so a match
/// is rewritten a few times at most. Large ones are joined only once they have become many, for
/// one of `writers` in a folder, since the fold rewrites them anyway.
std::vector<std::size_t> segments_to_join(std::span<const std::uintmax_t> bytes, int writers = 1);

}  // namespace plyscale
