#include "runner/store/index_set.hpp"

#include <algorithm>

namespace plyscale {

void IndexSet::insert(IndexRange range) {
  if (range.size() == 0) return;
  auto next = begin_by_end_.lower_bound(range.begin);
  for (; next != begin_by_end_.end() && next->second <= range.end;
       next = begin_by_end_.erase(next)) {
    range = {std::min(range.begin, next->second), std::max(range.end, next->first)};
  }
  begin_by_end_.emplace_hint(next, range.end, range.begin);
}

std::vector<IndexRange> IndexSet::gaps(IndexRange range) const {
  std::vector<IndexRange> gaps;
  for (auto next = begin_by_end_.upper_bound(range.begin);
       next != begin_by_end_.end() && next->second < range.end; ++next) {
    if (range.begin < next->second) gaps.push_back({range.begin, next->second});
    range.begin = next->first;
  }
  if (range.begin < range.end) gaps.push_back(range);
  return gaps;
}

}  // namespace plyscale
