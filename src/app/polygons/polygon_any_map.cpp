#include "app/polygons/polygon_any_map.h"

#include <array>

#include "app/polygons/polygon_any_router.h"
#include "base/archive.h"
#include "io/polygons/coordinate_systems.h"
#include "io/polygons/polygon_scene.h"
#include "io/text.h"
#include "maps/mesh/globe/lon_lat.h"
#include "maps/mesh/polygons/polygon_map_impl.h"

namespace beeway {
namespace {

Value repair_fact(std::string_view name, std::size_t count, std::span<const Point> places) {
  places = places.first(std::min(places.size(), Repair::max_places));
  return Facts{{"kind", name},
               {"count", count},
               {"places", AnyPath{std::vector(places.begin(), places.end())}}};
}

std::vector<Value> repair_facts(const PolygonMap& map, const PolygonNotes& notes) {
  constexpr std::array<std::string_view, Repair::kinds> names = {
      "repeated point",    "point on a straight edge",
      "ring without area", "ring or line crosses itself",
      "edges cross",       "vertex touches an edge",
      "edges overlap",     "gap no wider than rounding"};
  std::vector<Value> facts;
  if (!notes.unclosed_rings.empty()) {
    facts.push_back(
        repair_fact("ring not closed", notes.unclosed_rings.size(), notes.unclosed_rings));
  }
  for (const Repair& repair : map.repairs()) {
    facts.push_back(repair_fact(names[repair.kind], repair.count, repair.places));
  }
  return facts;
}

// A large map's corner graph repays hundreds of queries, and a small one's costs next to nothing.
CornerGraphUse graph_use_for(const Shapes& shapes, const Options& options) {
  if (!serves_one_question(options)) return CornerGraphUse::automatic;
  std::size_t points = shapes.outline.size() + shapes.segments.size();
  for (const Polyline& wall : shapes.walls) points += wall.size();
  for (const auto* polygons : {&shapes.walkable, &shapes.obstacles}) {
    for (const Polygon& polygon : *polygons) {
      points += polygon.shell.size();
      for (const Ring& hole : polygon.holes) points += hole.size();
    }
  }
  const std::size_t many = options.peek("radius") ? 500 : 5000;
  return points > many ? CornerGraphUse::never : CornerGraphUse::automatic;
}

}  // namespace

Facts look(Router<PolygonMap>& router, PolygonQuery query, const RayOptions& ray, Point from,
           const std::optional<AnyPlace>& to) {
  if (to.has_value() == ray.direction.has_value())
    fail("sight on a polygon map needs either --to or --direction");
  if (to && ray.length != infinity) fail("--ray-length goes with --direction, not --to");
  query.budget = ray.length;
  const Sight sight = to ? router.line_of_sight(from, std::get<Point>(*to), query)
                         : router.cast_ray(from, *ray.direction, query);
  return {{to ? "visible" : "hit", sight.clear == to.has_value()},
          {"end", AnyPlace{sight.end}},
          {"distance", sight.distance}};
}

PolygonAnyMap::PolygonAnyMap(PolygonFile file, const Options& options)
    : PolygonAnyMap{PolygonMap{file.shapes,
                               {.radius = options.amount("radius").value_or(0),
                                .lon_lat = file.notes.lon_lat,
                                .corner_graph = graph_use_for(file.shapes, options)}},
                    std::move(file.notes)} {}

PolygonAnyMap::PolygonAnyMap(PolygonMap map, PolygonNotes notes)
    : TypedMap{std::move(map)}, notes_{std::move(notes)} {
  for (const Point point : this->map().impl().source.points) bounds_.add(point);
}

Facts PolygonAnyMap::info() const {
  const PolygonMap::Impl& impl = map().impl();
  const Mesh& mesh = impl.mesh();
  const std::string units = notes_.crs == "planar" ? notes_.units : "those of " + notes_.crs;
  Facts facts = {{"kind", "polygons"},
                 {"coordinates", notes_.lon_lat ? "longitude and latitude" : "planar"},
                 {"units", notes_.lon_lat ? "metres" : units}};
  if (!bounds_.empty())
    facts.push_back({"bounds", AnyPath{std::vector{bounds_.low, bounds_.high}}});
  const bool is_open = impl.plane.laid.is_open_plane();
  facts.push_back(notes_.lon_lat ? Fact{"edge_tolerance", impl.globe.edge_tolerance}
                                 : Fact{"open_plane", is_open});
  facts.insert(facts.end(), {{"radius", impl.options.radius},
                             {"vertices", mesh.vertex_count - (is_open ? Plane::frame.size() : 0)},
                             {"faces", mesh.face_count()},
                             {"corners", mesh.corners.size()},
                             {"parts", map().count_parts()},
                             {"method", impl.graph.exists() ? "corner graph" : "sweep"}});
  std::vector<Value> doors;
  doors.reserve(impl.source.door_names.size());
  for (std::size_t door = 0; door < impl.source.door_names.size(); ++door) {
    doors.emplace_back(Facts{{"name", impl.source.door_names[door]},
                             {"open", impl.source.door_closed[door] == 0}});
  }
  if (!doors.empty()) facts.push_back({"doors", std::move(doors)});
  if (notes_.points_ignored > 0) facts.push_back({"points_ignored", notes_.points_ignored});
  facts.push_back({"repairs", repair_facts(map(), notes_)});
  return facts;
}

AnyPlace PolygonAnyMap::place_at(std::span<const double> coordinates) const {
  const Point point{coordinates[0], coordinates[1]};
  if (notes_.web_mercator && magnitude(point) > 360) {
    const Point degrees = from_web_mercator(point);
    fail("places on a Web Mercator map are longitude,latitude; this one is {},{}", degrees.x,
         degrees.y);
  }
  notes_.lon_lat ? require_place_on_globe(point, bounds_) : require_in_range(point);
  return point;
}

std::vector<std::vector<Point>> PolygonAnyMap::lines(const AnyPath& path) const {
  const auto* points = std::get_if<std::vector<Point>>(&path);
  return notes_.lon_lat && points ? drawn_lines(*points) : AnyMap::lines(path);
}

PolygonQuery door_query(const PolygonMap& map, const Options& options) {
  PolygonQuery query;
  query.open.assign(options.texts("open").begin(), options.texts("open").end());
  query.closed.assign(options.texts("close").begin(), options.texts("close").end());
  std::vector<std::uint8_t> door_closed;
  map.impl().doors_for(query, door_closed);
  return query;
}

PolygonQuery polygon_query(const PolygonMap& map, const Options& options) {
  const auto common = common_query<PolygonQuery>(options);
  PolygonQuery query = door_query(map, options);
  query.algorithm = common.algorithm;
  query.budget = common.budget;
  query.snap = options.amount("snap").value_or(0);
  return query;
}

void PolygonAnyMap::archive_extras(Archive& archive) { archive("notes", notes_); }

Chart PolygonAnyMap::chart(const Options& options) const {
  Chart chart = AnyMap::chart(options);
  chart.place = [this](Point point) -> std::optional<AnyPlace> {
    if (notes_.lon_lat && (std::abs(point.x) > 360 || std::abs(point.y) > 90)) return std::nullopt;
    return point;
  };
  chart.mesh = [this] { return mesh_lines(map()); };
  return chart;
}

std::unique_ptr<AnyRouter> PolygonAnyMap::router(const Options& options) const {
  RayOptions ray{.length = options.amount("ray-length").value_or(infinity)};
  if (const auto text = options.text("direction")) {
    const auto parts = split(*text, ',');
    if (parts.size() != 2) fail("--direction is DX,DY, found {}", in_quotes(*text));
    ray.direction = {finite_number(parts[0], "--direction"),
                     finite_number(parts[1], "--direction")};
  }
  return make_router<PolygonAnyRouter>(polygon_query(map(), options), ray);
}

Scene PolygonAnyMap::draw(const Overlay& overlay, const Options& options) const {
  Scene scene = polygon_scene(map(), door_query(map(), options), overlay, options.flag("mesh"));
  scene.y_up = !notes_.y_down;
  return scene;
}

std::string PolygonAnyMap::convert(std::string_view extension, const Options& options) const {
  std::ignore = door_query(map(), options);
  return convert_shapes(map().shapes(), {extension, notes_.crs, map().options().radius}, options);
}

std::string convert_shapes(Shapes shapes, PolygonConversion conversion, const Options& options) {
  const bool keeps_doors = conversion.extension == ".geojson" && conversion.radius == 0;
  for (Door& door : shapes.doors) {
    const auto is_named = [&](const char* option) {
      return std::ranges::count(options.texts(option), door.name) > 0;
    };
    if (is_named("open") || is_named("close")) {
      door.open = is_named("open");
    } else if (!keeps_doors) {
      fail("only .geojson without a radius keeps doors; fix the door {} with --open or --close",
           in_quotes(door.name));
    }
  }
  conversion.margin = options.amount("margin");
  conversion.note = [&](std::string text) { options.note(std::move(text)); };
  return convert_polygons(std::move(shapes), conversion);
}

}  // namespace beeway
