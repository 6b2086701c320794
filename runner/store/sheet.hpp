#pragma once

#include <string>
#include <string_view>

#include "runner/store/hdf5.hpp"

namespace plyscale {

/// Where Rows lie in a file. Matches come first, in /matches and /moves. Answers to accuracy
/// positions follow in /accuracy, with one seat, and three columns under the names of what they
/// hold.
class Sheet {
 public:
  static Sheet matches(int seats) { return Sheet(hdf5::Width{seats}); }
  static Sheet answers() { return Sheet(hdf5::list); }

  hdf5::Width by_seat() const { return by_seat_; }

  std::string column(std::string_view name) const {
    if (!has_answers()) return "matches/" + std::string(name);
    if (name == "score") name = "got";
    if (name == "points") name = "best";
    if (name == "moves_made") name = "phase";
    return "accuracy/" + std::string(name);
  }

  std::string moves(std::string_view name) const {
    return (has_answers() ? "accuracy/moves/" : "moves/") + std::string(name);
  }

 private:
  explicit Sheet(hdf5::Width by_seat) : by_seat_(by_seat) {}
  bool has_answers() const { return by_seat_.rank() == 1; }

  hdf5::Width by_seat_;
};

}  // namespace plyscale
