#include "app/surfaces/surface_any_map.h"

#include "io/surfaces/surface_formats.h"
#include "io/surfaces/surface_scene.h"
#include "io/text.h"
#include "maps/mesh/surface/surface_impl.h"

namespace beeway {

Facts facts_of(const SurfaceRoute& route) {
  Facts facts;
  if (route.start_moved > 0 || route.goal_moved > 0) {
    facts = {{"start_moved", route.start_moved}, {"goal_moved", route.goal_moved}};
  }
  if (!route.link_steps.empty()) {
    facts.push_back(
        {"link_steps", std::vector<Value>(route.link_steps.begin(), route.link_steps.end())});
  }
  return facts;
}

namespace {

class SurfaceAnyRouter : public TypedRouter<Surface> {
 public:
  SurfaceAnyRouter(const Surface& map, const SurfaceQuery& query)
      : TypedRouter{map, query}, map_{map} {}

  AnyRoute route(const AnyPlace& from, const AnyPlace& to, Detail detail) override {
    AnyRoute found = with_warning(TypedRouter::route(from, to, needed(detail)), detail);
    if (found.status == Status::start_blocked || found.status == Status::goal_blocked) {
      const Point3 end = std::get<Point3>(found.status == Status::start_blocked ? from : to);
      found.facts.push_back({"snap_needed", distance(end, map_.nearest_point(end))});
    }
    return found;
  }

  AnyRoute nearest(const AnyPlace& from, std::span<const AnyPlace> goals, Detail detail) override {
    return with_warning(TypedRouter::nearest(from, goals, needed(detail)), detail);
  }

  [[nodiscard]] std::vector<std::string> fact_names() const override {
    std::vector<std::string> names;
    if (query_.snap > 0) names = {"start_moved", "goal_moved"};
    if (!map_.impl().links.empty()) names.emplace_back("link_steps");
    if (map_.count_steep_faces() > 0) names.emplace_back("warning");
    return names;
  }

 private:
  // Only the path tells whether a route climbs a steep face.
  [[nodiscard]] Detail needed(Detail detail) const {
    return map_.count_steep_faces() > 0 ? std::max(detail, Detail::path) : detail;
  }

  [[nodiscard]] AnyRoute with_warning(AnyRoute route, Detail detail) const {
    if (map_.crosses_steep_face(std::get<std::vector<Point3>>(route.path))) {
      route.facts.push_back({"warning",
                             "the route climbs a face steeper than 45 degrees: "
                             "give --bake for a raw level or --slope for a limit"});
    }
    if (route.status == Status::unreachable && map_.count_steep_faces() > 0) {
      route.facts.push_back({"warning", "the model has walls: give --bake if it is a raw level"});
    }
    if (detail == Detail::cost) std::get<std::vector<Point3>>(route.path).clear();
    return route;
  }

  const Surface& map_;
};

Camera camera_for(const Surface& surface, const Options& options) {
  const auto view = options.text("view");
  if (!view) return {surface.up(), 25, 45};
  const auto angles = split(*view, ',');
  if (angles.size() != 2)
    fail("--view takes two angles, such as 25,45; found {}", in_quotes(*view));
  return {surface.up(), finite_number(angles[0], "--view"), finite_number(angles[1], "--view")};
}

std::vector<Value> surface_repairs(const SurfaceReport& report) {
  std::vector<Value> repairs;
  for (const auto& [kind, count] : {std::pair{"vertex welded", report.welded_vertices},
                                    {"T-junction joined", report.t_junctions},
                                    {"face without area", report.empty_faces},
                                    {"repeated face", report.repeated_faces}}) {
    if (count > 0) repairs.emplace_back(Facts{{"kind", kind}, {"count", count}});
  }
  return repairs;
}

}  // namespace

Facts SurfaceAnyMap::info() const {
  const Surface& surface = map();
  const SurfaceReport& report = surface.report();
  Box3 bounds;
  for (const Point3& point : surface.vertices()) bounds.add(point);
  Facts facts{{"kind", "surface"},
              {"units", "as drawn"},
              {"up", std::string(1, "xyz"[static_cast<int>(surface.up())])},
              {"bounds", AnyPath{std::vector{bounds.low, bounds.high}}},
              {"vertices", surface.vertices().size()},
              {"faces", surface.impl().network.face_count()},
              {"steep_faces", surface.count_steep_faces()}};
  if (report.sloping_faces > 0) facts.push_back({"faces_over_slope", report.sloping_faces});
  facts.insert(facts.end(), {{"links", surface.impl().links.size()},
                             {"parts", surface.count_parts()},
                             {"method", surface.impl().table.exists() ? "route table" : "astar"},
                             {"repairs", surface_repairs(report)},
                             {"unjoined", report.unjoined}});
  if (report.unjoined > 0) facts.push_back({"unjoined_places", AnyPath{report.unjoined_places}});
  return facts;
}

AnyPlace SurfaceAnyMap::place_at(std::span<const double> coordinates) const {
  const Point3 point{coordinates[0], coordinates[1], coordinates[2]};
  require_in_space(point);
  return point;
}

std::unique_ptr<AnyRouter> SurfaceAnyMap::router(const Options& options) const {
  auto query = common_query<SurfaceQuery>(options);
  query.snap = options.amount("snap").value_or(0);
  return std::make_unique<SurfaceAnyRouter>(map(), query);
}

Scene SurfaceAnyMap::draw(const Overlay& overlay, const Options& options) const {
  return surface_scene(map(), camera_for(map(), options), overlay, options.flag("mesh"));
}

std::string SurfaceAnyMap::model(std::string_view extension, const Overlay& overlay) const {
  const auto* path =
      overlay.route != nullptr ? std::get_if<std::vector<Point3>>(&overlay.route->path) : nullptr;
  return write_surface(map(), extension, path != nullptr ? *path : std::span<const Point3>{});
}

Chart SurfaceAnyMap::chart(const Options& options) const {
  const Camera camera = camera_for(map(), options);
  return {.point = [camera](const AnyPlace& place) { return camera.flat(std::get<Point3>(place)); },
          .place = [this, camera](Point point) -> std::optional<AnyPlace> {
            return camera.pick(map(), point);
          },
          .mesh = [this, camera] { return mesh_lines(map(), camera); }};
}

std::string SurfaceAnyMap::convert(std::string_view extension, const Options& options) const {
  std::string bytes = write_surface(map(), extension, {});
  if (!map().impl().links.empty())
    options.note("only .bwy keeps links; give --links again to route on this file");
  return bytes;
}

}  // namespace beeway
