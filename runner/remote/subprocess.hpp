#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "engine/base/stopwatch.hpp"
#include "engine/core/player.hpp"
#include "runner/remote/process_tree.hpp"
#include "runner/remote/supervisor.hpp"

namespace plyscale {

/// A user's program at work, which reads and writes lines. Nothing that it does can block the
/// caller, fill its memory, or outlive this object.
class Subprocess {
 public:
  struct Reply {
    std::string line;
    double unread_seconds = 0;  ///< For how long a new program had not yet read the request.
    double cpu_seconds = 0;     ///< Of all its processes, since its last reply.
  };

  /// Takes a line without the white space around it, and tells whether that ends the answer.
  using Listener = std::function<bool(std::string_view line)>;

  /// `farewell` is the last that it is sent. Throws BadInput if the command cannot start.
  Subprocess(const Invocation& invocation, int threads, std::string farewell);
  ~Subprocess();

  bool has_answered() const { return !last_answer_.empty(); }
  const std::string& last_line() const { return last_answer_; }

  bool is_alive();

  /// Whether it is alive, and has written nothing that it was not asked for.
  bool is_ready();

  /// Sends whole lines, and returns how many seconds the answer took, or nothing if it was late.
  /// Then it must be killed, and so after a Fault or Stopped.
  std::optional<double> converse(std::string_view request, double seconds,
                                 const std::stop_token& stop, const Listener& is_last);

  /// The same where request and answer are one line each, and any other line is a fault. But a new
  /// program may write anything before it reads, if it ends that with `{"ready": true}`.
  Reply ask(std::string_view request, double seconds, const std::stop_token& stop);

  /// Waits until it reads again, and throws Fault if it wrote more than its last answer meanwhile.
  /// A program that is not seen to read within `seconds` is not waited for another time.
  void check_answer_was_all(double seconds, const std::stop_token& stop);

  /// The CPU time of all its processes since either of these was last called. `seconds` is how long
  /// it has just worked.
  double take_cpu_seconds(double seconds);
  void forget_cpu_seconds();

  /// Closes its input. From now on it has a moment to exit by itself.
  void hang_up();

  /// The last lines of what it has written to standard error since this was last asked.
  std::string take_errors();

  /// Ends it at once, and returns those lines.
  std::string kill();

 private:
  void write_some(std::string_view& text);
  void wait_for_pipes(bool has_more_to_write, double seconds);
  void read_output();
  bool read_errors();
  std::size_t unread_input() const;
  bool drop_preamble();
  void pass_preamble(std::size_t sent_bytes, const std::function<bool()>& has_time);
  Reply accept(std::string line, double seconds, double unread_seconds);
  [[noreturn]] void refuse_extra_line(std::string_view more) const;
  std::optional<std::string> take_line();
  bool pass_lines(const Listener& is_last);
  std::optional<ExitStatus> wait_for_exit(const Stopwatch& since);
  [[noreturn]] void explain_closed_output();

  std::string name_;
  std::string farewell_;
  pid_t supervisor_ = 0;
  Descriptor input_, output_, errors_, lifeline_;
  /// With a reader left, a write to a dead program raises no SIGPIPE.
  Descriptor far_end_of_input_;
  std::string heard_;
  std::size_t searched_bytes_ = 0;  ///< Of `heard_`, in which `pass_lines` has found no newline.
  std::string last_errors_;
  std::string last_answer_;  ///< The last line that was not blank.
  ProcessTree processes_;
  bool is_seen_to_read_ = true;
  std::optional<Stopwatch> since_hang_up_;
};

}  // namespace plyscale
