// What should not depend on a map's size, and what should grow in proportion to it.
#include <fmt/core.h>

#include <array>
#include <random>

#include "cells_benchmarks.h"
#include "support/measure.h"

namespace beeway::bench {
namespace {

constexpr std::array measured_sides{64, 1024, 4096};

// Scattered over the whole map, so that a large one is not in the cache.
std::vector<Cell> scattered_cells(const Grid& map, std::size_t count) {
  std::mt19937 random{3};
  const auto inner = [&] { return 10 + static_cast<int>(random() % (map.width() - 20)); };
  std::vector<Cell> cells;
  while (cells.size() < count) {
    if (const Cell cell{inner(), inner()}; map.walkable(cell)) cells.push_back(cell);
  }
  return cells;
}

template <class Work>
double seconds_a_cell(const std::vector<Cell>& cells, Work work) {
  const auto pass = [&] {
    for (const Cell cell : cells) work(cell);
  };
  return best_seconds(pass, 0.03) / static_cast<double>(cells.size());
}

struct ScaleRows {
  std::string route, range, edit, field;
  double bytes_a_cell = 0;
};

void measure_side(int side, Ground ground, const GridOptions& options, ScaleRows& rows) {
  const auto add = [](std::string& row, const std::string& text) {
    row += (row.empty() ? "" : ", ") + text;
  };
  const std::size_t before = allocated_bytes();
  Grid map = random_grid(side, ground, options);
  const std::vector<GridTrip> trips = random_trips(map, 20000, 5, 15);
  Router router{map};  // After the one that found the trips, whose memory it takes over.
  const std::vector<Cell> cells = scattered_cells(map, 20000);
  add(rows.route, duration_text(route_seconds(router, trips)));
  add(rows.range, duration_text(seconds_a_cell(
                      cells, [&](Cell cell) { keep(router.range(cell, {.budget = 10})); })));
  const double field = best_seconds([&] { keep(router.reach({&trips[0].from, 1})); }, 0);
  add(rows.field, fmt::format("{:.0f} ns", field * 1e9 / side / side));
  if (side == 1024)
    rows.bytes_a_cell = static_cast<double>(allocated_bytes() - before) / side / side;
  add(rows.edit, duration_text(seconds_a_cell(cells, [&](Cell cell) {
        map.set_cost(cell, map.walkable(cell) ? infinity : 1);
      })));
}

void measure_sides(const char* tiling, const GridOptions& options, Ground ground) {
  ScaleRows rows;
  for (const int side : measured_sides) measure_side(side, ground, options, rows);
  const std::string name = fmt::format("{}, {}: ", tiling, ground_name(ground));
  report(name + "route of 5 to 15 steps", rows.route, "about equal");
  report(name + "range for a budget of 10", rows.range, "10 µs");
  report(name + "changed cell", rows.edit, "5 µs");
  report(name + "field, for each cell", rows.field, "about equal");
  report(name + "bytes a cell, map and router", fmt::format("{:.1f}", rows.bytes_a_cell), "40");
}

}  // namespace

void measure_scale() {
  heading("Grids of 64², 1024² and 4096² cells");
  for (const Ground ground : {Ground::open, Ground::quarter_blocked, Ground::whole_costs}) {
    measure_sides("Hex", {.hex = OffsetLayout::odd_r}, ground);
    measure_sides("Square", {}, ground);
  }
}

}  // namespace beeway::bench
