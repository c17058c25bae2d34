#pragma once

#include <array>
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
/// apart they lie. Meshes, sweeps and searches are templates over this interface, which `Sphere`
/// shares. It owns nothing.
struct Plane {
  using Position = Point;
  using Crossing = beeway::Crossing;
  using Box = beeway::Box;
  static constexpr bool is_flat = true;

  /// A vertex, or a place that is not one.
  struct Site {
    Point at;
    std::uint32_t vertex = no_id;
  };

  /// The ground round one place as a flat chart with that place at its origin. Straight lines
  /// through the origin keep their directions, and no distance is overstated.
  struct Chart {
    static constexpr double overstatement = 0;

    Point origin;

    Point offset(Point position) const { return position - origin; }
    /// The position that a straight run along `step` leads to.
    Point travel(Point step) const { return flushed(origin + step); }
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

  static Point between(Point a, Point b, double share) { return a + (b - a) * share; }
  static Point nearest_on_edge(Point position, Point a, Point b) {
    return nearest_on_segment(position, a, b);
  }
  /// The length by which rounding may move a position.
  static double grain(Point position) { return Crossing::rounding_error(position); }
  /// Where a position lies in an order that keeps neighbours together.
  static Point sort_key(Point position) { return position; }
  /// From the box round some positions, one that holds all within `margin` of the ground between.
  static Box enclosure(const Box& box, double margin) { return box.grown(margin); }

  /// Whether `d` is inside the circle through the counter-clockwise a, b, c by more than rounding
  /// could explain. Near-ties count as outside: they affect a triangle's shape, not its validity.
  static bool clearly_in_circle(Point a, Point b, Point c, Point d);

  /// Triangulations start from this square, which lies beyond every allowed coordinate.
  static constexpr std::array<Point, 4> frame = {
      {{-0x1p190, -0x1p190}, {0x1p190, -0x1p190}, {0x1p190, 0x1p190}, {-0x1p190, 0x1p190}}};
  static constexpr std::array<std::array<std::uint32_t, 3>, 2> frame_triangles = {
      {{0, 1, 2}, {2, 3, 0}}};
  /// How many of the frame's edges have a triangle on one side only.
  static constexpr std::uint32_t rim_edges = 4;
  static bool is_on_rim(Point position) { return std::abs(position.x) > 0x1p180; }

 private:
  int close_turn(Point a, Point b, Point c, std::uint32_t a_vertex, std::uint32_t b_vertex,
                 std::uint32_t c_vertex) const;
};

}  // namespace beeway
