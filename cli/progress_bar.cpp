#include "progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace beeway {

Progress ProgressBar::callback() {
  if (isatty(STDERR_FILENO) == 0) return [](std::string_view, double) {};
  return [this](std::string_view task, double fraction) { show(task, fraction); };
}

void ProgressBar::show(std::string_view task, double fraction) {
  constexpr int width = 30;
  const double now = stopwatch_.seconds();
  if (now < next_showing_) return;
  next_showing_ = now + 0.1;
  shown_ = true;
  const int percent = static_cast<int>(std::clamp(fraction, 0.0, 1.0) * 100);
  fmt::print(stderr, "\r{} [{:<{}}] {:3}% {:.0f} s\x1b[K", task,
             std::string(percent * width / 100, '#'), width, percent, now);
}

void ProgressBar::erase() {
  if (!std::exchange(shown_, false)) return;
  std::fputs("\r\x1b[K", stderr);
  next_showing_ = 0;
}

}  // namespace beeway
