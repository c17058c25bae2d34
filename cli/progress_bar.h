#pragma once

#include "base/stopwatch.h"
#include "beeway/progress.h"

namespace beeway {

/// A bar on standard error, where that is a terminal and the work has lasted half a second.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  [[nodiscard]] Progress callback();
  /// Call it before printing, since standard output may be the same terminal.
  void erase();

 private:
  void show(std::string_view task, double fraction);

  Stopwatch stopwatch_;
  double next_showing_ = 0.5;
  bool shown_ = false;
};

}  // namespace beeway
