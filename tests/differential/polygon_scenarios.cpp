// Maps on which a route takes any angle, solved by the rational brute force, or with a radius by a
// complete graph of points round the corners.
#include <GeographicLib/Geodesic.hpp>

#include "app/cells/grid_map.h"
#include "app/polygons/polygon_any_map.h"
#include "robot_files.h"
#include "scenario.h"
#include "support/solvers/brute_force.h"
#include "support/solvers/clearance.h"

namespace beeway::test {
namespace {

/// Where the lattice lies on a map, and how long its units are there.
struct Placement {
  double step = 1;
  Point origin{};
  Point lengths{step, step};
};

Scenario lattice_scenario(const Shapes& shapes, const std::vector<Point>& places,
                          const Placement& at = {}) {
  const auto solver = std::make_shared<BruteForce>(shapes, places, at.lengths);
  Scenario scenario{.hair = 1e-9 * at.step};
  scenario.solve(
      places, [&](Point place) { return solver->is_free(place); },
      [&](Point from) { return solver->costs_from(from, places); });
  std::ranges::transform(places, scenario.places.begin(),
                         [&](Point place) { return at.origin + place * at.step; });
  scenario.price = [solver, at](const AnyPath& path) {
    std::vector<Point> corners = std::get<std::vector<Point>>(path);
    for (Point& corner : corners) corner = (corner - at.origin) * (1 / at.step);
    // The solver keeps to the path's lines, but could cut out a detour.
    std::vector<Point> measured = corners;
    for (Point& corner : measured) corner = {corner.x * at.lengths.x, corner.y * at.lengths.y};
    return std::max(solver->cost_along(corners), length_of(measured));
  };
  return scenario;
}

std::unique_ptr<AnyMap> polygon_map(const Shapes& shapes, PolygonOptions options, Dice& dice) {
  options.corner_graph = static_cast<CornerGraphUse>(dice.below(3));
  options.threads = 1 + dice.below(2);
  return std::make_unique<PolygonAnyMap>(PolygonMap{shapes, options});
}

Shapes shapes_of(const OccupancyMap& room, Point corner) {
  Shapes shapes{.walkable = {box(corner, corner + Point{1.0 * room.width, 1.0 * room.height})}};
  for (int i = 0; i < room.width * room.height; ++i) {
    const Point low = corner + Point{1.0 * (i % room.width), std::floor(1.0 * i / room.width)};
    if (room.cells[i] != 0) shapes.obstacles.push_back(box(low, low + Point{1, 1}));
  }
  return shapes;
}

OccupancyMap small_room(Dice& dice, int most_walls) {
  OccupancyMap room = empty_room(3 + dice.below(5), 3 + dice.below(5), 0.05,
                                 {{-0.3, 0.7}, dice.one_of({0.0, 0.6})});
  for (int left = dice.below(most_walls + 1); left > 0; --left)
    room.cells[dice.below(room.cells.size())] = OccupancyMap::occupied;
  return room;
}

// The promise is for gaps 0.2% wider than the traveller, so the slow solver's is that much wider.
Scenario radius_scenario(const Shapes& shapes, const std::vector<Point>& places, double radius) {
  std::vector<Polyline> edges = shapes.walls;
  for (const auto* polygons : {&shapes.walkable, &shapes.obstacles}) {
    for (const Polygon& polygon : *polygons)
      edges.emplace_back(polygon.shell).push_back(polygon.shell[0]);
  }
  const BruteForce ground{shapes, places};
  const auto is_free = [&](Point place) {
    return ground.is_free(place) && clearance_of({place}, edges) >= radius;
  };
  const ClearPaths paths{edges, places, radius * 1.002};
  Scenario scenario{.tolerance = 0.001};
  scenario.solve(places, is_free, [&](Point from) { return paths.costs_from(from); });
  scenario.price = [edges, radius](const AnyPath& path) {
    const auto& corners = std::get<std::vector<Point>>(path);
    return clearance_of(corners, edges) >= radius * (1 - 1e-9) ? length_of(corners) : infinity;
  };
  return scenario;
}

double metres_between(Point a, Point b) {
  double metres = 0;
  GeographicLib::Geodesic::WGS84().Inverse(a.y, a.x, b.y, b.x, metres);
  return metres;
}

}  // namespace

Scenario polygons(Dice& dice) {
  const int size = 3 + dice.below(6);
  const Shapes shapes = lattice_scene(dice.engine, size);
  const double step = dice.one_of({1.0, 1.0, 0x1p-10, 0x1p20});
  const Placement at{step, Point{4096, -512} * (step * dice.below(2))};
  Scenario scenario = lattice_scenario(shapes, lattice_places(dice.engine, size, 7), at);
  scenario.map = polygon_map(scaled(shapes, at.step, at.origin), {}, dice);
  return scenario;
}

Scenario polygons_with_doors(Dice& dice) {
  Shapes shapes = lattice_scene(dice.engine, 5);
  Shapes fixed = shapes;
  Options rules;
  for (const std::string name : {"a", "b"}) {
    Shapes door = lattice_scene(dice.engine, 5);
    door.obstacles.resize(std::min<std::size_t>(door.obstacles.size(), dice.below(2)));
    door.walls.resize(std::min<std::size_t>(door.walls.size(), 1));
    const bool open = dice.one_in(2);
    const bool is_moved = dice.one_in(3);
    shapes.doors.push_back({name, door.obstacles, door.walls, open != is_moved});
    if (is_moved) rules.add(open ? "open" : "close", name);
    if (open) continue;
    fixed.obstacles.insert(fixed.obstacles.end(), door.obstacles.begin(), door.obstacles.end());
    fixed.walls.insert(fixed.walls.end(), door.walls.begin(), door.walls.end());
  }
  Scenario scenario = lattice_scenario(fixed, lattice_places(dice.engine, 5, 7));
  scenario.map = polygon_map(shapes, {}, dice);
  scenario.rules = rules;
  return scenario;
}

// Some tens of metres of the globe are as flat as a plane, whose two axes differ in scale.
Scenario polygons_on_the_globe(Dice& dice) {
  constexpr double step = 0x1p-15;
  const Point origin{dice.one_of({25.0, 179.0, -70.0}), dice.one_of({0.0, -60.0, 45.0})};
  const Point middle = origin + Point{3, 3} * step;
  const Placement at{step,
                     origin,
                     {metres_between(middle, middle + Point{step, 0}),
                      metres_between(middle, middle + Point{0, step})}};
  const Shapes shapes = lattice_scene(dice.engine, 6);
  std::vector<Point> places = lattice_places(dice.engine, 6, 9);
  // An edge is bowed a little on the globe, so no point lies on both its sides.
  std::erase_if(places, [&](Point place) { return !lies_on_no_edge(shapes, place); });
  places.push_back({-4.5, 2.5});
  Scenario scenario = lattice_scenario(shapes, places, at);
  scenario.rounding = 1e-5;
  scenario.hair = 1e-9;
  scenario.map = polygon_map(scaled(shapes, step, origin), {.lon_lat = true}, dice);
  return scenario;
}

Scenario any_angle_grid(Dice& dice) {
  const OccupancyMap room = small_room(dice, 14);
  std::vector<Point> places(7);
  for (Point& place : places) place = {1.0 * dice.below(room.width), 1.0 * dice.below(room.height)};
  std::vector<std::uint8_t> walkable(room.cells.size());
  std::ranges::transform(room.cells, walkable.begin(), [](std::int8_t cell) { return cell == 0; });
  Scenario scenario = lattice_scenario(shapes_of(room, {-0.5, -0.5}), places);
  scenario.map = grid_map_of(room.width, room.height, walkable, {{"moves", "any"}});
  return scenario;
}

Scenario polygons_with_radius(Dice& dice) {
  Shapes shapes{.walls = lattice_scene(dice.engine, 6).walls};
  std::erase_if(shapes.walls, [](const Polyline& wall) { return length_of(wall) == 0; });
  if (dice.one_in(2)) shapes.walkable = {box({-2, -2}, {8, 8})};
  for (const Point at : lattice_places(dice.engine, 6, 2)) {
    shapes.obstacles.push_back({{at, at + Point{2, 1.0 * dice.below(3)}, at + Point{-1, 3}}});
  }
  const double radius = dice.between(0.05, 0.7);
  Scenario scenario = radius_scenario(shapes, lattice_places(dice.engine, 6, 7), radius);
  scenario.map = polygon_map(shapes, {.radius = radius}, dice);
  return scenario;
}

Scenario robot_at_any_angle(Dice& dice) {
  const OccupancyMap room = small_room(dice, 4);
  std::vector<Point> places(7);
  for (Point& place : places)
    place = {0.5 * dice.below(2UL * room.width), 0.5 * dice.below(2UL * room.height)};
  const double radius = dice.between(0.05, 0.7);
  Scenario scenario = radius_scenario(shapes_of(room, {}), places, radius);
  std::ranges::transform(places, scenario.places.begin(),
                         [&](Point place) { return in_metres(room, place); });
  for (double& cost : scenario.costs) cost *= room.resolution;
  scenario.price = [room, in_units = scenario.price](const AnyPath& path) {
    std::vector<Point> corners = std::get<std::vector<Point>>(path);
    for (Point& corner : corners) corner = in_cells(room, corner);
    return in_units(corners) * room.resolution;
  };
  scenario.map = load_room(room, {.radius = radius * room.resolution, .any_angle = true});
  return scenario;
}

}  // namespace beeway::test
