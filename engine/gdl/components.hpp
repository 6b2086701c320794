#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace plyscale::gdl {

/// Numbers the strongly connected components of a graph so that no edge leads to a higher one
/// (Tarjan 1972). It keeps its own stack, since a sheet's chain of rules may be very long.
inline std::vector<int> components_of(const std::vector<std::vector<int>>& edges) {
  constexpr int none = -1;
  std::vector<int> component(edges.size(), none);
  std::vector<int> place(edges.size(), none);  // In `open`.
  std::vector<int> low(edges.size());
  std::vector<int> open;
  std::vector<std::pair<int, std::size_t>> path;  // A node, and how many of its edges are done.
  int components = 0;
  const auto enter = [&](int node) {
    place[node] = low[node] = static_cast<int>(open.size());
    open.push_back(node);
    path.emplace_back(node, 0);
  };
  for (int root = 0; root < std::ssize(edges); ++root) {
    if (place[root] == none) enter(root);
    while (!path.empty()) {
      auto& [node, done] = path.back();
      if (done == edges[node].size()) {
        if (low[node] == place[node]) {
          for (; std::ssize(open) > place[node]; open.pop_back())
            component[open.back()] = components;
          ++components;
        }
        path.pop_back();
        continue;
      }
      const int target = edges[node][done];
      if (place[target] == none) {
        enter(target);
        continue;
      }
      if (component[target] == none) low[node] = std::min(low[node], low[target]);
      ++done;
    }
  }
  return component;
}

}  // namespace plyscale::gdl
