// Rule sheets for tests and benchmarks: ours, and the reference's where it lies beside the
// checkout.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string_view>
#include <vector>

#include "engine/gdl/sheet.hpp"

namespace plyscale::gdl {

inline const std::filesystem::path checkout = PLYSCALE_SOURCE;
inline const std::filesystem::path own_sheets = checkout / "jobs/gdl";
inline const std::filesystem::path reference_sheets = checkout / "../shared/reference/gdl/games";

inline Sheet sheet_from(std::string_view text, std::string_view source = "sheet") {
  Warnings ignored;
  return read_sheet(text, source, ignored);
}

inline Sheet sheet_at(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return sheet_from(text.str(), path.filename().string());
}

inline std::vector<std::filesystem::path> sheets_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".kif") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace plyscale::gdl
