// What the agents that are local programs share, whichever protocol they speak.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/catalog.hpp"
#include "runner/remote/subprocess_pool.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

/// The limit on a move of a program that has no time budget.
inline constexpr int usual_move_ms = 10'000;

/// An agent with `command`, then its `budgets`, and then the other keys that every program has.
Declaration program_declaration(std::string name, std::string summary,
                                const std::vector<Parameter>& budgets);

/// The arguments that `declaration` lacks.
std::vector<Spec::Argument> options_of(const Spec& agent, const Declaration& declaration);

/// An empty `folder` is the working one.
Invocation command_of(const Spec& agent, const fs::path& folder);

/// Where programs run, and who hears of them.
struct ProgramHost {
  fs::path folder;
  std::shared_ptr<SubprocessPool> pool;  ///< Without, a program lasts as long as its player.
  std::optional<Notices> notices;        ///< Without, standard error is told only after a fault.
};

/// The program of one player. It comes from the pool or is started, and goes back to the pool.
class SeatedProgram {
 public:
  /// Starts nothing. `farewell` is as for a Subprocess.
  SeatedProgram(const Spec& agent, const ProgramHost& host, std::string farewell = {});
  SeatedProgram(const SeatedProgram&) = delete;
  SeatedProgram& operator=(const SeatedProgram&) = delete;
  ~SeatedProgram() { leave_seat(); }

  explicit operator bool() const { return program_ != nullptr; }
  Subprocess* operator->() const { return program_.get(); }

  /// Comes before each match. A program that has played is replaced unless it `is_fit`, so what it
  /// did after its last answer is not held against it.
  void take_seat(int seat, bool (Subprocess::*is_fit)());
  void start_if_needed();

  /// Ends the program if `exchange` fails, and adds to a fault what its author needs to find it.
  /// There is no `ply` before a match.
  void supervise(std::optional<int> ply, const std::function<void()>& exchange);

  /// Passes on what it has written to standard error, if the host listens.
  void show_errors();

 private:
  /// Returns the end of its standard error.
  std::string discard();
  void leave_seat();

  std::string agent_;
  Invocation invocation_;
  int threads_;
  std::string farewell_;
  std::shared_ptr<SubprocessPool> pool_;
  std::optional<Notices> notices_;
  std::optional<int> seat_;
  std::unique_ptr<Subprocess> program_;
};

}  // namespace plyscale
