#include "maps/mesh/polygons/polygon_search.h"

#include "maps/mesh/globe/long_stretches.h"
#include "maps/mesh/polygons/reach_region.h"

namespace beeway {

template <class Geometry>
void PolygonSearch<Geometry>::begin(const PolygonQuery& query) {
  if (query.algorithm == Algorithm::bfs) {
    fail("breadth-first search needs steps of one cost, which a polygon map does not have");
  }
  if (!(query.budget >= 0)) fail("the budget must not be negative, found {}", query.budget);
  if (!(query.snap >= 0)) fail("the snapping distance must not be negative, found {}", query.snap);
  map_.doors_for(query, door_closed_);
  active_ = &as_given_;
  if (door_closed_ == map_.source.door_closed) return;
  if (!altered_)
    altered_ = std::make_unique<Altered>(space_.laid, as_given_.graph(), map_.source.door_closed);
  if (altered_->door_closed != door_closed_) {
    set_doors(altered_->mesh, space_.laid.geometry(), door_closed_, altered_->door_closed);
    if (altered_->unmoved) altered_->unmoved->set_doors(door_closed_);
    altered_->door_closed = door_closed_;
  }
  active_ = &altered_->router;
}

template <class Geometry>
void PolygonSearch<Geometry>::place(Point point, End& end) const {
  end.position = end.anchor.site.at = space_.position(point);
  end.place = point;
  end.moved = 0;
  space_.laid.locate(active_->mesh(), end.position, end.anchor.faces);
  if (end.anchor.is_free()) return;
  // Where two curves meet, the way out of a fringe is longer than the fringe is thick.
  const double radius = map_.options.radius;
  if (radius > 0 && space_.clearance.allows(end.position, end.position, door_closed_)) {
    snapper().snap(end.anchor, 16 * offset_excess * radius);
  } else if (radius == 0) {
    snapper().snap(end.anchor, space_.fringe_at(point));
  }
}

template <class Geometry>
void PolygonSearch<Geometry>::snap_ends(double limit) {
  const std::array<bool, 2> was_free = {start_.anchor.is_free(), goal_.anchor.is_free()};
  if (was_free[0] && was_free[1]) return;
  snapper().snap(start_.anchor, goal_.anchor, limit);
  for (End* end : {&start_, &goal_}) {
    if (was_free[end == &goal_ ? 1 : 0] || !end->is_in_fringe()) continue;
    end->moved = Geometry::length(end->position, end->anchor.site.at);
    end->position = end->anchor.site.at;
    end->place = space_.place(end->anchor.site);
  }
}

// The search may look a little beyond the budget, which is then applied to the finished cost.
template <class Geometry>
LastTurn PolygonSearch<Geometry>::search(const PolygonQuery& query, double budget) {
  double allowance = widened<Geometry>(budget) * (1 + 0x1p-40);
  for (const End* end : {&start_, &goal_}) {
    if (end->is_in_fringe()) allowance += 2 * Geometry::length(end->position, end->anchor.site.at);
  }
  trail_.clear();
  const LastTurn last = active_->shortest(
      start_.anchor, goal_.anchor,
      {allowance, query.algorithm != Algorithm::dijkstra, query.explored ? &trail_ : nullptr});
  for (const Site& site : trail_) query.explored->push_back(space_.place(site));
  return last;
}

// Makes the trail run between the ends themselves, and returns its length.
template <class Geometry>
double PolygonSearch<Geometry>::join_fringes() {
  const bool has_radius = map_.options.radius > 0;
  if (trail_.size() == 1) trail_.push_back(trail_[0]);
  if (has_radius && start_.is_in_fringe()) trail_.insert(trail_.begin(), trail_.front());
  if (has_radius && goal_.is_in_fringe()) trail_.push_back(trail_.back());
  trail_.front() = {start_.position};
  trail_.back() = {goal_.position};
  for (const End* end : {&start_, &goal_}) {
    if (has_radius && end->is_in_fringe()) space_.clearance.tighten(trail_, door_closed_);
    std::ranges::reverse(trail_);
  }
  trail_.erase(std::ranges::unique(trail_, {}, &Site::at).begin(), trail_.end());
  return trail_length<Geometry>(trail_);
}

template <class Geometry>
std::vector<Point> PolygonSearch<Geometry>::path() const {
  std::vector<Point> places(trail_.size());
  for (std::size_t i = 1; i + 1 < places.size(); ++i) places[i] = space_.place(trail_[i]);
  places.back() = goal_.place;
  places.front() = start_.place;
  return places;
}

template <class Geometry>
PolygonRoute PolygonSearch<Geometry>::route(Point from, Point to, const PolygonQuery& query,
                                            double budget, bool with_path) {
  place(from, start_);
  place(to, goal_);
  snap_ends(query.snap);
  const auto without_route = [&](Status status) {
    return PolygonRoute{{.status = status}, start_.moved, goal_.moved};
  };
  if (!start_.anchor.is_free()) return without_route(Status::start_blocked);
  if (!goal_.anchor.is_free()) return without_route(Status::goal_blocked);
  if (!start_.anchor.is_connected(active_->mesh(), goal_.anchor))
    return without_route(Status::unreachable);
  const LastTurn last = search(query, budget);
  if (last.cost == infinity)
    return without_route(budget < infinity ? Status::budget_exceeded : Status::unreachable);
  const bool fringed = start_.is_in_fringe() || goal_.is_in_fringe();
  const bool is_long = !Geometry::is_flat && last.cost >= least_long_stretch;
  if (with_path || fringed || is_long)
    active_->space().trace(start_.anchor.site, last.turn, goal_.anchor.site, trail_);
  double cost = last.cost;
  if constexpr (!Geometry::is_flat) {
    if (is_long)
      cost = follow_geodesics(space_.laid, *active_, start_.anchor, goal_.anchor, trail_);
  }
  if (fringed) cost = join_fringes();
  if (cost > budget) return without_route(Status::budget_exceeded);
  return {{Status::ok, cost, with_path ? path() : std::vector<Point>()}, start_.moved, goal_.moved};
}

template <class Geometry>
PolygonReach PolygonSearch<Geometry>::reach(std::span<const Point> starts,
                                            const PolygonQuery& query) {
  std::vector<Anchor<Geometry>> anchors;
  std::vector<Point> places;
  for (const Point point : starts) {
    place(point, start_);
    const bool was_free = start_.anchor.is_free();
    snapper().snap(start_.anchor, query.snap);
    if (!start_.anchor.is_free()) continue;
    anchors.push_back(start_.anchor);
    places.push_back(was_free ? point : space_.place(start_.anchor.site));
  }
  return reach_region(space_, *active_, anchors, places, query.budget);
}

template <class Geometry>
Sight PolygonSearch<Geometry>::line_of_sight(Point from, Point to) {
  place(from, start_);
  place(to, goal_);
  if (!start_.anchor.is_free()) return {false, from, 0};
  Gaze<Geometry>& gaze = active_->gaze();
  if (gaze.sees(start_.anchor, goal_.anchor) ||
      (map_.options.radius > 0 &&
       space_.clearance.allows(start_.position, goal_.position, door_closed_))) {
    return {true, to, Geometry::length(start_.position, goal_.position)};
  }
  const Mesh& mesh = active_->mesh();
  const auto& points = space_.laid.points;
  Site end = gaze.last_stop();
  for (const std::uint32_t wall : gaze.walls()) {
    const Site hit{typename Geometry::Crossing{points[mesh.edges[wall].vertex],
                                               points[mesh.head(wall)], start_.anchor.site.at,
                                               goal_.anchor.site.at}
                       .rounded()};
    if (Geometry{}.is_between(end, hit, goal_.anchor.site) || hit.at == goal_.anchor.site.at) {
      end = {snapper().settle(hit.at, wall).value_or(hit.at)};
    }
  }
  if (end.at == start_.anchor.site.at) return {false, from, 0};
  return {false, space_.place(end), Geometry::length(start_.position, end.at)};
}

template <class Geometry>
Sight PolygonSearch<Geometry>::cast_ray(Point from, Point direction, double budget) {
  require_in_range(direction);
  if (magnitude(flushed(direction)) == 0) fail("a ray needs a direction, found 0,0");
  const typename Geometry::Chart chart{space_.position(from)};
  const auto after = [&](double run) {
    return space_.place({chart.travel(direction * (run / norm(direction)))});
  };
  if constexpr (Geometry::is_flat) {
    Box bounds = space_.laid.bounds;
    bounds.add(from);
    // A power of two keeps the direction exact.
    const double beyond = 4 * std::max(bounds.size(), magnitude(from) * 0x1p-20) + 1e-60;
    Sight sight = line_of_sight(
        from, from + direction * std::exp2(std::ceil(std::log2(beyond / norm(direction)))));
    if (sight.clear) sight.distance = infinity;
    const bool stopped = !sight.clear && (sight.distance < budget || sight.distance == 0);
    return stopped || budget == infinity ? sight : Sight{true, after(budget), budget};
  } else {
    constexpr double longest_ray = 19'000'000;
    return line_of_sight(from, after(std::min(budget, longest_ray)));
  }
}

template class PolygonSearch<Plane>;
template class PolygonSearch<Sphere>;

}  // namespace beeway
