#include "io/polygons/features.h"
#include "io/polygons/polygon_formats.h"
#include "io/text.h"

namespace beeway {
namespace {

std::string door_name(Json feature) {
  auto name = property(feature, "door");
  if (name && name->is_bool()) {
    if (flag_property(feature, "door") == false) return "";
    name = property(feature, "name");
    if (!name) fail(R"(a door needs a name: write "door": "NAME")");
  }
  return name ? spelling_of(*name) : "";
}

class GeoJsonReader {
 public:
  explicit GeoJsonReader(const PolygonReading& reading) : reading_{reading} {}

  PolygonFile read(Json root) {
    for_each_feature(root, reading_.where, [&](Json feature, std::size_t number) {
      number_ = number;
      read_feature(feature);
    });
    if (reading_.cost_property && file_.regions.empty()) {
      fail("no polygon has the property {}", in_quotes(*reading_.cost_property));
    }
    if (!reading_.planar) file_.set_crs(crs_of(root));
    return std::move(file_);
  }

 private:
  void read_feature(Json feature) {
    if (const auto cost =
            reading_.cost_property ? property(feature, *reading_.cost_property) : std::nullopt) {
      return read_region(feature, as_number(*cost, "its cost"));
    }
    Shapes& shapes = file_.shapes;
    const auto walkable = flag_property(feature, "walkable");
    if (const std::string name = door_name(feature); !name.empty()) {
      if (walkable == true)
        fail(R"(a door cannot be walkable; write "open": true for one that stands open)");
      Door& door = shapes.doors.emplace_back(
          Door{.name = name, .open = flag_property(feature, "open") == true});
      return read_shapes(feature, door.obstacles, door.walls);
    }
    const auto passage = property(feature, "passage");
    if (passage && spelling_of(*passage) == "true")
      return read_shapes(feature, shapes.passages, shapes.walls);
    read_shapes(feature, walkable.value_or(reading_.invert) ? shapes.walkable : shapes.obstacles,
                shapes.walls);
  }

  void read_region(Json feature, double cost) {
    if (!(cost > 0)) fail("its cost must be above 0, found {}", cost);
    std::vector<Polygon> areas;
    std::vector<Polyline> lines;
    read_shapes(feature, areas, lines);
    if (!lines.empty()) fail("a line has no area to cost anything; give it a width, or no cost");
    for (Polygon& area : areas) file_.regions.push_back({std::move(area), cost});
  }

  void read_shapes(Json feature, std::vector<Polygon>& polygons, std::vector<Polyline>& lines) {
    for_each_part(feature, [&](PartType type, Json coordinates) {
      if (type == PartType::point) return void(++file_.notes.points_ignored);
      if (type == PartType::line)
        return lines.push_back(PolygonFile::line(read_points(coordinates)));
      Polygon polygon;
      for (const Json ring : as_array(coordinates, "a polygon")) {
        std::vector<Point> points = read_points(ring);
        if (points.empty() && polygon.shell.empty()) return;  // How GEOS writes an empty one.
        (polygon.shell.empty() ? polygon.shell : polygon.holes.emplace_back()) =
            file_.ring(std::move(points));
      }
      polygons.push_back(std::move(polygon));
    });
  }

  std::vector<Point> read_points(Json positions) {
    std::vector<Point> points = positions_of(positions);
    const std::function<std::size_t()> number = [this] { return number_; };
    for (const Point point : points) file_.note_point(point, "feature", number);
    return points;
  }

  const PolygonReading& reading_;
  PolygonFile file_;
  std::size_t number_ = 0;
};

}  // namespace

bool is_geojson(Source& source) {
  if (!trim(source.text()).starts_with('{')) return false;
  const auto type = member(source.json().root(), "type");
  if (!type || !type->is_string()) return false;
  return std::ranges::any_of(
      std::array{"features", "geometry", "geometries", "coordinates"},
      [&](const char* key) { return member(source.json().root(), key).has_value(); });
}

PolygonFile read_geojson(Source& source, const PolygonReading& reading) {
  return GeoJsonReader{reading}.read(source.json().root());
}

}  // namespace beeway
