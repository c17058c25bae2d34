// Jump points on the Moving AI maps.
#include <fmt/core.h>

#include <algorithm>

#include "beeway/grid_files.h"
#include "cells_benchmarks.h"
#include "support/measure.h"

namespace beeway::bench {
namespace {

double preparing_seconds(const Grid& map) {
  std::vector<std::uint8_t> walkable;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) walkable.push_back(map.walkable({x, y}) ? 1 : 0);
  }
  return best_seconds([&] { keep(Grid::from_walkable(map.width(), map.height(), walkable)); }, 0);
}

}  // namespace

void measure_mazes() {
  heading("Square grids: the Moving AI maps, against Boost's A*");
  constexpr double published_rounding = 0.006;
  std::vector<double> ratios;
  double slowest_preparing = 0;
  for (const std::filesystem::path& file : moving_ai_maps()) {
    const Grid map = load_grid(file);
    const std::vector<GridTrip> trips = read_grid_trips(file.string() + ".scen", 150);
    Router router{map};
    const double ours = route_seconds(router, trips, published_rounding);
    BoostGridPeer peer{map};
    const double theirs = seconds([&] {
      for (const auto& [from, to, cost] : trips)
        require_cost(peer.astar(from, to), cost, published_rounding);
    });
    ratios.push_back(theirs / static_cast<double>(trips.size()) / ours);
    report(file.stem().string(), fmt::format("{:.0f}× ({})", ratios.back(), duration_text(ours)));
    slowest_preparing =
        std::max(slowest_preparing, preparing_seconds(map) * 1e6 / map.width() / map.height());
  }
  report("A route, geometric mean", fmt::format("{:.0f}×", geometric_mean(ratios)), "100×");
  report("Preparing a million cells, slowest map", duration_text(slowest_preparing), "50 ms");
}

}  // namespace beeway::bench
