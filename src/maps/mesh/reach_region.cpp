// The region is the union of views: from the start, and from each turn in the directions that are
// taut there, as far as the budget left allows. The map's own clean-up unites them.
#include "maps/mesh/reach_region.h"

#include "maps/mesh/lon_lat.h"
#include "maps/mesh/outline.h"
#include "maps/mesh/view.h"

namespace beeway {
namespace {

constexpr double max_globe_budget = 9'000'000;
constexpr std::size_t max_view_points = 10'000'000;

// Rounding could leave a crack between a turn's view and the one before it, which share a ray.
// So the ray's far end is moved a little into the earlier view.
void overlap_parent(Ring& ring, Point root, Side side, double grain) {
  const auto apex = std::ranges::find(ring, root);
  if (apex == ring.end() || ring.size() < 3) return;
  std::ranges::rotate(ring, apex);
  Point& end = side == left_side ? ring[1] : ring.back();
  if (end != root) end = end + left_normal(end - root) * (side == left_side ? -grain : grain);
}

// Drops the points and slivers that only rounding put there.
void smooth(Ring& ring, double grain) {
  const auto is_flat = [&](Point a, Point b, Point c) {
    return std::abs(cross(a - b, c - b)) <= grain * std::max(distance(a, b), distance(b, c));
  };
  Ring kept;
  for (const Point point : ring) {
    while (kept.size() > 1 && is_flat(kept[kept.size() - 2], kept.back(), point)) kept.pop_back();
    kept.push_back(point);
  }
  std::size_t first = 0;
  while (kept.size() >= first + 3) {
    if (is_flat(kept[kept.size() - 2], kept.back(), kept[first])) {
      kept.pop_back();
    } else if (is_flat(kept.back(), kept[first], kept[first + 1])) {
      ++first;
    } else {
      break;
    }
  }
  ring.assign(kept.begin() + static_cast<std::ptrdiff_t>(first), kept.end());
  if (ring.size() < 3) ring.clear();
}

std::vector<Polygon> unite(const BoundariesOf<Point>& views, double grain) {
  const FlatMesh united = build_mesh(views);
  std::vector<Polygon> region = outline_of(united, united.mesh).parts;
  for (Polygon& polygon : region) {
    smooth(polygon.shell, grain);
    for (Ring& hole : polygon.holes) smooth(hole, grain);
    std::erase(polygon.holes, Ring{});
  }
  std::erase_if(region, [](const Polygon& polygon) { return polygon.shell.empty(); });
  return region;
}

std::vector<Polygon> whole_parts(const FlatMesh& flat, const Mesh& state,
                                 std::span<const Anchor<Plane>> starts) {
  std::vector<Polygon> parts = outline_of(flat, state).parts;
  std::vector<Polygon> region;
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    const auto holds = [&](const Anchor<Plane>& start) { return start.reaches_part(state, part); };
    if (std::ranges::none_of(starts, holds)) continue;
    if (parts[part].shell.empty()) fail("the open plane has no end, so reach needs a budget");
    region.push_back(std::move(parts[part]));
  }
  return region;
}

// A hemisphere as seen from the globe's centre, so that great circles are straight.
class Gnomonic {
 public:
  explicit Gnomonic(UnitVector centre)
      : centre_(centre),
        across_(normalised(
            cross(std::abs(centre.z) < 0.9 ? UnitVector{0, 0, 1} : UnitVector{1, 0, 0}, centre))),
        up_(cross(centre, across_)) {}

  Point operator()(UnitVector p) const {
    return Point{dot(p, across_), dot(p, up_)} * (1 / dot(p, centre_));
  }

  // Adds a polygon of this chart to shapes in longitude and latitude.
  void add(const Polygon& polygon, BoundariesOf<Point>& shapes) const {
    const Ring shell = in_degrees(polygon.shell);
    shapes.add(Chains::walkable_shell, no_id, shell);
    const auto [west, east] = std::ranges::minmax(shell, {}, &Point::x);
    for (const Ring& ring : polygon.holes) {
      const Ring hole = in_degrees(ring);
      for (const double shift : {-360, 0, 360}) {
        Ring moved = hole;
        for (Point& point : moved) point.x += shift;
        const auto [low, high] = std::ranges::minmax(moved, {}, &Point::x);
        if (high.x > west.x && low.x < east.x && std::max(-low.x, high.x) <= 540)
          shapes.add(Chains::hole, no_id, moved);
      }
    }
  }

 private:
  Ring in_degrees(const Ring& ring) const {
    Ring corners;
    for (const Point point : ring)
      corners.push_back(to_degrees(normalised(centre_ + across_ * point.x + up_ * point.y)));
    corners.push_back(corners[0]);
    Ring closed = along_great_circles(corners);
    // A ring that goes round a pole is closed through it.
    if (std::abs(closed.back().x - closed[0].x) > 180) {
      const double pole = std::copysign(90, centre_.z);
      closed.insert(closed.end(), {{closed.back().x, pole}, {closed[0].x, pole}});
    }
    return closed;
  }

  UnitVector centre_, across_, up_;
};

// Floods from one start after another, and keeps the cheapest way to each corner.
template <class Geometry>
class Surveyor {
 public:
  Surveyor(const FreeSpace<Geometry>& space, MeshRouter<Geometry>& router, double budget)
      : space_(space),
        router_(router),
        budget_(budget),
        corners_(router.mesh().corners.size(), {.cost = infinity}) {}

  // Adds each view to `views`, if that is given, as `flatten` charts it.
  template <class Flatten>
  void survey(const Anchor<Geometry>& start, Point place, Flatten flatten, double grain,
              BoundariesOf<Point>* views) {
    SearchSpace<Geometry>& found = router_.space();
    const auto keep = [&](View<Geometry>& view, Node turn) {
      const auto& root = found.sweep.root();
      note_corners(view.corners, root, turn == no_node ? place : space_.place(root),
                   turn == no_node ? 0 : found.labels.cost(turn));
      if (!views) return;
      Ring ring;
      for (const auto position : view.ring()) ring.push_back(flushed(flatten(position)));
      if (turn != no_node) overlap_parent(ring, flatten(root.at), side_of(turn), grain);
      views->add(Chains::walkable_shell, no_id, ring);
      if (views->points.size() > max_view_points)
        fail("the region is too intricate; lower the budget");
    };
    router_.flood(start, budget_);
    View<Geometry> first(found.sweep, start.site.at, start.site.at, budget_);
    found.sweep.from_site(start.site, start.faces, first);
    keep(first, no_node);
    for (Node turn = 0; turn < found.labels.size(); ++turn) {
      if (!found.labels.has(turn) || found.is_outdone(turn)) continue;
      const auto before = found.site_before(turn, start.site);
      View<Geometry> view(found.sweep, found.site_of(turn).at, before.at,
                          budget_ - found.labels.cost(turn));
      found.sweep.from_turn(turn, before, view);
      keep(view, turn);
    }
  }

  Reach<Point> table(std::span<const Point> starts) const {
    Reach<Point> reached;
    for (const Point start : starts) reached.push_back({start, start, 0});
    std::ranges::copy_if(corners_, std::back_inserter(reached), [&](const Reached<Point>& corner) {
      return corner.cost < infinity && std::ranges::count(starts, corner.place) == 0;
    });
    return reached;
  }

 private:
  void note_corners(const std::vector<std::uint32_t>& seen, const typename Geometry::Site& root,
                    Point place, double before) {
    for (const std::uint32_t corner : seen) {
      const auto site = router_.space().sweep.site_of_corner(corner);
      const double cost = before + Geometry::length(root.at, site.at);
      if (cost <= budget_ && cost < corners_[corner].cost)
        corners_[corner] = {space_.place(site), place, cost};
    }
  }

  const FreeSpace<Geometry>& space_;
  MeshRouter<Geometry>& router_;
  double budget_;
  Reach<Point> corners_;
};

BoundariesOf<Point> no_ground() {
  BoundariesOf<Point> shapes;
  shapes.open_plane = false;
  return shapes;
}

}  // namespace

PolygonReach reach_region(const FreeSpace<Plane>& space, MeshRouter<Plane>& router,
                          std::span<const Anchor<Plane>> starts, std::span<const Point> places,
                          double budget) {
  const bool bounded = budget <= max_coordinate;
  PolygonReach reach;
  if (!bounded) reach.region = whole_parts(space.laid, router.mesh(), starts);
  Surveyor surveyor(space, router, budget);
  BoundariesOf<Point> views = no_ground();
  const double range =
      space.laid.is_open_plane() ? budget : std::min(budget, space.laid.bounds.size());
  double grain = 0;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    grain = std::max(grain, 0x1p-46 * (magnitude(places[i]) + range));
    surveyor.survey(starts[i], places[i], std::identity{}, grain, bounded ? &views : nullptr);
  }
  if (bounded) reach.region = unite(views, 16 * grain);
  reach.corners = surveyor.table(places);
  return reach;
}

// Each start's views are united on a chart of its own, and the starts' regions in degrees.
PolygonReach reach_region(const FreeSpace<Sphere>& space, MeshRouter<Sphere>& router,
                          std::span<const Anchor<Sphere>> starts, std::span<const Point> places,
                          double budget) {
  if (budget > max_globe_budget)
    fail("on the globe, reach needs a budget of at most {} m", max_globe_budget);
  constexpr double grain = 0x1p-42;
  Surveyor surveyor(space, router, budget);
  BoundariesOf<Point> regions = no_ground();
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const Gnomonic chart(starts[i].site.at);
    BoundariesOf<Point> views = no_ground();
    surveyor.survey(starts[i], places[i], chart, grain, &views);
    for (const Polygon& polygon : unite(views, 16 * grain)) chart.add(polygon, regions);
  }
  return {unite(wrapped(regions), 1e-11), surveyor.table(places)};
}

}  // namespace beeway
