// Polygon maps: routes beside Detour on real meshes, and preparing large maps from raw shapes.
#include <fmt/core.h>

#include <cmath>
#include <optional>
#include <random>

#include "base/fail.h"
#include "beeway/polygon_files.h"
#include "geometry/vectors.h"
#include "support/detour_peer.h"
#include "support/measure.h"

namespace beeway::bench {
namespace {

double mean_route_seconds(const PolygonMap& map, const std::vector<MeshQuery>& queries) {
  Router router{map};
  const double all = best_seconds(
      [&] {
        for (const MeshQuery& query : queries) keep(router.route(query.from, query.to));
      },
      0.1);
  return all / static_cast<double>(queries.size());
}

// Fifty short doors from corners of the mesh, of which each query opens the next three.
double mean_seconds_with_doors(const PolygonMap& plain, const std::vector<MeshQuery>& queries) {
  constexpr std::size_t count = 50;
  Shapes shapes = plain.shapes();
  for (std::size_t door = 0; door < count; ++door) {
    const Point hinge = shapes.outline[door * shapes.outline.size() / count].from;
    shapes.doors.push_back({std::to_string(door), {}, {{hinge, hinge + Point{2, 1}}}});
  }
  Router router{PolygonMap{shapes}};
  const auto route_all = [&] {
    for (std::size_t i = 0; i < queries.size(); ++i) {
      const auto name = [&](std::size_t next) { return std::to_string((i + next) % count); };
      keep(router.route(queries[i].from, queries[i].to, {.open = {name(0), name(1), name(2)}}));
    }
  };
  return best_seconds(route_all, 0.1) / static_cast<double>(queries.size());
}

// Returns how many times faster than Detour the default method is.
double race_detour(std::string_view name) {
  const auto file = data_file(fmt::format("meshes/{}.mesh", name));
  const auto queries = reachable_queries(data_file(fmt::format("meshes/{}.queries.csv", name)));
  const PolygonMap map = load_polygons(file);
  DetourPeer detour{file};
  Router router{map};
  double longer = 0;
  for (const auto& [from, to, cost] : queries) {
    if (std::abs(router.cost(from, to) - cost) > 1e-9 * cost) fail("{}: a wrong cost", name);
  }
  const double theirs = best_seconds(
                            [&] {
                              longer = 0;
                              for (const auto& [from, to, cost] : queries)
                                longer += detour.length(from, to) > cost * (1 + 1e-5) ? 1 : 0;
                            },
                            0.1) /
                        static_cast<double>(queries.size());
  const double ours = mean_route_seconds(map, queries);
  const double swept = mean_route_seconds(
      PolygonMap{map.shapes(), {.corner_graph = CornerGraphUse::never}}, queries);
  report(fmt::format("Route, {}", name),
         fmt::format("{:.1f}× Detour ({:.1f} µs); {:.1f}× moving doors; {:.1f}× by sweeping; "
                     "{:.0f}% of Detour's are longer",
                     theirs / ours, ours * 1e6, theirs / mean_seconds_with_doors(map, queries),
                     theirs / swept, 100 * longer / static_cast<double>(queries.size())));
  return theirs / ours;
}

void measure_real_meshes() {
  std::vector<double> ratios;
  ratios.reserve(real_meshes.size());
  for (const std::string_view name : real_meshes) ratios.push_back(race_detour(name));
  report("Route, geometric mean", fmt::format("{:.1f}× Detour", geometric_mean(ratios)), "3×");
  const auto aurora = data_file("meshes/aurora.mesh");
  const double time = best_seconds([&] { keep(load_polygons(aurora)); });
  const std::size_t before = allocated_bytes();
  const PolygonMap map = load_polygons(aurora);
  report("Reading and preparing aurora",
         fmt::format("{:.0f} ms, {:.1f} MB", time * 1e3,
                     static_cast<double>(allocated_bytes() - before) / 1e6),
         "150 ms, 30 MB");
}

struct Layout {
  std::string_view name;
  double least_side;  // Of an obstacle, as a share of the lot that it has on average.
  double most_side;
  bool in_rows;
};

// A city has slightly turned buildings in rows; a field has small boxes strewn anyhow.
Shapes scatter(const Layout& layout, int count, std::mt19937& random) {
  const auto uniform = [&](double low, double high) {
    return std::uniform_real_distribution{low, high}(random);
  };
  const int row = static_cast<int>(std::ceil(std::sqrt(count)));
  Shapes shapes;
  for (int i = 0; i < count; ++i) {
    const auto [y, x] = std::div(i, row);
    const Point centre = layout.in_rows ? Point{x + uniform(0.45, 0.55), y + uniform(0.45, 0.55)}
                                        : Point{uniform(0, row), uniform(0, row)};
    const Point half = Point{uniform(layout.least_side, layout.most_side),
                             uniform(layout.least_side, layout.most_side)} *
                       0.5;
    const double angle = uniform(-1, 1) * (layout.in_rows ? 0.1 : 3);
    for (Point& corner : shapes.obstacles.emplace_back(box(half * -1, half)).shell)
      corner = centre + rotated(corner, angle);
  }
  return shapes;
}

void measure_raw_shapes(const Layout& layout, int count) {
  std::mt19937 random{1};
  const Shapes shapes = scatter(layout, count, random);
  const std::size_t before = allocated_bytes();
  std::optional<PolygonMap> map;
  const double time = seconds([&] { map.emplace(shapes); });
  const std::size_t bytes = (allocated_bytes() - before) / (std::size_t{4} * count);
  Router router{*map};
  std::vector<MeshQuery> queries;
  std::uniform_real_distribution<double> coordinate{0, std::sqrt(count)};
  while (queries.size() < 20) {
    const Point from{coordinate(random), coordinate(random)};
    const Point to{coordinate(random), coordinate(random)};
    if (const double cost = router.cost(from, to); cost < infinity)
      queries.push_back({from, to, cost});
  }
  report(fmt::format("Preparing {} obstacles, {}", count, layout.name),
         fmt::format("{:.2f} s, {} bytes a vertex; then {:.2f} ms a route by {}", time, bytes,
                     mean_route_seconds(*map, queries) * 1e3, router.method()),
         count <= 10'000 ? "0.5 s, 1,000 bytes" : "6 s, 1,000 bytes");
}

}  // namespace
}  // namespace beeway::bench

int main() {
  using namespace beeway::bench;
  heading("Polygon maps");
  if (has_data()) measure_real_meshes();
  for (const int count : {10'000, 100'000}) {
    measure_raw_shapes({"city", 0.5, 0.85, true}, count);
    measure_raw_shapes({"open field", 0.03, 0.1, false}, count);
  }
}
