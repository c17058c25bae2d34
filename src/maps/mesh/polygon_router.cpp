#include "base/fail.h"
#include "geometry/offset.h"
#include "maps/mesh/polygon_router_impl.h"
#include "maps/mesh/reach_region.h"

namespace beeway {

Router<PolygonMap>::Impl::Impl(PolygonMap shared)
    : keeper(std::move(shared)),
      map(keeper.impl()),
      as_given(map.flat.mesh, map.flat.plane(), &map.graph) {}

void Router<PolygonMap>::Impl::begin(const PolygonQuery& query) {
  if (query.algorithm == Algorithm::bfs) {
    fail("breadth-first search needs steps of one cost, which a polygon map does not have");
  }
  if (!(query.budget >= 0)) fail("the budget must not be negative, found {}", query.budget);
  if (!(query.snap >= 0)) fail("the snapping distance must not be negative, found {}", query.snap);
  map.doors_for(query, door_closed);
  active = &as_given;
  if (door_closed == map.source.door_closed) return;
  if (!altered_) altered_ = std::make_unique<Altered>(map.flat);
  if (altered_->door_closed != door_closed) {
    set_doors(altered_->mesh, map.flat.plane(), door_closed);
    altered_->door_closed = door_closed;
  }
  active = &altered_->router;
}

void Router<PolygonMap>::Impl::place(Point point, End& end) const {
  require_in_range(point);
  end.place = end.anchor.site.at = flushed(point);
  end.moved = 0;
  map.flat.locate(active->mesh(), end.place, end.anchor.faces);
  const double radius = map.options.radius;
  if (!end.anchor.is_free() && radius > 0 &&
      map.clearance.allows(end.place, end.place, door_closed)) {
    // Near a spot where two arcs cross, the way out is longer than the fringe is thick.
    snapper().snap(end.anchor, 16 * offset_excess * radius);
  }
}

void Router<PolygonMap>::Impl::snap_ends(double limit) {
  const std::array<bool, 2> was_free = {start.anchor.is_free(), goal.anchor.is_free()};
  if (was_free[0] && was_free[1]) return;
  snapper().snap(start.anchor, goal.anchor, limit);
  for (End* end : {&start, &goal}) {
    if (was_free[end == &goal ? 1 : 0]) continue;
    end->moved = distance(end->place, end->anchor.site.at);
    end->place = end->anchor.site.at;
  }
}

void Router<PolygonMap>::Impl::join_fringes(PolygonRoute& route) const {
  std::vector<Point>& path = route.path;
  if (start.is_in_fringe()) path.insert(path.begin(), start.place);
  if (goal.is_in_fringe()) path.push_back(goal.place);
  for (const End* end : {&start, &goal}) {
    if (end->is_in_fringe()) map.clearance.tighten(path, door_closed);
    std::ranges::reverse(path);
  }
  path.erase(std::unique(path.begin(), path.end()), path.end());
  route.cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) route.cost += distance(path[i - 1], path[i]);
}

PolygonRoute Router<PolygonMap>::Impl::route(Point from, Point to, const PolygonQuery& query,
                                             double budget, bool with_path) {
  place(from, start);
  place(to, goal);
  snap_ends(query.snap);
  PolygonRoute route{{}, start.moved, goal.moved};
  const auto without_route = [&](Status status) {
    return PolygonRoute{{.status = status}, start.moved, goal.moved};
  };
  if (!start.anchor.is_free()) return without_route(Status::start_blocked);
  if (!goal.anchor.is_free()) return without_route(Status::goal_blocked);
  if (!start.anchor.is_connected(active->mesh(), goal.anchor))
    return without_route(Status::unreachable);

  // The search may look a little beyond the budget, which is then applied to the finished cost.
  const bool fringed = start.is_in_fringe() || goal.is_in_fringe();
  const double allowance = budget * (1 + 0x1p-40) + (fringed ? map.options.radius : 0);
  const LastTurn last =
      active->shortest(start.anchor, goal.anchor,
                       {allowance, query.algorithm != Algorithm::dijkstra, query.explored});
  if (last.cost == infinity) return without_route(Status::budget_exceeded);
  route.status = Status::ok;
  route.cost = last.cost;
  if (with_path || fringed) {
    route.path = active->space().path(start.anchor.site, last.turn, goal.anchor.site);
  }
  if (fringed) join_fringes(route);
  if (!with_path) route.path.clear();
  if (route.cost > budget) return without_route(Status::budget_exceeded);
  return route;
}

Router<PolygonMap>::Router(const PolygonMap& map) : impl_(std::make_unique<Impl>(map)) {}
Router<PolygonMap>::Router(Router&& other) noexcept = default;
Router<PolygonMap>& Router<PolygonMap>::operator=(Router&& other) noexcept = default;
Router<PolygonMap>::~Router() = default;

PolygonRoute Router<PolygonMap>::route(Point from, Point to, const PolygonQuery& query) {
  impl_->begin(query);
  return impl_->route(from, to, query, query.budget, !query.cost_only);
}

double Router<PolygonMap>::cost(Point from, Point to, const PolygonQuery& query) {
  impl_->begin(query);
  return impl_->route(from, to, query, query.budget, false).cost;
}

PolygonReach Router<PolygonMap>::reach(std::span<const Point> starts, const PolygonQuery& query) {
  impl_->begin(query);
  std::vector<Anchor<Plane>> anchors;
  for (const Point point : starts) {
    impl_->place(point, impl_->start);
    impl_->snapper().snap(impl_->start.anchor, query.snap);
    if (impl_->start.anchor.is_free()) anchors.push_back(impl_->start.anchor);
  }
  return reach_region(impl_->map.flat, *impl_->active, anchors, query.budget);
}

Sight Router<PolygonMap>::line_of_sight(Point from, Point to, const PolygonQuery& query) {
  Impl& router = *impl_;
  router.begin(query);
  router.place(from, router.start);
  router.place(to, router.goal);
  if (!router.start.anchor.is_free()) return {false, from, 0};
  Gaze<Plane>& gaze = router.active->gaze();
  if (gaze.sees(router.start.anchor, router.goal.anchor) ||
      (router.map.options.radius > 0 &&
       router.map.clearance.allows(from, to, router.door_closed))) {
    return {true, to, distance(from, to)};
  }
  const Mesh& mesh = router.active->mesh();
  const Point eye = router.start.anchor.site.at;
  Point end = gaze.last_stop().at;
  for (const std::uint32_t wall : gaze.walls()) {
    const Point hit =
        Crossing{eye, router.goal.anchor.site.at, router.map.flat.points[mesh.edges[wall].vertex],
                 router.map.flat.points[mesh.head(wall)]}
            .rounded();
    if (dot(hit - end, to - eye) > 0 && dot(hit - to, eye - to) >= 0)
      end = router.snapper().settle(hit, wall).value_or(hit);
  }
  return {false, end, distance(from, end)};
}

Sight Router<PolygonMap>::cast_ray(Point from, Point direction, const PolygonQuery& query) {
  require_in_range(from);
  require_in_range(direction);
  if (magnitude(flushed(direction)) == 0) fail("a ray needs a direction, found 0,0");
  Box bounds = impl_->map.flat.bounds;
  bounds.add(from);
  // A power of two keeps the direction exact.
  const double beyond = 4 * std::max(bounds.size(), magnitude(from) * 0x1p-20) + 1e-60;
  const double stretch = std::exp2(std::ceil(std::log2(beyond / norm(direction))));
  Sight sight = line_of_sight(from, from + direction * stretch, query);
  if (sight.clear) sight.distance = infinity;
  if (sight.distance < query.budget || query.budget == infinity ||
      (!sight.clear && sight.distance == 0))
    return sight;
  return {true, from + direction * (query.budget / norm(direction)), query.budget};
}

std::string_view Router<PolygonMap>::method(const PolygonQuery& query) const {
  if (query.algorithm == Algorithm::dijkstra) return "dijkstra";
  std::vector<std::uint8_t> door_closed;
  impl_->map.doors_for(query, door_closed);
  const bool by_graph = impl_->map.graph.exists() && door_closed == impl_->map.source.door_closed;
  return by_graph ? "corner graph" : "sweep";
}

}  // namespace beeway
