#pragma once

#include <algorithm>

#include "geometry/sphere.h"
#include "maps/mesh/lon_lat.h"

namespace beeway {

/// A hemisphere as seen from the globe's centre, so that great circles are straight.
class Gnomonic {
 public:
  /// Lines in degrees may stray from its straight ones by `allowance` metres.
  Gnomonic(UnitVector centre, double allowance)
      : allowance_(allowance),
        centre_(centre),
        across_(normalised(
            cross(std::abs(centre.z) < 0.9 ? UnitVector{0, 0, 1} : UnitVector{1, 0, 0}, centre))),
        up_(cross(centre, across_)) {}

  Point operator()(UnitVector p) const {
    return Point{dot(p, across_), dot(p, up_)} * (1 / dot(p, centre_));
  }

  /// Adds a polygon of this chart to shapes in longitude and latitude.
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
    Ring closed = along_great_circles(corners, allowance_);
    // A ring that goes round a pole is closed through it.
    if (std::abs(closed.back().x - closed[0].x) > 180) {
      const double pole = std::copysign(90, centre_.z);
      closed.insert(closed.end(), {{closed.back().x, pole}, {closed[0].x, pole}});
    }
    return closed;
  }

  double allowance_;
  UnitVector centre_, across_, up_;
};

}  // namespace beeway
