#include "io/json.h"
#include "io/polygons/polygon_formats.h"
#include "io/spelling.h"
#include "io/text.h"
#include "maps/mesh/outline.h"

namespace beeway {
namespace {

// Tables that pass through shapefiles and databases come back with their names in capitals.
std::optional<Json> property(Json feature, std::string_view name) {
  const auto properties = member(feature, "properties");
  if (!properties || !properties->is_object()) return std::nullopt;
  for (const auto [key, value] : as_object(*properties, "")) {
    if (key.size() == name.size() && !value.is_null() && lower_case(key) == name) return value;
  }
  return std::nullopt;
}

std::string spelling_of(Json value) {
  return value.is_string() ? std::string{trim(as_text(value, ""))} : simdjson::minify(value);
}

bool flag_property(Json feature, std::string_view name) {
  const auto value = property(feature, name);
  const std::string text = value ? lower_case(spelling_of(*value)) : "";
  if (text == "true" || text == "yes" || parse_number(text) == 1) return true;
  if (text == "false" || text == "no" || text.empty() || parse_number(text) == 0) return false;
  fail("the property \"{}\" must be true or false, found {}", name, in_quotes(text));
}

std::string door_name(Json feature) {
  auto name = property(feature, "door");
  if (name && name->is_bool()) {
    if (!flag_property(feature, "door")) return "";
    name = property(feature, "name");
    if (!name) fail("a door needs a name: write \"door\": \"NAME\"");
  }
  return name ? spelling_of(*name) : "";
}

class GeoJsonReader {
 public:
  explicit GeoJsonReader(const PolygonReading& reading) : reading_{reading} {}

  PolygonFile read(Json root) {
    const std::string type = type_of(root);
    if (type == "featurecollection") {
      std::size_t number = 0;
      const auto features = as_array(required_member(root, "features"), "\"features\"");
      within("feature", number, [&] {
        for (const Json feature : features) ++number, read_feature(feature);
      });
    } else {
      read_feature(root);
    }
    if (reading_.cost_property && file_.regions.empty()) {
      fail("no polygon has the property {}", in_quotes(*reading_.cost_property));
    }
    return std::move(file_);
  }

  [[nodiscard]] double largest_coordinate() const { return largest_; }

 private:
  static std::string type_of(Json json) {
    std::ignore = as_object(json, "GeoJSON");
    return lower_case(as_text(required_member(json, "type"), "\"type\""));
  }

  void read_feature(Json feature) {
    const auto geometry = type_of(feature) == "feature" ? member(feature, "geometry") : feature;
    if (!geometry) return;
    if (const auto cost = reading_.cost_property
                              ? property(feature, lower_case(*reading_.cost_property))
                              : std::nullopt) {
      return read_region(*geometry, as_number(*cost, "its cost"));
    }
    const bool walkable = flag_property(feature, "walkable");
    Shapes& shapes = file_.shapes;
    const std::string door = door_name(feature);
    if (door.empty()) {
      return read_geometry(*geometry, walkable ? shapes.walkable : shapes.obstacles, shapes.walls);
    }
    if (walkable) fail("a door cannot be walkable; write \"open\": true for one that stands open");
    Door& added =
        shapes.doors.emplace_back(Door{.name = door, .open = flag_property(feature, "open")});
    read_geometry(*geometry, added.obstacles, added.walls);
  }

  void read_region(Json geometry, double cost) {
    if (!(cost > 0)) fail("its cost must be above 0, found {}", cost);
    std::vector<Polygon> areas;
    std::vector<Polyline> lines;
    read_geometry(geometry, areas, lines);
    if (!lines.empty()) fail("a line has no area to cost anything; give it a width, or no cost");
    for (Polygon& area : areas) file_.regions.push_back({std::move(area), cost});
  }

  void read_geometry(Json geometry, std::vector<Polygon>& polygons, std::vector<Polyline>& lines) {
    const std::string type = type_of(geometry);
    if (type == "geometrycollection") {
      for (const Json part : as_array(required_member(geometry, "geometries"), "\"geometries\"")) {
        read_geometry(part, polygons, lines);
      }
      return;
    }
    const bool is_multi = type.starts_with("multi");
    const std::string_view single = std::string_view{type}.substr(is_multi ? 5 : 0);
    if (single != "polygon" && single != "linestring" && single != "point") {
      fail("{} is not a type of geometry",
           in_quotes(spelling_of(required_member(geometry, "type"))));
    }
    const auto read_one = [&](Json coordinates) {
      if (as_array(coordinates, "\"coordinates\"").size() == 0) return;
      if (single == "polygon") polygons.push_back(read_polygon(coordinates));
      if (single == "linestring") lines.push_back(PolygonFile::line(read_points(coordinates)));
      if (single == "point") ++file_.notes.points_ignored;
    };
    const Json coordinates = required_member(geometry, "coordinates");
    if (!is_multi) return read_one(coordinates);
    for (const Json part : as_array(coordinates, "\"coordinates\"")) read_one(part);
  }

  Polygon read_polygon(Json rings) {
    Polygon polygon;
    for (const Json ring : as_array(rings, "a polygon")) {
      (polygon.shell.empty() ? polygon.shell : polygon.holes.emplace_back()) =
          file_.ring(read_points(ring));
    }
    return polygon;
  }

  std::vector<Point> read_points(Json positions) {
    const auto list = as_array(positions, "a ring or line");
    std::vector<Point> points;
    points.reserve(list.size());
    for (const Json position : list) {
      const auto numbers = as_array(position, "a position");
      if (numbers.size() < 2)
        fail("a position needs x and y, found {}", in_quotes(simdjson::minify(position)));
      auto number = numbers.begin();
      const double x = as_number(*number, "a coordinate");
      points.push_back({x, as_number(*++number, "a coordinate")});
      largest_ = std::max(largest_, magnitude(points.back()));
    }
    return points;
  }

  const PolygonReading& reading_;
  PolygonFile file_;
  double largest_ = 0;
};

std::optional<std::string> crs_name(Json root) {
  const auto crs = member(root, "crs");
  if (!crs || crs->is_string()) return crs ? std::optional{spelling_of(*crs)} : std::nullopt;
  if (const auto name = property(*crs, "name")) return spelling_of(*name);
  if (const auto code = property(*crs, "code")) return "EPSG:" + spelling_of(*code);
  return "";
}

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

bool is_geojson(Source& source) {
  if (!trim(source.text()).starts_with('{')) return false;
  const auto type = member(source.json().root(), "type");
  if (!type || !type->is_string()) return false;
  return std::ranges::any_of(
      std::array{"features", "geometry", "geometries", "coordinates"},
      [&](const char* key) { return member(source.json().root(), key).has_value(); });
}

PolygonFile read_geojson(Source& source, const PolygonReading& reading) {
  GeoJsonReader reader{reading};
  PolygonFile file = reader.read(source.json().root());
  if (reading.planar) return file;
  const auto crs = crs_name(source.json().root());
  if (!crs) {
    fail(
        "GeoJSON without a crs is in longitude and latitude, which cannot be routed yet; give "
        "--planar if its coordinates are plain x and y");
  }
  require_flat_crs(*crs, reader.largest_coordinate());
  file.notes.crs = *crs;
  return file;
}

std::string write_geojson(const Shapes& shapes, const std::string& crs) {
  std::string out = R"({"type":"FeatureCollection","crs":{"type":"name","properties":{"name":)";
  put_json_text(out, crs);
  out += R"(}},"features":[)";
  put_shapes(out, R"("walkable":true)", shapes.walkable, {});
  put_shapes(out, "", shapes.obstacles, shapes.walls);
  for (const Door& door : shapes.doors) {
    std::string properties = R"("door":)";
    put_json_text(properties, door.name);
    put_shapes(out, properties + (door.open ? R"(,"open":true)" : ""), door.obstacles, door.walls);
  }
  return out + "\n]}\n";
}

}  // namespace beeway
