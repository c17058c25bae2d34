#include "io/polygons/polygon_formats.h"

#include <algorithm>

#include "base/archive.h"
#include "io/polygons/coordinate_systems.h"
#include "io/text.h"
#include "maps/mesh/globe/lon_lat.h"

namespace beeway {

void PolygonNotes::archive(Archive& archive) {
  archive("crs", crs);
  if (archive.has("lon_lat")) archive("lon_lat", lon_lat);
  if (archive.has("web_mercator")) archive("web_mercator", web_mercator);
  archive("units", units);
  archive("y_down", y_down);
  archive("unclosed_rings", unclosed_rings);
  archive("points_ignored", points_ignored);
}

void PolygonFile::note_point(Point point, std::string_view part,
                             const std::function<std::size_t()>& number) {
  largest_coordinate = std::max(largest_coordinate, magnitude(point));
  if (not_degrees || (std::abs(point.x) <= 180 && std::abs(point.y) <= 90)) return;
  try {
    require_lon_lat(point);
  } catch (const Error& error) {
    not_degrees = fmt::format("{} {}: {}", part, number(), error.what());
  }
}

Ring PolygonFile::ring(std::vector<Point> points) {
  if (points.size() < 3) fail("a ring needs at least 3 points, found {}", points.size());
  std::ranges::for_each(points, require_in_range);
  points.front() == points.back() ? points.pop_back() : notes.unclosed_rings.push_back(points[0]);
  return points;
}

Polyline PolygonFile::line(std::vector<Point> points) {
  if (points.size() < 2) fail("a line needs at least 2 points, found {}", points.size());
  std::ranges::for_each(points, require_in_range);
  return points;
}

void PolygonFile::require_polygons() const {
  if (shapes.walls.empty() || !shapes.walkable.empty() || !shapes.obstacles.empty() ||
      !shapes.doors.empty() || !regions.empty()) {
    return;
  }
  fail("it holds only lines, which could be walls or roads; give --as polygons or --as graph");
}

void PolygonFile::set_crs(std::string_view crs) {
  const Coordinates coordinates = coordinates_of(crs, largest_coordinate);
  notes.lon_lat = coordinates != Coordinates::flat;
  notes.crs = notes.lon_lat ? "" : crs;
  if (coordinates == Coordinates::lon_lat && not_degrees) fail("{}", *not_degrees);
  notes.web_mercator = coordinates == Coordinates::web_mercator;
  if (!notes.web_mercator) return;
  const auto convert_ring = [](Ring& ring) {
    std::ranges::transform(ring, ring.begin(), from_web_mercator);
  };
  const auto convert = [&](Polygon& polygon) {
    convert_ring(polygon.shell);
    std::ranges::for_each(polygon.holes, convert_ring);
  };
  for (auto* polygons : {&shapes.walkable, &shapes.obstacles, &shapes.passages})
    std::ranges::for_each(*polygons, convert);
  std::ranges::for_each(shapes.walls, convert_ring);
  for (Door& door : shapes.doors) {
    std::ranges::for_each(door.obstacles, convert);
    std::ranges::for_each(door.walls, convert_ring);
  }
  for (CostRegion& region : regions) convert(region.area);
  convert_ring(notes.unclosed_rings);
}

}  // namespace beeway
