#pragma once

#include <algorithm>
#include <array>

#include "geometry/exact_number.h"
#include "geometry/sphere.h"

/// The last resort of `Plane::turn` and `Sphere::turn`: exact arithmetic on crossings.
namespace beeway {

/// A direction in space, or the point (x / w, y / w) of the plane with w positive.
struct Homogeneous {
  ExactNumber x, y, w;
};

Homogeneous homogeneous(Point point);
Homogeneous homogeneous(const Crossing& crossing);
Homogeneous homogeneous(UnitVector position);
Homogeneous homogeneous(const Sphere::Crossing& crossing);

inline ExactNumber volume(const Homogeneous& p, const Homogeneous& q, const Homogeneous& r) {
  return p.x * (q.y * r.w - q.w * r.y) - p.y * (q.x * r.w - q.w * r.x) +
         p.w * (q.x * r.y - q.y * r.x);
}

/// A position, or the crossing that it was rounded from.
template <class Geometry>
struct TruePosition {
  using Position = typename Geometry::Position;

  TruePosition(const Geometry& geometry, Position position, std::uint32_t vertex) : at(position) {
    if (vertex >= geometry.first_crossing && vertex != no_id) {
      crossing = &geometry.crossings[vertex - geometry.first_crossing];
    }
  }

  Homogeneous exact() const { return crossing ? homogeneous(*crossing) : homogeneous(at); }
  bool made_on(Position from, Position to) const {
    if (!crossing) return at == from || at == to;
    return (crossing->a == from && crossing->b == to) || (crossing->c == from && crossing->d == to);
  }

  Position at;
  const typename Geometry::Crossing* crossing = nullptr;
};

template <class Geometry>
int exact_turn(const std::array<TruePosition<Geometry>, 3>& three) {
  // Most turns too close to call are among points of one input edge, which takes no arithmetic.
  const auto all_on = [&](auto from, auto to) {
    return std::ranges::all_of(three, [&](const auto& one) { return one.made_on(from, to); });
  };
  for (const TruePosition<Geometry>& one : three) {
    const auto* lines = one.crossing;
    if (lines && (all_on(lines->a, lines->b) || all_on(lines->c, lines->d))) return 0;
  }
  return volume(three[0].exact(), three[1].exact(), three[2].exact()).sign();
}

}  // namespace beeway
