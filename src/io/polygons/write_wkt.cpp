#include "io/polygons/polygon_formats.h"
#include "io/spelling.h"
#include "maps/mesh/shapes/outline.h"

namespace beeway {
namespace {

void put_wkt_points(std::string& out, std::span<const Point> points, bool closed) {
  for (std::size_t i = 0; i < points.size() + (closed ? 1 : 0); ++i) {
    put_number(out += i == 0 ? "(" : ", ", points[i % points.size()].x);
    put_number(out += ' ', points[i % points.size()].y);
  }
  out += ')';
}

}  // namespace

std::string write_wkt(const FlatMesh& flat, const std::string& crs) {
  const Outline outline = outline_of(flat, flat.mesh);
  const std::string code =
      crs.empty() ? "4326" : crs.substr(crs.find_last_not_of("0123456789") + 1);
  std::string out = code.empty() ? "" : "SRID=" + code + ';';
  out += outline.thin_walls.empty() ? "MULTIPOLYGON (" : "GEOMETRYCOLLECTION (MULTIPOLYGON (";
  for (const Polygon& part : outline.parts) {
    if (part.shell.empty()) continue;
    put_wkt_points(out += out.back() == '(' ? "(" : ",\n(", part.shell, true);
    for (const Ring& hole : part.holes) put_wkt_points(out += ",\n", hole, true);
    out += ')';
  }
  if (!outline.thin_walls.empty()) out += "),\nMULTILINESTRING (";
  for (const Segment& wall : outline.thin_walls) {
    put_wkt_points(out += out.back() == '(' ? "" : ",\n", std::array{wall.from, wall.to}, false);
  }
  return out + (outline.thin_walls.empty() ? ")\n" : "))\n");
}

}  // namespace beeway
