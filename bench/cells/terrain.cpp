// Fields and routes on random 1024² maps.
#include <fmt/core.h>

#include "cells_benchmarks.h"
#include "support/measure.h"

namespace beeway::bench {
namespace {

struct TerrainTimes {
  double field = 0;
  double long_route = 0;
};

std::string ratio_text(double theirs, double ours, const char* peer) {
  return fmt::format("{:.1f}× {} ({})", theirs / ours, peer, duration_text(ours));
}

double peer_seconds(BoostGridPeer& peer, double (BoostGridPeer::*search)(Cell, Cell),
                    const std::vector<GridTrip>& trips) {
  const auto pass = [&] {
    for (const auto& [from, to, cost] : trips) require_cost((peer.*search)(from, to), cost, 1e-9);
  };
  return seconds(pass) / static_cast<double>(trips.size());
}

TerrainTimes measure_one_terrain(const char* tiling, const GridOptions& options, Ground ground) {
  const Grid map = random_grid(1024, ground, options);
  const std::string name = fmt::format("{}, {}", tiling, ground_name(ground));
  const bool weighted = ground == Ground::whole_costs || ground == Ground::real_costs;
  const std::vector<GridTrip> far = random_trips(map, weighted ? 6 : 20, 700, 1024);
  Router router{map};
  BoostGridPeer peer{map};

  const std::vector<Cell> start{far[0].from};
  double their_sum = 0;
  const double their_field = best_seconds([&] { their_sum = peer.field(start[0]); }, 0);
  double sum = 0;
  for (const Reached<Cell>& row : router.reach(start)) sum += row.cost;
  require_cost(sum, their_sum, 1e-9 * sum);
  const TerrainTimes ours{best_seconds([&] { keep(router.reach(start)); }, 0.05),
                          route_seconds(router, far)};
  const double flow = best_seconds([&] { keep(router.flow_field(start)); }, 0.05);
  report(name + ": distance field", ratio_text(their_field, ours.field, "Boost"), "5×");
  report(name + ": flow field", ratio_text(their_field, flow, "Boost"), "5×");
  report(name + ": long route",
         ratio_text(peer_seconds(peer, &BoostGridPeer::astar, far), ours.long_route, "Boost's A*"),
         "5×");
  report(name + ": route of 5 to 15 steps",
         duration_text(route_seconds(router, random_trips(map, 5000, 5, 15))));
  if (options.hex && ground == Ground::whole_costs) {
    const std::vector<GridTrip> any = random_trips(map, 16, 1, 2048);
    report(name + ": random route",
           ratio_text(peer_seconds(peer, &BoostGridPeer::dijkstra, any), route_seconds(router, any),
                      "Boost's Dijkstra"),
           "10×");
  }
  return ours;
}

void measure_tiling(const char* tiling, const GridOptions& options) {
  measure_one_terrain(tiling, options, Ground::open);
  measure_one_terrain(tiling, options, Ground::quarter_blocked);
  const TerrainTimes whole = measure_one_terrain(tiling, options, Ground::whole_costs);
  const TerrainTimes real = measure_one_terrain(tiling, options, Ground::real_costs);
  report(fmt::format("{}: time with real costs over whole ones", tiling),
         fmt::format("field {:.2f}, long route {:.2f}", real.field / whole.field,
                     real.long_route / whole.long_route),
         "1.5");
}

}  // namespace

void measure_terrain() {
  heading("Terrain: random maps of 1024² cells");
  measure_tiling("Hex", {.hex = OffsetLayout::odd_r});
  measure_tiling("Square", {});
}

}  // namespace beeway::bench
