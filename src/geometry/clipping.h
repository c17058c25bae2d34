#pragma once

#include <algorithm>
#include <vector>

#include "geometry/sphere.h"

/// Rounded arithmetic on convex, counter-clockwise loops, in the plane or on the sphere.
namespace beeway {

/// In proportion to how far a point lies left of the line from `a` through `b`.
inline double leftness(Point a, Point b, Point point) { return cross(b - a, point - a); }
inline double leftness(UnitVector a, UnitVector b, UnitVector point) {
  return dot(cross(a, b - a), point - a);
}

/// Sutherland and Hodgman's method. What is left of the loop's own edges stays on them.
template <class Geometry, class Loop>
Loop clipped(Loop loop, const Loop& convex) {
  Loop kept;
  for (std::size_t side = 0; side < convex.size() && !loop.empty(); ++side) {
    const auto height = [&](auto point) {
      return leftness(convex[side], convex[(side + 1) % convex.size()], point);
    };
    kept.clear();
    auto from = loop.back();
    for (const auto to : loop) {
      const double before = height(from);
      const double after = height(to);
      if ((before < 0) != (after < 0)) {
        kept.push_back(std::abs(before) < std::abs(after)
                           ? Geometry::between(from, to, before / (before - after))
                           : Geometry::between(to, from, after / (after - before)));
      }
      if (after >= 0) kept.push_back(to);
      from = to;
    }
    std::swap(loop, kept);
  }
  return loop;
}

template <class Loop>
bool holds(const Loop& convex, const Loop& loop) {
  return std::ranges::all_of(loop, [&](auto point) {
    for (std::size_t side = 0; side < convex.size(); ++side) {
      if (leftness(convex[side], convex[(side + 1) % convex.size()], point) < 0) return false;
    }
    return true;
  });
}

}  // namespace beeway
