#include "runner/remote/subprocess.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "runner/system/clocks.hpp"

namespace plyscale {
namespace {

constexpr std::size_t longest_answer = 64 << 10;
constexpr std::string_view ready_line = R"({"ready": true})";
constexpr std::size_t longest_line = 16 << 20;
constexpr std::size_t most_error_bytes = 2000;
constexpr std::size_t most_error_lines = 20;
constexpr double seconds_to_exit = 0.5;

enum class Channel { to_child, from_child, both_ways };

/// Opens a channel, of which `own` gets the end that never blocks. Returns the other.
Descriptor open_channel(Channel kind, Descriptor& own) {
  std::array<int, 2> ends{};
  const int status = kind == Channel::both_ways
                         ? ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                         : ::pipe2(ends.data(), O_CLOEXEC);
  if (status != 0) fail_on("open", "a pipe");
  if (kind == Channel::to_child) std::swap(ends[0], ends[1]);
  own = Descriptor(ends[0]);
  ::fcntl(own.number(), F_SETFL, O_NONBLOCK);
  // Clear of the numbers that the child's descriptors are moved to.
  Descriptor other(::fcntl(Descriptor(ends[1]).number(), F_DUPFD_CLOEXEC, 4));
  if (!other) fail_on("open", "a pipe");
  return other;
}

/// Appends what is waiting in `pipe`, and closes it at its end. False if there was nothing.
bool read_some(Descriptor& pipe, std::string& text) {
  if (!pipe) return false;
  std::array<char, 16 << 10> buffer;
  const ssize_t count = ::read(pipe.number(), buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), count);
  if (count == 0) pipe = {};
  return count > 0;
}

std::string last_lines(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  const auto lines = split(text, '\n');
  const std::string_view first = lines[lines.size() - std::min(lines.size(), most_error_lines)];
  return std::string(text.substr(first.data() - text.data()));
}

template <class... Args>
[[noreturn]] void forfeit_by(End kind, fmt::format_string<Args...> format, Args&&... args) {
  throw Fault(kind, Fault::Penalty::forfeit, fmt::format(format, std::forward<Args>(args)...));
}

[[noreturn]] void refuse_early_line(std::string_view line) {
  forfeit_by(End::illegal, "it wrote {} before it had read the request", in_quotes(line));
}

}  // namespace

Subprocess::Subprocess(const Invocation& invocation, int threads, std::string farewell)
    : name_(invocation.words().front()), farewell_(std::move(farewell)) {
  std::array far_ends{
      open_channel(Channel::to_child, input_), open_channel(Channel::from_child, output_),
      open_channel(Channel::from_child, errors_), open_channel(Channel::both_ways, lifeline_)};
  supervisor_ = start_supervisor(invocation, threads, far_ends);
  far_end_of_input_ = std::move(far_ends.front());
}

Subprocess::~Subprocess() {
  if (!lifeline_) return;
  hang_up();
  if (since_hang_up_) wait_for_exit(*since_hang_up_);
  kill();
}

bool Subprocess::is_alive() {
  // A pipe holds no more than this, unless it is still being written.
  for (int reads = 0; reads < 8 && read_some(output_, heard_); ++reads) continue;
  return static_cast<bool>(output_);
}

bool Subprocess::is_ready() {
  read_output();
  if (!has_answered()) drop_preamble();
  if (!output_ || !trimmed(heard_).empty()) return false;
  heard_.clear();
  return true;
}

std::optional<double> Subprocess::converse(std::string_view request, double seconds,
                                           const std::stop_token& stop, const Listener& is_last) {
  for (WakingClock clock;;) {
    if (stop.stop_requested()) throw Stopped();
    write_some(request);
    const double left = seconds - clock.now();
    const bool has_news = heard_.size() > searched_bytes_;
    wait_for_pipes(!request.empty(), has_news ? 0 : std::clamp(left, 0.0, 0.05));
    if (pass_lines(is_last)) return clock.now();
    if (!output_) explain_closed_output();
    if (left <= 0) return std::nullopt;
  }
}

Subprocess::Reply Subprocess::ask(std::string_view request, double seconds,
                                  const std::stop_token& stop) {
  if (has_answered() && !is_ready() && output_) refuse_extra_line(heard_);
  const std::size_t request_bytes = request.size();
  double unread_seconds = 0;
  bool is_starting = !has_answered();
  // A job that is suspended and resumed does not make its programs late.
  for (WakingClock clock;;) {
    if (stop.stop_requested()) throw Stopped();
    write_some(request);
    const double left = seconds - clock.now();
    is_starting = is_starting && unread_input() > 0;
    if (is_starting) unread_seconds = seconds - left;
    wait_for_pipes(!request.empty(), std::clamp(left, 0.0, is_starting ? 0.001 : 0.05));
    if (!has_answered()) {
      pass_preamble(request_bytes - request.size(), [&] {
        throw_if_stopped(stop);
        return (unread_seconds = clock.now()) < seconds;
      });
    }
    if (auto line = take_line()) {
      if (request.empty() && unread_input() < request_bytes)
        return accept(std::move(*line), clock.now(), unread_seconds);
      if (has_answered()) refuse_extra_line(*line);
      refuse_early_line(*line);
    }
    if (!output_) explain_closed_output();
    // Only a look that began after the deadline shows that the program is late, and not this
    // thread.
    if (left > 0) continue;
    forfeit_by(End::timeout, "it gave no answer within {:.0f} ms{}", 1000 * seconds,
               has_answered()       ? ""
               : unread_input() > 0 ? ", start-up included, and did not read its standard input"
                                    : ", start-up included; does it end the line, and flush?");
  }
}

bool Subprocess::drop_preamble() {
  const std::size_t at = heard_.find(ready_line);
  if (at != std::string::npos) heard_.erase(0, at + ready_line.size());
  return at != std::string::npos;
}

/// The ready line comes before the first read. So each look for the read is followed by one for
/// that line, which then cannot be missed.
void Subprocess::pass_preamble(std::size_t sent_bytes, const std::function<bool()>& has_time) {
  if (heard_.find('\n', heard_.find_first_not_of(white_space)) == std::string::npos) return;
  const bool is_early = unread_input() >= sent_bytes;
  for (bool is_unread = is_early;; is_unread = unread_input() >= sent_bytes) {
    const bool can_go_on = is_alive() && is_unread && heard_.size() <= longest_answer;
    if (drop_preamble() || !is_early) return;
    if (!can_go_on || !has_time()) refuse_early_line(trimmed(split(trimmed(heard_), '\n').front()));
    wait_for_pipes(false, 0.001);
  }
}

Subprocess::Reply Subprocess::accept(std::string line, double seconds, double unread_seconds) {
  const double cpu_seconds = take_cpu_seconds(has_answered() ? seconds : HUGE_VAL);
  last_answer_ = line;
  return {std::move(line), unread_seconds, cpu_seconds};
}

double Subprocess::take_cpu_seconds(double seconds) {
  // A scan takes longer than a quick answer, and a new process longer still.
  constexpr double seconds_worth_a_scan = 0.01;
  if (seconds > seconds_worth_a_scan) processes_.scan(supervisor_);
  return processes_.take_cpu_seconds();
}

void Subprocess::forget_cpu_seconds() { take_cpu_seconds(HUGE_VAL); }

/// A late line that comes after the next request looks just like its answer. But the program is
/// then a request behind for the rest of the match, so one more line is still to come at the end.
void Subprocess::check_answer_was_all(double seconds, const std::stop_token& stop) {
  constexpr double seconds_to_spin = 200e-6;
  WakingClock clock;
  while (is_seen_to_read_ && output_ && trimmed(heard_).empty() && !processes_.waits_for_input()) {
    if (stop.stop_requested()) throw Stopped();
    heard_.clear();
    is_seen_to_read_ = clock.now() < seconds;
    ::sched_yield();
    wait_for_pipes(false, clock.now() < seconds_to_spin ? 0 : 0.001);
  }
  if (!is_ready() && !trimmed(heard_).empty()) refuse_extra_line(heard_);
}

void Subprocess::refuse_extra_line(std::string_view more) const {
  forfeit_by(
      End::illegal,
      "it wrote {} and then {}; an answer is one line, and all else belongs on standard error",
      in_quotes(last_answer_), in_quotes(split(trimmed(more), '\n').front()));
}

void Subprocess::hang_up() {
  std::string_view farewell = farewell_;
  if (input_) write_some(farewell);
  input_ = {};
  if (!since_hang_up_) since_hang_up_.emplace();
}

std::string Subprocess::take_errors() {
  // A pipe holds no more than this, unless it is still being written.
  for (int reads = 0; reads < 64 && read_errors(); ++reads) continue;
  return last_lines(std::exchange(last_errors_, {}));
}

std::string Subprocess::kill() {
  if (lifeline_) {
    lifeline_ = {};
    while (::waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  return take_errors();
}

void Subprocess::write_some(std::string_view& text) {
  if (text.empty()) return;
  text.remove_prefix(std::max<ssize_t>(::write(input_.number(), text.data(), text.size()), 0));
}

void Subprocess::wait_for_pipes(bool has_more_to_write, double seconds) {
  std::array events{pollfd{output_.number(), POLLIN, 0}, pollfd{errors_.number(), POLLIN, 0},
                    pollfd{has_more_to_write ? input_.number() : -1, POLLOUT, 0}};
  ::poll(events.data(), events.size(), output_ ? static_cast<int>(std::ceil(1000 * seconds)) : 0);
  if (events[0].revents != 0) read_output();
  if (events[1].revents != 0) read_errors();
}

void Subprocess::read_output() { read_some(output_, heard_); }

bool Subprocess::read_errors() {
  const bool has_read = read_some(errors_, last_errors_);
  last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), most_error_bytes));
  return has_read;
}

std::size_t Subprocess::unread_input() const {
  int bytes = 0;
  ::ioctl(far_end_of_input_.number(), FIONREAD, &bytes);
  return bytes;
}

/// Blank lines count for nothing.
std::optional<std::string> Subprocess::take_line() {
  const std::size_t end = heard_.find('\n', heard_.find_first_not_of(" \t\r\n"));
  if (std::min(end, heard_.size()) > longest_answer) {
    forfeit_by(End::illegal, "its answer is longer than {} bytes, which is the limit",
               longest_answer);
  }
  if (end == std::string::npos) return std::nullopt;
  const std::string_view line = trimmed(std::string_view(heard_).substr(0, end));
  if (const auto more = trimmed(std::string_view(heard_).substr(end)); !more.empty()) {
    last_answer_ = line;
    refuse_extra_line(more);
  }
  std::string answer(line);
  heard_.clear();
  return answer;
}

/// Keeps what follows the last line of the answer.
bool Subprocess::pass_lines(const Listener& is_last) {
  std::size_t start = 0;
  bool has_ended = false;
  while (!has_ended) {
    const std::size_t end = heard_.find('\n', std::max(start, searched_bytes_));
    if (end == std::string::npos) break;
    const std::string_view line = trimmed(std::string_view(heard_).substr(start, end - start));
    if (!line.empty()) last_answer_ = line;
    has_ended = is_last(line);
    start = end + 1;
  }
  heard_.erase(0, start);
  searched_bytes_ = has_ended ? 0 : heard_.size();
  if (searched_bytes_ > longest_line)
    forfeit_by(End::illegal, "it wrote a line of over {} MiB, which is the limit",
               longest_line >> 20);
  return has_ended;
}

std::optional<ExitStatus> Subprocess::wait_for_exit(const Stopwatch& since) {
  do {
    std::array events{pollfd{lifeline_.number(), POLLIN, 0}, pollfd{errors_.number(), POLLIN, 0}};
    ::poll(events.data(), events.size(), 1);
    read_errors();
    if (events[0].revents == 0) continue;
    ExitStatus exit_status;
    if (::read(lifeline_.number(), &exit_status, sizeof exit_status) != sizeof exit_status) break;
    return exit_status;
  } while (since.seconds() < seconds_to_exit);
  return std::nullopt;
}

void Subprocess::explain_closed_output() {
  const std::optional<ExitStatus> exit_status = wait_for_exit(Stopwatch());
  if (!exit_status) forfeit_by(End::crash, "it closed its standard output");
  const auto [start_error, status] = *exit_status;
  if (start_error != 0) {
    throw BadInput("cannot start {}: {}", in_quotes(name_), std::strerror(start_error));
  }
  if (WIFEXITED(status)) forfeit_by(End::crash, "it exited with code {}", WEXITSTATUS(status));
  forfeit_by(End::crash, "it was killed by signal {} ({})", WTERMSIG(status),
             ::strsignal(WTERMSIG(status)));
}

}  // namespace plyscale
