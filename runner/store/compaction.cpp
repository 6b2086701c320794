#include "runner/store/compaction.hpp"

#include <map>

namespace plyscale {
namespace {

constexpr std::size_t segments_per_join = 8;
constexpr std::uintmax_t first_tier_bytes = 256 << 10;
constexpr std::uintmax_t large_bytes = 2 << 20;
constexpr std::size_t many_segments = 512;

/// Syncing the join of larger ones would hold up commits for too long.
constexpr std::uintmax_t huge_bytes = 128 << 20;

}  // namespace

std::vector<std::size_t> segments_to_join(std::span<const std::uintmax_t> bytes, int writers) {
  std::map<std::uintmax_t, std::vector<std::size_t>> tiers;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] >= (bytes.size() * writers > many_segments ? huge_bytes : large_bytes)) continue;
    std::uintmax_t ceiling = first_tier_bytes;
    while (bytes[i] >= ceiling) ceiling *= segments_per_join;
    tiers[ceiling].push_back(i);
  }
  for (const auto& [ceiling, tier] : tiers) {
    if (tier.size() >= segments_per_join) return {tier.begin(), tier.begin() + segments_per_join};
  }
  return {};
}

}  // namespace plyscale
