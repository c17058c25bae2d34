#include "io/polygons/convert_polygons.h"

#include "io/text.h"
#include "maps/mesh/polygons/polygon_map_impl.h"
#include "maps/mesh/shapes/outline.h"

namespace beeway {
namespace {

PolygonMap bounded_map(Shapes shapes, const PolygonConversion& conversion) {
  const PolygonOptions options{.radius = conversion.radius, .corner_graph = CornerGraphUse::never};
  PolygonMap map{shapes, options};
  if (map.impl().plane.laid.is_open_plane()) {
    Box frame;
    for (const Point point : map.impl().source.points) frame.add(point);
    if (frame.empty()) frame.add(Point{});
    const double size = frame.size() > 0 ? frame.size() : 1;
    frame = frame.grown(conversion.margin.value_or(10 * size) + 2 * conversion.radius);
    if (conversion.crs.empty()) frame = {{-180, -90}, {180, 90}};
    shapes.walkable.push_back(box(frame.low, frame.high));
    conversion.note(fmt::format(
        "the open plane is written as the box from {},{} to {},{}; --margin sets its size",
        frame.low.x, frame.low.y, frame.high.x, frame.high.y));
    map = PolygonMap{shapes, options};
  }
  if (map.count_parts() == 0) fail("the map has no free space to write");
  return map;
}

// GeoJSON has no loose edges and no radius, so a map with those is written as it was cleaned.
Shapes as_polygons(Shapes shapes, const PolygonConversion& conversion) {
  if (shapes.segments.empty() && shapes.outline.empty() && conversion.radius == 0) return shapes;
  Shapes plain;
  if (conversion.radius == 0) plain.doors = std::exchange(shapes.doors, {});
  const PolygonMap map = bounded_map(std::move(shapes), conversion);
  Outline outline = outline_of(map.impl().plane.laid, map.impl().plane.laid.mesh);
  for (const Segment& wall : outline.thin_walls) plain.walls.push_back({wall.from, wall.to});
  plain.walkable = std::move(outline.parts);
  std::erase_if(plain.walkable, [](const Polygon& part) { return part.shell.empty(); });
  return plain;
}

}  // namespace

std::string convert_polygons(Shapes shapes, const PolygonConversion& conversion) {
  const std::string_view extension = conversion.extension;
  if (conversion.crs.empty() &&
      (conversion.radius > 0 || (extension != ".geojson" && extension != ".wkt"))) {
    fail("a map in longitude and latitude converts only to .geojson or .wkt, and without a radius");
  }
  if (extension == ".geojson")
    return write_geojson(as_polygons(std::move(shapes), conversion), conversion.crs);
  if (extension != ".wkt" && extension != ".json" && extension != ".mesh") {
    fail("polygons convert to .geojson, .wkt, .json or .mesh, not {}", in_quotes(extension));
  }
  const PolygonMap map = bounded_map(std::move(shapes), conversion);
  const FlatMesh& flat = map.impl().plane.laid;
  if (extension == ".wkt") return write_wkt(flat, conversion.crs);
  return extension == ".json" ? write_adjacency_list(flat) : write_mesh(flat);
}

}  // namespace beeway
