#include <fmt/core.h>

#include <random>

#include "beeway/spiral.h"
#include "support/measure.h"

int main() {
  using namespace beeway;
  bench::heading("The spiral");
  std::mt19937_64 random{1};
  for (const spiral::Number most : {spiral::Number{1'000'000}, spiral::max_number}) {
    std::vector<spiral::Number> cells(100'001);
    for (auto& cell : cells) cell = 1 + random() % most;
    const double seconds = bench::best_seconds([&] {
      for (std::size_t i = 1; i < cells.size(); ++i)
        bench::keep(spiral::distance(cells[i - 1], cells[i]));
    });
    bench::report(fmt::format("A distance, cells up to {:.0e}", static_cast<double>(most)),
                  fmt::format("{:.1f} ns", seconds * 1e4), "25 ns");
  }
}
