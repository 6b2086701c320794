#include "runner/system/signals.hpp"

#include <array>
#include <charconv>
#include <csignal>
#include <string_view>
#include <utility>

#include <unistd.h>

namespace plyscale {
namespace {

constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

std::atomic<bool> signalled = false;
std::atomic<int> own_rank = 0;
std::array<struct sigaction, NSIG> earlier_actions;
thread_local const CrashNote* crash_note = nullptr;

void say(std::string_view text) {
  [[maybe_unused]] const auto written = ::write(STDERR_FILENO, text.data(), text.size());
}

void say(std::uint64_t number) {
  std::array<char, 20> digits{};
  say({digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
}

void on_crash(int signal) {
  say("plyscale: rank ");
  say(own_rank.load());
  say(" crashed with signal ");
  say(signal);
  if (crash_note != nullptr) crash_note->print();
  say("\n");
  // MPI's handler, a sanitizer's or the default goes on from here.
  ::sigaction(signal, &earlier_actions[signal], nullptr);
  ::raise(signal);
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(signal, &action, &earlier_actions[signal]);
}

}  // namespace

void catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) handle(signal, [](int) { signalled = true; });
  // A lost terminal stops the run too, unless nohup has said otherwise.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) handle(SIGHUP, [](int) { signalled = true; });
  // A file-size limit then fails the write, as a full disk does.
  handle(SIGXFSZ, SIG_IGN);
}

bool stop_signalled() { return signalled; }

void explain_crashes(int rank) {
  own_rank = rank;
  for (const int signal : crash_signals) handle(signal, on_crash);
}

CrashNote::CrashNote(std::string seating, const std::atomic<std::uint64_t>& index)
    : seating_(std::move(seating)), index_(index) {
  crash_note = this;
}

CrashNote::~CrashNote() { crash_note = nullptr; }

void CrashNote::print() const {
  say(" while playing ");
  say(seating_);
  say(", index ");
  say(index_.load());
}

}  // namespace plyscale
