#include "support/measure.h"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/stopwatch.h"
#include "base/zeroed_array.h"

namespace beeway::bench {

std::filesystem::path data_file(std::string_view name) {
  const char* folder = std::getenv("BEEWAY_DATA");
  return folder == nullptr ? "" : std::filesystem::path{folder} / name;
}

bool has_data() {
  const bool present = std::filesystem::is_directory(data_file(""));
  if (!present) fmt::print(stderr, "Skipping real maps: BEEWAY_DATA names no folder.\n");
  return present;
}

double seconds(const std::function<void()>& work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.seconds();
}

double best_seconds(const std::function<void()>& work, double at_least) {
  double best = seconds(work);
  double spent = best;
  do {
    const double pass = seconds(work);
    best = std::min(best, pass);
    spent += pass;
  } while (spent < at_least);
  return best;
}

std::size_t allocated_bytes() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd + zeroed_bytes_outside_the_heap();
}

double geometric_mean(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

void heading(std::string_view title) {
  fmt::print("\n## {}\n\n| what | measured | target |\n|---|---|---|\n", title);
}

void report(std::string_view what, std::string_view measured, std::string_view target) {
  fmt::print("| {} | {} | {} |\n", what, measured, target);
  std::fflush(stdout);
}

}  // namespace beeway::bench
