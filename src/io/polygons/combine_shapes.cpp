#include "io/polygons/combine_shapes.h"

#include <numbers>

#include "base/fail.h"
#include "geometry/sphere.h"
#include "io/polygons/coordinate_systems.h"

namespace beeway {
namespace {

template <class Item>
void move_all(std::vector<Item>& from, std::vector<Item>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

// A disc at each point and a strip along each side. They overlap, which the clean-up resolves.
void add_strips(const Polyline& line, double width, bool lon_lat, std::vector<Polygon>& polygons) {
  const auto step = [&](Point from, Point by) {
    if (!lon_lat) return from + by;
    const Point to = to_degrees(Sphere::Chart{from_degrees(from)}.travel(by));
    return Point{from.x + std::remainder(to.x - from.x, 360), to.y};
  };
  const auto leftward = [&](Point at, Point along) {
    if (lon_lat) along.x *= std::cos(at.y * std::numbers::pi / 180);
    return left_normal(along) * (width / 2);
  };
  constexpr int disc_sides = 32;
  for (std::size_t i = 0; i < line.size(); ++i) {
    Ring& disc = polygons.emplace_back().shell;
    for (int side = 0; side < disc_sides; ++side) {
      disc.push_back(
          step(line[i], rotated({width / 2, 0}, 2 * std::numbers::pi * side / disc_sides)));
    }
    if (i == 0 || line[i] == line[i - 1]) continue;
    const Point first = leftward(line[i - 1], line[i] - line[i - 1]);
    const Point last = leftward(line[i], line[i] - line[i - 1]);
    polygons.push_back({{step(line[i - 1], first), step(line[i - 1], first * -1),
                         step(line[i], last * -1), step(line[i], last)}});
  }
}

}  // namespace

void combine(PolygonFile& map, PolygonFile extra, ShapeRole role,
             std::optional<double> passage_width) {
  if (extra.surface || map.surface) fail("a surface in 3D cannot be combined with other shapes");
  if (!extra.shapes.segments.empty() || !extra.shapes.outline.empty())
    fail("only GeoJSON and WKT can be added to a map");
  if (extra.notes.lon_lat != map.notes.lon_lat) {
    fail("it is {} and the map is {}; {}",
         extra.notes.lon_lat ? "in longitude and latitude" : "flat",
         map.notes.lon_lat ? "in longitude and latitude" : "flat",
         extra.notes.lon_lat ? "give --planar if both are flat"
                             : "start WKT in degrees with SRID=4326;");
  }
  require_same_projection(extra.notes.crs, map.notes.crs);
  Shapes& shapes = map.shapes;
  const std::array by_role = {&shapes.walkable, &shapes.obstacles, &shapes.passages};
  std::vector<Polygon>& polygons = *by_role.at(static_cast<std::size_t>(role));
  for (auto* given : {&extra.shapes.walkable, &extra.shapes.obstacles, &extra.shapes.passages})
    move_all(*given, polygons);
  if (role != ShapeRole::passage) {
    move_all(extra.shapes.walls, shapes.walls);
  } else if (!extra.shapes.walls.empty()) {
    if (!(passage_width > 0.0) || *passage_width == infinity)
      fail("a line needs a --passage-width to be a passage");
    for (const Polyline& line : extra.shapes.walls)
      add_strips(line, *passage_width, map.notes.lon_lat, polygons);
  }
  move_all(extra.shapes.doors, shapes.doors);
  move_all(extra.notes.unclosed_rings, map.notes.unclosed_rings);
  map.notes.points_ignored += extra.notes.points_ignored;
}

}  // namespace beeway
