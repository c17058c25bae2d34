#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "beeway/places.h"

/// Rounded arithmetic on points, for measuring. Decisions are made by "geometry/plane.h".
namespace beeway {

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double norm(Point a) { return std::sqrt(dot(a, a)); }
inline double distance(Point a, Point b) { return norm(a - b); }
inline double magnitude(Point a) { return std::max(std::abs(a.x), std::abs(a.y)); }
inline bool sorts_before(Point a, Point b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

/// The vector of length 1 that points to the left of `direction`.
inline Point left_normal(Point direction) {
  const double length = norm(direction);
  return {-direction.y / length, direction.x / length};
}

inline Point rotated(Point a, double angle) {
  return a * std::cos(angle) + Point{-a.y, a.x} * std::sin(angle);
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
inline Point nearest_on_segment(Point point, Point a, Point b) {
  // Working from the nearer end keeps the precision when the other is very far away.
  if (dot(b - point, b - point) < dot(a - point, a - point)) std::swap(a, b);
  const Point along = b - a;
  const double share = dot(point - a, along);
  if (share <= 0) return a;
  if (along.x == 0) return {a.x, point.y};
  if (along.y == 0) return {point.x, a.y};
  return a + along * (share / dot(along, along));
}

/// An axis-aligned box, empty at first.
struct Box {
  static constexpr double none = std::numeric_limits<double>::infinity();
  Point low = {none, none};
  Point high = {-none, -none};

  bool empty() const { return low.x > high.x; }
  double size() const { return empty() ? 0 : magnitude(high - low); }
  void add(Point point) { add(Box{point, point}); }
  void add(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  Box grown(double margin) const {
    return {low - Point{margin, margin}, high + Point{margin, margin}};
  }
  bool meets(const Box& other) const {
    return std::max(std::max(low.x - other.high.x, other.low.x - high.x),
                    std::max(low.y - other.high.y, other.low.y - high.y)) <= 0;
  }
};

}  // namespace beeway
