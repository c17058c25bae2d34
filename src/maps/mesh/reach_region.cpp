// The region is the union of views: from the start, and from each turn in the directions that are
// taut there, as far as the budget left allows. The map's own clean-up unites them.
#include "maps/mesh/reach_region.h"

#include "base/fail.h"
#include "geometry/offset.h"
#include "maps/mesh/outline.h"

namespace beeway {
namespace {

using FlatCone = Sweep<Plane>::Cone;

// A cone that ended: on a wall, or on an edge beyond the budget.
struct Window {
  double angle;
  Point right;
  Point left;
  Segment edge;
};

// What one root sees within a distance, as a ring.
class View : public Sweep<Plane>::Visitor {
 public:
  View(const Sweep<Plane>& sweep, Reach<Point>& corners, double budget)
      : sweep_(sweep), corners_(corners), budget_(budget) {}

  // `facing` is a direction in the view, from which angles are measured.
  void begin(double cost, Point facing) {
    cost_ = cost;
    range_ = budget_ - cost;
    facing_ = facing;
    windows_.clear();
  }

  bool enter(const FlatCone& cone) {
    const Segment edge = ends_of(cone.edge);
    if (sweep_.geometry().least_distance(root(), edge.from, edge.to) < range_) return true;
    add_window(cone, {edge.to, edge.from});
    return false;
  }

  void corner(std::uint32_t edge) {
    const Point point = ends_of(edge).from;
    const double cost = cost_ + distance(root(), point);
    Reached<Point>& known = corners_[sweep_.mesh().edges[edge].corner];
    if (cost <= budget_ && cost < known.cost) known = {point, root(), cost};
  }

  void wall(const FlatCone& cone) { add_window(cone, ends_of(cone.edge)); }

  // Counter-clockwise. Where the windows do not go all round, it passes through the root.
  Ring ring() {
    std::ranges::sort(windows_, {}, &Window::angle);
    Ring ring;
    for (std::size_t i = 0; i < windows_.size(); ++i) {
      const Window& window = windows_[i];
      const Point before = windows_[(i + windows_.size() - 1) % windows_.size()].left;
      if (distance(before, window.right) > 1e-9) ring.push_back(root());
      add_outline(window, ring);
    }
    return ring;
  }

 private:
  Point root() const { return sweep_.root().at; }
  Segment ends_of(std::uint32_t edge) const {
    const Point* points = sweep_.geometry().points;
    return {points[sweep_.mesh().edges[edge].vertex], points[sweep_.mesh().head(edge)]};
  }

  void add_window(const FlatCone& cone, Segment edge) {
    if (cone.right.at == root() || cone.left.at == root()) return;
    const auto heading = [&](const Sweep<Plane>::Ray& ray) {
      return (ray.at - root()) * (ray.sign / distance(ray.at, root()));
    };
    const Point right = heading(cone.right);
    const Point left = heading(cone.left);
    const Point middle = rotated(right, angle_between(right, left) / 2);
    windows_.push_back(
        {std::atan2(cross(facing_, middle), dot(facing_, middle)), right, left, edge});
  }

  static double angle_between(Point right, Point left) {
    return std::atan2(std::max(0.0, cross(right, left)), dot(right, left));
  }

  // Where a ray meets the window's edge.
  Point hit(Point heading, Segment edge) const {
    const auto offset = [&](Point end) {
      const double side = cross(heading, end - root());
      return std::abs(side) <= 0x1p-50 * magnitude(end - root()) ? 0 : side;
    };
    if (offset(edge.from) >= 0) return edge.from;
    if (offset(edge.to) <= 0) return edge.to;
    return edge.from +
           (edge.to - edge.from) * (offset(edge.from) / (offset(edge.from) - offset(edge.to)));
  }

  void add_arc(Point from, Point to, Ring& ring) const {
    const double angle = angle_between(from, to);
    const int steps = static_cast<int>(angle / offset_arc_step) + 1;
    for (int i = 0; i < steps; ++i)
      ring.push_back(root() + rotated(from, angle * i / steps) * range_);
    ring.push_back(root() + to * range_);
  }

  // The part of the wall that is in range, with arcs for the rest of the window.
  void add_outline(const Window& window, Ring& ring) const {
    if (sweep_.geometry().least_distance(root(), window.edge.from, window.edge.to) >= range_) {
      return add_arc(window.right, window.left, ring);
    }
    const Point first = hit(window.right, window.edge);
    const Point last = hit(window.left, window.edge);
    const Point nearest = nearest_on_segment(root(), first, last);
    if (distance(root(), nearest) >= range_) return add_arc(window.right, window.left, ring);
    const auto at_range = [&](Point outside) {
      const Point along = (outside - nearest) * (1 / distance(outside, nearest));
      const double ahead = dot(nearest - root(), along);
      const double aside = cross(nearest - root(), along);
      const double run = std::sqrt(std::max(0.0, range_ * range_ - aside * aside)) - ahead;
      return (nearest - root() + along * run) * (1 / range_);
    };
    distance(root(), first) > range_ ? add_arc(window.right, at_range(first), ring)
                                     : ring.push_back(first);
    distance(root(), last) > range_ ? add_arc(at_range(last), window.left, ring)
                                    : ring.push_back(last);
  }

  const Sweep<Plane>& sweep_;
  Reach<Point>& corners_;
  double budget_;
  double cost_ = 0;
  double range_ = 0;
  Point facing_;
  std::vector<Window> windows_;
};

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

std::vector<Polygon> unite(const Boundaries& views, double grain) {
  const FlatMesh united = build_flat_mesh(views);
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

}  // namespace

PolygonReach reach_region(const FlatMesh& flat, MeshRouter<Plane>& router,
                          std::span<const Anchor<Plane>> starts, double budget) {
  constexpr std::size_t max_view_points = 10'000'000;
  PolygonReach reach;
  const bool bounded = budget <= max_coordinate / 4;
  if (!bounded) reach.region = whole_parts(flat, router.mesh(), starts);
  SearchSpace<Plane>& space = router.space();
  Reach<Point> corners(router.mesh().corners.size(), {.cost = infinity});
  View view(space.sweep, corners, budget);
  Boundaries views;
  views.open_plane = false;
  double grain = 0;
  const auto keep = [&](const Ring& ring) {
    views.add(Boundaries::walkable_shell, no_id, ring);
    if (views.points.size() > max_view_points)
      fail("the region is too intricate; lower the budget");
  };
  for (const Anchor<Plane>& start : starts) {
    reach.corners.push_back({start.site.at, start.site.at, 0});
    const double range = flat.is_open_plane() ? budget : std::min(budget, flat.bounds.size());
    grain = std::max(grain, 0x1p-46 * (magnitude(start.site.at) + range));
    router.flood(start, budget);
    view.begin(0, {1, 0});
    space.sweep.from_site(start.site, start.faces, view);
    if (bounded) keep(view.ring());
    for (Node turn = 0; turn < space.labels.size(); ++turn) {
      if (!space.labels.has(turn) || space.is_outdone(turn)) continue;
      const Plane::Site before = space.site_before(turn, start.site);
      const Point root = space.site_of(turn).at;
      view.begin(space.labels.cost(turn), root - before.at);
      space.sweep.from_turn(turn, before, view);
      if (!bounded) continue;
      Ring ring = view.ring();
      overlap_parent(ring, root, side_of(turn), grain);
      keep(ring);
    }
  }
  if (bounded) reach.region = unite(views, 16 * grain);
  std::erase_if(corners, [&](const Reached<Point>& corner) {
    return corner.cost == infinity ||
           std::ranges::count(reach.corners, corner.place, &Reached<Point>::place) > 0;
  });
  reach.corners.insert(reach.corners.end(), corners.begin(), corners.end());
  return reach;
}

}  // namespace beeway
