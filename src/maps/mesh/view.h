#pragma once

#include <vector>

#include "geometry/offset.h"
#include "maps/mesh/sweep.h"

namespace beeway {

/// A visitor that outlines what one root sees within a range. Its arcs lie inside the true circle.
template <class Geometry>
class View : public Sweep<Geometry>::Visitor {
 public:
  using Position = typename Geometry::Position;
  using Cone = typename Sweep<Geometry>::Cone;

  /// Angles are measured from the direction away from `behind`.
  View(const Sweep<Geometry>& sweep, Position root, Position behind, double range)
      : sweep_(sweep),
        root_(root),
        chart_{root},
        range_(range),
        facing_(behind == root ? Point{1, 0} : chart_.offset(behind) * -1) {}

  bool enter(const Cone& cone) {
    const Position from = start_of(cone.edge);
    const Position to = start_of(sweep_.mesh().edges[cone.edge].next);
    if (reach_of(Geometry::nearest_on_edge(root_, from, to)) < range_) return true;
    add_window(cone, to, from, false);
    return false;
  }
  void corner(std::uint32_t edge) { corners.push_back(sweep_.mesh().edges[edge].corner); }
  void wall(const Cone& cone) {
    add_window(cone, start_of(cone.edge), start_of(sweep_.mesh().edges[cone.edge].next), true);
  }

  /// Counter-clockwise. Where the view does not go all round, it passes through the root.
  std::vector<Position> ring() {
    std::ranges::sort(windows_, {}, &Window::angle);
    for (std::size_t i = 0; i < windows_.size(); ++i) {
      const Point before = windows_[(i + windows_.size() - 1) % windows_.size()].left;
      if (distance(before, windows_[i].right) > 1e-9) ring_.push_back(root_);
      add_outline(windows_[i]);
    }
    return std::move(ring_);
  }

  std::vector<std::uint32_t> corners;

 private:
  // A cone that ended: on a wall, or on an edge beyond the range.
  struct Window {
    double angle;
    Point right, left;
    Position from, to;
    bool is_wall;
  };

  Position start_of(std::uint32_t edge) const {
    return sweep_.geometry().site(sweep_.mesh().edges[edge].vertex).at;
  }
  double reach_of(Position position) const { return Geometry::length(root_, position); }
  Point heading_of(Position position) const {
    const Point offset = chart_.offset(position);
    return offset * (1 / norm(offset));
  }
  static double angle_between(Point right, Point left) {
    return std::atan2(std::max(0.0, cross(right, left)), dot(right, left));
  }

  void add_window(const Cone& cone, Position from, Position to, bool is_wall) {
    if (chart_.offset(cone.right.at) == Point{} || chart_.offset(cone.left.at) == Point{}) return;
    const Point right = heading_of(cone.right.at) * cone.right.sign;
    const Point left = heading_of(cone.left.at) * cone.left.sign;
    const Point middle = rotated(right, angle_between(right, left) / 2);
    windows_.push_back(
        {std::atan2(cross(facing_, middle), dot(facing_, middle)), right, left, from, to, is_wall});
  }

  // Where a ray meets the window's edge.
  Position hit(Point heading, const Window& window) const {
    const auto aside = [&](Position end) {
      const double side = cross(heading, chart_.offset(end));
      return std::abs(side) <= 0x1p-50 * magnitude(chart_.offset(end)) ? 0 : side;
    };
    const double first = aside(window.from);
    const double last = aside(window.to);
    if (first >= 0) return window.from;
    return last <= 0 ? window.to
                     : Geometry::between(window.from, window.to, first / (first - last));
  }

  void add_arc(Point from, Point to) {
    const double angle = angle_between(from, to);
    const int steps = static_cast<int>(angle / offset_arc_step) + 1;
    for (int i = 0; i < steps; ++i)
      ring_.push_back(chart_.travel(rotated(from, angle * i / steps) * range_));
    ring_.push_back(chart_.travel(to * range_));
  }

  // The heading at which a wall leaves the range.
  Point heading_at_range(Position inside, Position outside) const {
    Point shares = {0, 1};
    for (int halving = 0; halving < 54; ++halving) {
      const double share = (shares.x + shares.y) / 2;
      (reach_of(Geometry::between(inside, outside, share)) < range_ ? shares.x : shares.y) = share;
    }
    return heading_of(Geometry::between(inside, outside, shares.y));
  }

  // The part of the wall that is in range, with arcs for the rest of the window.
  void add_outline(const Window& window) {
    if (!window.is_wall || Geometry::is_on_rim(window.from))
      return add_arc(window.right, window.left);
    const Position first = hit(window.right, window);
    const Position last = hit(window.left, window);
    const Position nearest = Geometry::nearest_on_edge(root_, first, last);
    if (reach_of(nearest) >= range_) return add_arc(window.right, window.left);
    reach_of(first) > range_ ? add_arc(window.right, heading_at_range(nearest, first))
                             : ring_.push_back(first);
    reach_of(last) > range_ ? add_arc(heading_at_range(nearest, last), window.left)
                            : ring_.push_back(last);
  }

  const Sweep<Geometry>& sweep_;
  Position root_;
  typename Geometry::Chart chart_;
  double range_;
  Point facing_;
  std::vector<Window> windows_;
  std::vector<Position> ring_;
};

}  // namespace beeway
