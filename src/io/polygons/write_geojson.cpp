#include "io/polygons/polygon_formats.h"
#include "io/spelling.h"
#include "maps/mesh/shapes/outline.h"

namespace beeway {
namespace {

void put_feature(std::string& out, std::string_view properties, std::string_view type) {
  out += out.back() == '[' ? "\n" : ",\n";
  out += fmt::format(
      R"({{"type":"Feature","properties":{{{}}},"geometry":{{"type":"{}","coordinates":)",
      properties, type);
}

void put_shapes(std::string& out, std::string_view properties, const std::vector<Polygon>& polygons,
                const std::vector<Polyline>& lines) {
  // RFC 7946 wants shells counter-clockwise and holes clockwise.
  const auto put_ring = [&](Ring ring, bool is_shell) {
    if ((signed_area(ring) < 0) == is_shell) std::ranges::reverse(ring);
    put_json_points(out += is_shell ? '[' : ',', ring, true);
  };
  for (const Polygon& polygon : polygons) {
    put_feature(out, properties, "Polygon");
    put_ring(polygon.shell, true);
    for (const Ring& hole : polygon.holes) put_ring(hole, false);
    out += "]}}";
  }
  for (const Polyline& line : lines) {
    put_feature(out, properties, "LineString");
    put_json_points(out, line);
    out += "}}";
  }
}

}  // namespace

std::string write_geojson(const Shapes& shapes, const std::string& crs,
                          const std::vector<CostRegion>& regions) {
  std::string out = R"({"type":"FeatureCollection",)";
  if (!crs.empty()) {
    put_json_text(out += R"("crs":{"type":"name","properties":{"name":)", crs);
    out += "}},";
  }
  out += R"("features":[)";
  put_shapes(out, R"("walkable":true)", shapes.walkable, {});
  put_shapes(out, "", shapes.obstacles, shapes.walls);
  put_shapes(out, R"("passage":true)", shapes.passages, {});
  for (const CostRegion& region : regions) {
    put_shapes(out, fmt::format(R"("cost":{})", region.cost), {region.area}, {});
  }
  for (const Door& door : shapes.doors) {
    std::string properties = R"("door":)";
    put_json_text(properties, door.name);
    put_shapes(out, properties + (door.open ? R"(,"open":true)" : ""), door.obstacles, door.walls);
  }
  return out + "\n]}\n";
}

}  // namespace beeway
