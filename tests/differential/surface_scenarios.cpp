// Cost regions against a dense graph, and surfaces against the flat brute force and CGAL.
#include "app/surfaces/region_any_map.h"
#include "app/surfaces/surface_any_map.h"
#include "oracle/region_scenes.h"
#include "oracle/terrain.h"
#include "scenario.h"
#include "support/solvers/brute_force.h"
#include "support/solvers/slow_regions.h"

namespace beeway::test {
namespace {

// A step is a link, or else stays on the surface.
double step_cost_on(const Surface& map, Point3 from, Point3 to) {
  double cost = distance(from, to);
  for (const double share : {0.1, 0.5, 0.9}) {
    const Point3 point = between(from, to, share);
    if (distance(point, map.nearest_point(point)) > 1e-9) cost = infinity;
  }
  for (const Link& link : map.links()) {
    const auto joins = [&](Point3 a, Point3 b) {
      return distance(a, from) + distance(b, to) < 1e-9;
    };
    if (joins(link.from, link.to) || (!link.one_way && joins(link.to, link.from)))
      cost = std::min(cost, link.cost.value_or(infinity));
  }
  return cost;
}

void add_surface(Scenario& scenario, const SurfaceShapes& shapes, Dice& dice) {
  const Surface map{shapes, {.route_table = static_cast<RouteTableUse>(dice.below(3))}};
  scenario.map = std::make_unique<SurfaceAnyMap>(map);
  scenario.rounding = 1e-9;
  scenario.price = [map](const AnyPath& path) {
    const auto& points = std::get<std::vector<Point3>>(path);
    double cost = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
      cost += step_cost_on(map, points[i - 1], points[i]);
    return cost;
  };
}

}  // namespace

Scenario cost_regions(Dice& dice) {
  auto regions = oracle::random_regions(static_cast<oracle::RegionStyle>(dice.below(4)), 4,
                                        dice.one_of({2.0, 10.0}), dice.engine);
  if (dice.one_in(3)) regions.push_back({{{{0.8, 0.7}, {1.3, 0.9}, {0.9, 1.4}}}, infinity});
  const SlowRegions slow{regions};
  std::vector<Point> places(4);
  for (Point& place : places) place = {dice.between(0, 2), dice.between(0, 2)};
  Scenario scenario{.rounding = 1e-7, .tolerance = dice.one_of({0.01, 0.001})};
  scenario.solve(
      places, [&](Point place) { return slow.rate_at(place) < infinity; },
      [&](Point from) { return slow.costs_from(from, places, 0.08); });
  scenario.map = std::make_unique<RegionAnyMap>(RegionMap{{}, regions});
  scenario.rules.add("tolerance", fmt::format("{}", *scenario.tolerance));
  scenario.price = [slow](const AnyPath& path) {
    const auto& points = std::get<std::vector<Point>>(path);
    double cost = 0;
    for (std::size_t i = 1; i < points.size(); ++i) cost += slow.cost_of(points[i - 1], points[i]);
    return cost;
  };
  return scenario;
}

// Whole cells turned in space have rows of corners on one line, and pinches where cells touch.
Scenario flat_surface(Dice& dice) {
  const double spin = dice.one_of({0.0, dice.between(0, 7)});
  const auto turned = [&](Point point) {
    const Point spun = rotated(point, spin);
    const Point tilted = rotated({spun.y, 0}, 0.7 * spin);
    return Point3{spun.x + 5, tilted.x - 3, tilted.y + 1};
  };
  Shapes flat;
  SurfaceShapes spatial;
  for (int cell = 0; cell < 30; ++cell) {
    if (cell > 0 && dice.one_in(4)) continue;
    const Point low{1.0 * (cell % 6), std::floor(cell / 6.0)};
    flat.walkable.push_back(box(low, low + Point{1, 1}));
    auto& ring = spatial.polygons.emplace_back(1)[0];
    for (const Point corner : flat.walkable.back().shell) ring.push_back(turned(corner));
    if (dice.one_in(2)) std::ranges::reverse(ring);
  }
  std::vector<Point> places(7);
  for (Point& place : places) place = {0.5 * dice.below(13), 0.5 * dice.below(11)};
  const BruteForce solver{flat, places};
  Scenario scenario;
  scenario.solve(
      places, [&](Point place) { return solver.is_free(place); },
      [&](Point from) { return solver.costs_from(from, places); });
  std::ranges::transform(places, scenario.places.begin(), turned);
  add_surface(scenario, spatial, dice);
  return scenario;
}

#ifdef BEEWAY_HAS_CGAL
// Floyd's algorithm over the ends of the links adds them to CGAL's lengths.
Scenario hills_with_links(Dice& dice) {
  const auto style =
      dice.one_of<oracle::TerrainStyle>({{}, {0.8, 0, 0.2}, {0, 1.5, 0.2}, {0.4, 0.3, 0}});
  SurfaceShapes hills = oracle::terrain(2 + dice.below(7), dice.engine, style);
  const std::vector<Triangle> triangles = oracle::triangles_of(hills);
  constexpr std::size_t count = 6;
  std::vector<oracle::FacePoint> points(count);
  for (auto& point : points) point = oracle::random_face_point(triangles.size(), dice.engine);
  Scenario scenario{.is_free = std::vector(count, true)};
  for (const oracle::FacePoint& from : points) {
    scenario.places.emplace_back(oracle::position(hills.vertices, triangles, from));
    const auto row = oracle::cgal_distances(hills.vertices, triangles, from, points).to_goals;
    scenario.costs.insert(scenario.costs.end(), row.begin(), row.end());
  }
  const auto cost = [&](std::size_t from, std::size_t to) -> double& {
    return scenario.costs[from * count + to];
  };
  for (std::size_t i = 0, ends = 2UL * dice.below(3); i < ends; i += 2) {
    const double price = dice.between(0, 3);
    const bool one_way = dice.one_in(2);
    hills.links.push_back({std::get<Point3>(scenario.places[i]),
                           std::get<Point3>(scenario.places[i + 1]), price, one_way});
    cost(i, i + 1) = std::min(cost(i, i + 1), price);
    if (!one_way) cost(i + 1, i) = cost(i, i + 1);
  }
  for (std::size_t via = 0; via < count; ++via) {
    for (std::size_t i = 0; i < count * count; ++i)
      scenario.costs[i] = std::min(scenario.costs[i], cost(i / count, via) + cost(via, i % count));
  }
  add_surface(scenario, hills, dice);
  return scenario;
}
#endif

}  // namespace beeway::test
