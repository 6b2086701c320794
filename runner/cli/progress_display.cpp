#include "runner/cli/progress_display.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include "runner/cli/console.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

struct ProgressLine {
  double fraction;
  std::string text;
};

std::string time_left(double seconds, double done, double left) {
  return done > 0 ? show_duration(seconds * left / done) : "?";
}

ProgressLine of_training(const Progress& progress) {
  const auto [games, total] = progress.training;
  const double fraction = static_cast<double>(games) / static_cast<double>(total);
  return {fraction,
          fmt::format("training {}%, {} of {} games, {}/s, {} left{}",
                      static_cast<int>(100 * fraction), grouped(games), grouped(total),
                      show_amount(static_cast<double>(games) / progress.seconds),
                      time_left(progress.seconds, fraction, 1 - fraction),
                      progress.total > 0
                          ? "; " + show_matches(progress.total - progress.played) + " to go"
                          : "")};
}

/// Rates count from `start`, which is the end of any training.
ProgressLine of_matches(const Progress& progress, const Progress& start) {
  const double seconds = progress.seconds - start.seconds;
  // Until a batch has ended no time is known, and the count must do.
  const double fraction = progress.fraction > 0 ? progress.fraction
                                                : static_cast<double>(progress.played) /
                                                      static_cast<double>(progress.total);
  return {fraction,
          fmt::format("{}%{}, {} of {}, {}/s, {} left", static_cast<int>(100 * fraction),
                      progress.fraction > 0 ? " of the time" : "", grouped(progress.played),
                      show_matches(progress.total),
                      show_amount(static_cast<double>(progress.played - start.played) / seconds),
                      time_left(seconds, fraction - start.fraction, 1 - fraction))};
}

}  // namespace

RunObserver ProgressDisplay::observer() {
  const auto tell = [this](Notices::Kind kind, std::string_view text) {
    clear();
    if (style_ != Style::none || kind != Notices::Kind::progress) console().receive(kind, text);
  };
  return {{tell}, [this](const Progress& progress) { show(progress); }};
}

void ProgressDisplay::show(const Progress& progress) {
  const bool is_training = progress.training.games < progress.training.total;
  if (is_training) trained_ = progress;
  const double pause = style_ == Style::bar ? 0 : std::clamp(shown_at_ / 4, 5.0, 600.0);
  if (style_ == Style::none || progress.seconds < shown_at_ + pause) return;
  shown_at_ = progress.seconds;
  const auto [fraction, text] =
      is_training ? of_training(progress) : of_matches(progress, trained_);
  if (style_ == Style::lines) {
    note(text);
    return;
  }
  constexpr int width = 16;
  const std::string filled(static_cast<std::size_t>(width * fraction), '#');
  // Wrapping is off while it is drawn, so that on a narrow terminal the bar stays one line.
  std::fputs(fmt::format("\r\x1b[?7l[{:.<{}}] {}\x1b[K\x1b[?7h", filled, width, text).c_str(),
             stderr);
  on_screen_ = true;
}

void ProgressDisplay::clear() {
  if (on_screen_.exchange(false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace plyscale
