#include "io/polygons/polygon_scene.h"

#include "maps/mesh/corners.h"
#include "maps/mesh/globe/lon_lat.h"
#include "maps/mesh/polygons/polygon_map_impl.h"
#include "maps/mesh/shapes/outline.h"

namespace beeway {
namespace {

constexpr Colour closed_door_colour{150, 92, 44};
constexpr Colour open_door_colour{222, 196, 160};
constexpr Colour clearance_colour{150, 156, 172};
constexpr Colour region_colour{112, 196, 192, 150};

// The mesh's walls, or else the edges between its faces, with the doors as the query has them.
template <class Geometry>
std::vector<Polyline> edge_lines(const PolygonMap::Impl& map, const FreeSpace<Geometry>& space,
                                 const PolygonQuery& query, bool walls) {
  std::vector<std::uint8_t> door_closed;
  map.doors_for(query, door_closed);
  Mesh mesh = space.laid.mesh;
  const Geometry geometry = space.laid.geometry();
  set_doors(mesh, geometry, door_closed);
  std::vector<Polyline> lines;
  for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
    if (walls ? mesh.edges[edge].twin != no_id : mesh.edges[edge].twin > edge) continue;
    if (mesh.part_of_face(mesh.face_of_edge[edge]) == no_id) continue;
    const std::array ends = {geometry.site(mesh.edges[edge].vertex),
                             geometry.site(mesh.head(edge))};
    if (!std::ranges::all_of(
            ends, [&](const auto& end) { return space.laid.bounds.meets({end.at, end.at}); }))
      continue;
    const Polyline line = {space.place(ends[0]), space.place(ends[1])};
    if (Geometry::is_flat || std::abs(line[0].x - line[1].x) < 90) lines.push_back(line);
  }
  return lines;
}

std::vector<Polyline> edge_lines(const PolygonMap::Impl& map, const PolygonQuery& query,
                                 bool walls) {
  return map.options.lon_lat ? edge_lines(map, map.globe, query, walls)
                             : edge_lines(map, map.plane, query, walls);
}

std::vector<Ring> rings_of(const std::vector<Polygon>& polygons) {
  std::vector<Ring> rings;
  for (const Polygon& polygon : polygons) {
    rings.push_back(polygon.shell);
    rings.insert(rings.end(), polygon.holes.begin(), polygon.holes.end());
  }
  std::erase(rings, Ring{});
  return rings;
}

void draw_ground(Scene& scene, const FlatMesh& flat) {
  Box page{scene.bounds.low, scene.bounds.high};
  if (!flat.is_open_plane() && !flat.bounds.empty()) page = flat.bounds.grown(5 / scene.scale());
  const bool open = flat.is_open_plane();
  scene.add(Areas{{box(page.low, page.high).shell}, open ? palette::ground : palette::wall});
  scene.add(Areas{flat.loops(flat.mesh), open ? palette::wall : palette::ground});
}

void draw_thin_walls(Scene& scene, const FlatMesh& flat) {
  Lines lines{{}, palette::wall, 3};
  for (const Segment& wall : outline_of(flat, flat.mesh).thin_walls)
    lines.lines.push_back({wall.from, wall.to});
  scene.add(std::move(lines));
}

void draw_doors(Scene& scene, const std::vector<Door>& doors,
                std::span<const std::uint8_t> closed) {
  constexpr std::size_t max_labels = 40;
  for (std::size_t door = 0; door < doors.size(); ++door) {
    const Colour colour = closed[door] != 0 ? closed_door_colour : open_door_colour;
    Box bounds;
    for (const Polygon& polygon : doors[door].obstacles) {
      scene.add(Areas{rings_of({polygon}), colour});
      for (const Point point : polygon.shell) bounds.add(point);
    }
    scene.add(Lines{doors[door].walls, colour, 4});
    for (const Polyline& wall : doors[door].walls) {
      for (const Point point : wall) bounds.add(point);
    }
    if (doors.size() > max_labels || bounds.empty()) continue;
    // Beside the door, on its long side, where the name does not lie on the wall that holds it.
    const Point size = bounds.high - bounds.low;
    const double half_name = 4.0 * static_cast<double>(doors[door].name.size());
    const Point aside = size.x > size.y ? Point{0, size.y / 2 + 14 / scene.scale()}
                                        : Point{size.x / 2 + (half_name + 8) / scene.scale(), 0};
    scene.add(Label{bounds.low + size * 0.5 + aside, doors[door].name, closed_door_colour});
  }
}

std::vector<Point> points_in(const AnyPath& path) {
  const auto* points = std::get_if<std::vector<Point>>(&path);
  return points ? *points : std::vector<Point>{};
}

std::vector<Point> points_in(const std::vector<AnyPlace>& places) {
  std::vector<Point> points;
  points.reserve(places.size());
  for (const AnyPlace& place : places) points.push_back(std::get<Point>(place));
  return points;
}

// What an answer adds to the picture.
struct Marks {
  Marks(const Overlay& overlay, bool lon_lat)
      : starts(points_in(overlay.starts)), goals(points_in(overlay.goals)) {
    Polyline path;
    if (overlay.route) path = points_in(overlay.route->path);
    if (overlay.route) explored = points_in(overlay.route->explored);
    if (const auto* area =
            overlay.reach ? std::get_if<ReachedArea>(&overlay.reach->reached) : nullptr) {
      region = rings_of(area->polygons);
    }
    for (const Fact& fact : overlay.sight ? *overlay.sight : Facts{}) {
      const auto* end = std::get_if<AnyPlace>(&fact.value.held);
      if (end && fact.name == "end") path = {starts[0], std::get<Point>(*end)};
    }
    lines = lon_lat ? drawn_lines(path) : std::vector<Polyline>{path};
  }

  [[nodiscard]] Box bounds() const {
    Box all;
    for (const auto& chains : {std::vector{starts, goals}, lines, region}) {
      for (const Polyline& chain : chains)
        std::ranges::for_each(chain, [&](Point point) { all.add(point); });
    }
    return all;
  }

  std::vector<Point> starts, goals, explored;
  std::vector<Polyline> lines;
  std::vector<Ring> region;
};

}  // namespace

std::vector<Polyline> mesh_lines(const PolygonMap& map, const PolygonQuery& query) {
  return edge_lines(map.impl(), query, false);
}

Scene polygon_scene(const PolygonMap& map, const PolygonQuery& query, const Overlay& overlay,
                    bool with_mesh, std::vector<Areas> tints) {
  const PolygonMap::Impl& impl = map.impl();
  const PolygonOptions& options = impl.options;
  const std::vector<Door> doors =
      impl.source.door_names.empty() ? std::vector<Door>{} : map.shapes().doors;
  const bool is_as_drawn = doors.empty() && options.radius == 0 && !options.lon_lat;
  const FlatMesh drawn = is_as_drawn ? impl.plane.laid : build_mesh(impl.source.split_by_door()[0]);
  std::vector<std::uint8_t> door_closed;
  impl.doors_for(query, door_closed);

  Marks marks{overlay, options.lon_lat};
  Box bounds = marks.bounds();
  bounds.add(drawn.bounds);
  bounds.add(impl.plane.laid.bounds);
  for (const Areas& tint : tints) {
    for (const Ring& ring : tint.rings) {
      for (const Point point : ring) bounds.add(point);
    }
  }
  if (bounds.empty()) bounds.add(Point{});
  if (drawn.is_open_plane() && !(options.lon_lat && bounds.size() > 300))
    bounds = bounds.grown(bounds.size() / 40);
  Scene scene{.bounds = {bounds.low, bounds.high}, .y_up = true};
  if (options.lon_lat) scene.x_stretch = east_scale(bounds);
  draw_ground(scene, drawn);
  for (Areas& tint : tints) scene.add(std::move(tint));
  scene.add(Areas{std::move(marks.region), region_colour});
  if (with_mesh) scene.add(Lines{mesh_lines(map, query), palette::faint_line, 0.8});
  if (options.radius > 0) scene.add(Lines{edge_lines(impl, query, true), clearance_colour, 0.8});
  draw_doors(scene, doors, door_closed);
  draw_thin_walls(scene, drawn);
  scene.add(Dots{std::move(marks.explored), palette::explored, 3.5});
  for (Polyline& line : marks.lines) scene.add_route(std::move(line));
  scene.add_ends(std::move(marks.starts), std::move(marks.goals));
  return scene;
}

}  // namespace beeway
