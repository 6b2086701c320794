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
  static Sheet matches(int seats) { return {false, {seats}}; }
  static Sheet answers() { return {true, hdf5::list}; }

  hdf5::Width by_seat() const { return by_seat_; }

  std::string column(std::string_view name) const {
    if (!has_answers_) return "matches/" + std::string(name);
    if (name == "score") name = "got";
    if (name == "points") name = "best";
    if (name == "moves_made") name = "phase";
    return "accuracy/" + std::string(name);
  }

  std::string moves(std::string_view name) const {
    return (has_answers_ ? "accuracy/moves/" : "moves/") + std::string(name);
  }

 private:
  Sheet(bool has_answers, hdf5::Width by_seat) : has_answers_(has_answers), by_seat_(by_seat) {}

  bool has_answers_;
  hdf5::Width by_seat_;
};

}  // namespace plyscale
