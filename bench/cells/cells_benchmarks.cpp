#include "cells_benchmarks.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <random>

#include "support/measure.h"

namespace beeway::bench {

std::string ground_name(Ground ground) {
  constexpr std::array names{"open", "a quarter blocked", "costs 1 to 5", "real costs 1 to 5"};
  return names[static_cast<std::size_t>(ground)];
}

Grid random_grid(int side, Ground ground, const GridOptions& options) {
  std::mt19937 random{1};
  std::vector<double> costs(static_cast<std::size_t>(side) * side, 1);
  for (double& cost : costs) {
    if (ground == Ground::quarter_blocked && random() % 4 == 0) cost = infinity;
    if (ground == Ground::whole_costs) cost += static_cast<double>(random() % 5);
    if (ground == Ground::real_costs) cost += static_cast<double>(random()) * 0x1p-30;
  }
  return Grid::from_costs(side, side, costs, options);
}

std::vector<GridTrip> random_trips(const Grid& map, std::size_t count, int fewest, int most) {
  std::mt19937 random{2};
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  Router router{map};
  std::vector<GridTrip> trips;
  while (trips.size() < count) {
    const Cell from{below(map.width()), below(map.height())};
    const Cell to{from.x + below(2 * most + 1) - most, from.y + below(2 * most + 1) - most};
    if (map.steps_between(from, to) < fewest || map.steps_between(from, to) > most) continue;
    const double cost = router.cost(from, to, {.algorithm = Algorithm::astar});
    if (cost < infinity) trips.push_back({from, to, cost});
  }
  return trips;
}

void require_cost(double found, double expected, double tolerance) {
  if (std::abs(found - expected) <= tolerance) return;
  fmt::print(stderr, "A cost is {} and should be {}.\n", found, expected);
  std::exit(1);
}

double route_seconds(Router<Grid>& router, const std::vector<GridTrip>& trips, double tolerance) {
  const auto pass = [&] {
    for (const auto& [from, to, cost] : trips)
      require_cost(router.route(from, to).cost, cost, tolerance);
  };
  return best_seconds(pass, 0.05) / static_cast<double>(trips.size());
}

std::string duration_text(double seconds) {
  if (seconds >= 1e-3) return fmt::format("{:.1f} ms", seconds * 1e3);
  if (seconds >= 1e-4) return fmt::format("{:.0f} µs", seconds * 1e6);
  return fmt::format("{:.{}f} µs", seconds * 1e6, seconds < 1e-6 ? 2 : 1);
}

}  // namespace beeway::bench
