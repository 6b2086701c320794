#include "runner/cluster/progress.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "runner/system/console.hpp"

namespace plyscale {

bool Progress::is_due() const {
  if (style_ == Style::none) return false;
  const double interval = style_ == Style::bar ? 0.2 : std::clamp(shown_at_ / 4, 5.0, 600.0);
  return elapsed_.seconds() >= shown_at_ + interval;
}

void Progress::show(const State& state) {
  shown_at_ = elapsed_.seconds();
  // Until a batch has ended no time is known, and the count must do.
  const double fraction =
      state.fraction > 0 ? state.fraction
                         : static_cast<double>(state.played) / static_cast<double>(state.total);
  const std::string left =
      fraction > 0 ? show_duration(shown_at_ * (1 - fraction) / fraction) : "?";
  const std::string text = fmt::format(
      "{}%, {} of {}, {}/s, {} left", static_cast<int>(100 * fraction), show_count(state.played),
      show_matches(state.total), show_amount(static_cast<double>(state.played) / shown_at_), left);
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

void Progress::clear() {
  if (std::exchange(on_screen_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace plyscale
