// What requests may ask of a machine that others share. docs/page.md lists these.
#pragma once

#include <cstddef>
#include <cstdint>

namespace plyscale::web::limits {

inline constexpr int searches_at_once = 2;
inline constexpr int search_threads = 2;
inline constexpr double search_bytes = 1 << 30;  ///< For the agents of all unfinished series.

inline constexpr int open_series = 8;
inline constexpr int series_matches = 100;
inline constexpr int kept_matches = 300;
inline constexpr int match_plies = 5000;

inline constexpr std::size_t page_rows = 25;
inline constexpr std::uint64_t scanned_rows = 200'000;  ///< To fill one page.

inline constexpr int connections = 16;
inline constexpr std::size_t body_bytes = 16 << 10;
inline constexpr std::size_t request_bytes = 64 << 10;  ///< With its headers.
inline constexpr double request_seconds = 5;            ///< For all of it to arrive.

}  // namespace plyscale::web::limits
