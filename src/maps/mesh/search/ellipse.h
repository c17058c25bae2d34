#pragma once

#include <cmath>
#include <numbers>

#include "geometry/sphere.h"

namespace beeway {

/// The ground that a route between two places can cover, if it is at most `detour` longer than the
/// straight line. The detour may be infinite. Rounding only ever makes the ground larger.
///
/// Seen from the first place it is a conic: a point is inside if its distance from there is at most
/// a linear function of its position.
template <class Geometry>
class Ellipse;

/// A point as an ellipse sees it.
struct Bearing {
  Point offset;  ///< From the first focus.
  double reach;  ///< The point is inside if its offset is no longer than this.
};

template <>
class Ellipse<Plane> {
 public:
  Ellipse(const Plane& plane, Point from, Point to, double detour) : from_(from) {
    const double straight = distance(from, to);
    detour += (straight + detour) * 0x1p-30 + 8 * plane.slack;
    lean_ = (to - from) * (1 / (straight + detour));
    base_ = detour * (1 + straight / (straight + detour)) / 2;
  }

  Bearing bearing(Point point) const { return {point - from_, dot(point - from_, lean_) + base_}; }

 private:
  Point from_;
  Point lean_;
  double base_;
};

template <>
class Ellipse<Sphere> {
 public:
  Ellipse(const Sphere& /*sphere*/, UnitVector from, UnitVector to, double detour) : from_(from) {
    const UnitVector normal = cross(from, to - from);
    const double sine = std::sqrt(dot(normal, normal));
    const double straight = std::atan2(sine, dot(from, to));
    // Angles stand in for lengths. The flattening scales a detour by a few times itself, and its
    // effect differs from place to place by at most itself times the angle between them.
    double extra = detour * (1 + 8 * Sphere::flattening) / Sphere::polar_radius + 1e-13;
    const double span = straight + extra;
    extra += span * (2e-6 + 4 * Sphere::flattening * span);
    // Nor is any length less than its angle on the polar radius, which says more from afar.
    const double longest = (Sphere::length(from, to) + detour) * (1 + 2e-6);
    extra = std::min(extra, longest / Sphere::polar_radius - straight + 1e-13);
    const double most = straight + extra;
    if (!(most < 0.999 * std::numbers::pi && sine > 1e-14)) return;
    across_ = normal * (1 / sine);
    along_ = cross(across_, from);
    base_ = 2 * std::sin(straight + extra / 2) * std::sin(extra / 2) / std::sin(most);
    lean_ = along_ * (sine / std::sin(most)) + from * base_;
  }

  Bearing bearing(UnitVector point) const {
    const UnitVector offset = point - from_;
    return {{dot(offset, along_), dot(offset, across_)}, dot(offset, lean_) + base_};
  }

 private:
  UnitVector from_;
  // As they start, these put everything inside.
  UnitVector along_;
  UnitVector across_;
  UnitVector lean_;
  double base_ = 1;
};

/// True only if the edge between two points lies wholly outside. It tries one tangent, the one that
/// faces `first`; `second()` is seldom needed.
template <class Second>
[[gnu::always_inline]] inline bool lies_outside(const Bearing& first, Second second) {
  const double squared = dot(first.offset, first.offset);
  if (!(first.reach < 0 || squared > first.reach * first.reach)) return false;
  const Bearing other = second();
  return dot(first.offset, other.offset) > std::sqrt(squared) * other.reach;
}

}  // namespace beeway
