#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

#include "geometry/vectors.h"

/// Rounded arithmetic on points in three dimensions.
namespace beeway {

inline Point3 operator+(const Point3& a, const Point3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Point3 operator-(const Point3& a, const Point3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Point3 operator*(const Point3& a, double factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}

// Templates, so that a braced pair of numbers still means a `Point`.
template <std::same_as<Point3> Vector>
double dot(const Vector& a, const Vector& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <std::same_as<Point3> Vector>
Point3 cross(const Vector& a, const Vector& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <std::same_as<Point3> Vector>
double norm(const Vector& a) {
  return std::sqrt(dot(a, a));
}
template <std::same_as<Point3> Vector>
double distance(const Vector& a, const Vector& b) {
  return norm(a - b);
}
template <std::same_as<Point3> Vector>
double magnitude(const Vector& a) {
  return std::max({std::abs(a.x), std::abs(a.y), std::abs(a.z)});
}

/// Axes are numbered 0, 1 and 2.
inline double coordinate(const Point3& a, int axis) {
  if (axis == 0) return a.x;
  return axis == 1 ? a.y : a.z;
}

inline int largest_axis(const Point3& a) {
  const double largest = magnitude(a);
  if (std::abs(a.z) == largest) return 2;
  return std::abs(a.y) == largest ? 1 : 0;
}

/// The point as it is seen from far out on an axis, with no change of handedness.
inline Point seen_along(int axis, const Point3& a) {
  if (axis == 0) return {a.y, a.z};
  return axis == 1 ? Point{a.z, a.x} : Point{a.x, a.y};
}

/// The inverse of `seen_along`.
inline Point3 raised_along(int axis, Point a, double height) {
  if (axis == 0) return {height, a.x, a.y};
  return axis == 1 ? Point3{a.y, height, a.x} : Point3{a.x, a.y, height};
}

/// How far from `a` towards `b`, from 0 to 1, the segment is nearest to `point`.
inline double nearest_share(const Point3& point, const Point3& a, const Point3& b) {
  const Point3 along = b - a;
  const double share = dot(point - a, along);
  return share <= 0 ? 0 : std::min(1.0, share / dot(along, along));
}

inline Point3 between(const Point3& a, const Point3& b, double share) {
  return share >= 1 ? b : a + (b - a) * share;
}

struct Triangle3 {
  Point3 a, b, c;

  /// Twice as long as the triangle's area is large.
  Point3 normal() const { return cross(b - a, c - a); }

  Point3 nearest_point(const Point3& point) const {
    const Point3 up = normal();
    Point3 nearest = point - up * (dot(point - a, up) / dot(up, up));
    double least = Box::none;
    const auto try_side = [&](const Point3& from, const Point3& to) {
      if (dot(cross(to - from, point - from), up) >= 0) return;
      const Point3 foot = between(from, to, nearest_share(point, from, to));
      const double squared = dot(foot - point, foot - point);
      if (squared < least) nearest = foot;
      least = std::min(least, squared);
    };
    try_side(a, b);
    try_side(b, c);
    try_side(c, a);
    return nearest;
  }
};

/// An axis-aligned box, empty at first.
struct Box3 {
  Point3 low = {Box::none, Box::none, Box::none};
  Point3 high = {-Box::none, -Box::none, -Box::none};

  bool empty() const { return low.x > high.x; }
  double diagonal() const { return empty() ? 0 : distance(low, high); }
  void add(const Point3& point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
};

}  // namespace beeway
