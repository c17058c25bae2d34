#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "geometry/vectors.h"

namespace beeway {

/// Stands for a missing vertex, edge, face or corner.
inline constexpr std::uint32_t no_id = std::numeric_limits<std::uint32_t>::max();

/// The sign of the turn a, b, c: 1 to the left, -1 to the right, 0 on one line. Never wrong.
int orientation(Point a, Point b, Point c);

/// For three points on one line: whether `c` lies on the same side of `b` as `a` does.
inline bool doubles_back(Point a, Point b, Point c) { return dot(a - b, c - b) > 0; }

/// Whether `d` is inside the circle through the counter-clockwise a, b, c by more than rounding
/// could explain. Near-ties count as outside: they affect a triangle's shape, not its validity.
bool clearly_in_circle(Point a, Point b, Point c, Point d);

/// Flushes a coordinate too small for exact arithmetic (below 1e-70) to zero.
inline Point flushed(Point point) {
  return {std::abs(point.x) < 1e-70 ? 0.0 : point.x, std::abs(point.y) < 1e-70 ? 0.0 : point.y};
}

/// The point where line ab meets line cd. Doubles seldom hold it, so the lines stand in for it.
struct Crossing {
  Point a, b, c, d;

  /// The point itself where doubles can hold it, and within `rounding_error` otherwise.
  Point rounded() const;
  bool is_at(Point point) const {
    return orientation(a, b, point) == 0 && orientation(c, d, point) == 0;
  }
  static double rounding_error(Point rounded) { return magnitude(rounded) * 0x1p-50 + 1e-70; }
};

/// The geometry of a flat mesh: where its vertices are, which way three of them turn, and how far
/// apart they lie. Sweeps and searches are templates over this interface. It owns nothing.
struct Plane {
  using Position = Point;

  /// A vertex, or a place that is not one.
  struct Site {
    Point at;
    std::uint32_t vertex = no_id;
  };

  const Point* points = nullptr;
  /// The true positions of the vertices from `first_crossing` on.
  const Crossing* crossings = nullptr;
  std::uint32_t first_crossing = no_id;
  /// No entry of `points` is further than this from its true position, on either axis.
  double slack = 0;

  Site site(std::uint32_t vertex) const { return {points[vertex], vertex}; }

  /// The orientation of the true positions. Quickest when `a` is the nearest to the others.
  [[gnu::always_inline]] int turn(const Site& a, const Site& b, const Site& c) const {
    const Point u = b.at - a.at;
    const Point v = c.at - a.at;
    const double left = u.x * v.y;
    const double right = u.y * v.x;
    double error = 0x1p-51 * (std::abs(left) + std::abs(right));
    if (slack != 0) {
      error +=
          3 * slack * (std::abs(u.x) + std::abs(u.y) + std::abs(v.x) + std::abs(v.y) + 4 * slack);
    }
    const double area = left - right;
    if (std::abs(area) > error) [[likely]]
      return area > 0 ? 1 : -1;
    return close_turn(a.at, b.at, c.at, a.vertex, b.vertex, c.vertex);
  }

  static double length(Point a, Point b) { return distance(a, b); }

  /// For three sites on one line: whether `b` lies strictly between the others. Exact.
  bool is_between(const Site& a, const Site& b, const Site& c) const;

  /// A lower bound on the distance from `root` to any point of the segment ab.
  double least_distance(Point root, Point a, Point b) const {
    const Point nearest = nearest_on_segment(root, a, b);
    return std::max(0.0, distance(root, nearest) - 0x1p-50 * magnitude(root) - 4 * slack);
  }

  /// The distance to `goal` from the point `run` away from `root`, in the direction of `through`.
  /// A negative run goes the other way.
  static double length_after(Point root, Point through, double run, Point goal) {
    const Point heading = through - root;
    const double length = norm(heading);
    return length == 0 ? 0 : norm(goal - root - heading * (run / length));
  }

 private:
  const Crossing* crossing_at(std::uint32_t vertex) const {
    return vertex >= first_crossing && vertex != no_id ? &crossings[vertex - first_crossing]
                                                       : nullptr;
  }
  int close_turn(Point a, Point b, Point c, std::uint32_t a_vertex, std::uint32_t b_vertex,
                 std::uint32_t c_vertex) const;
};

}  // namespace beeway
