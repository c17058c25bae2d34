#pragma once

#include <vector>

#include "geometry/sphere.h"
#include "maps/mesh/globe/lon_lat.h"
#include "maps/mesh/shapes/outline.h"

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

  /// Adds a polygon of this chart to shapes within longitudes -180 to 180, as loops that wind once
  /// round it.
  void add(const Polygon& polygon, BoundariesOf<Point>& shapes) const {
    double area = add_ring(polygon.shell, shapes);
    for (const Ring& hole : polygon.holes) area += add_ring(hole, shapes);
    // The loops count windings from the south pole, so they are one short if it lies inside.
    if (area < -1) shapes.add_loop(no_id, box({-180, -90}, {180, 90}).shell, Chains::seam);
  }

 private:
  // A ring that the 180th meridian cuts is closed by way of the south pole. Returns the signed
  // area.
  double add_ring(const Ring& ring, BoundariesOf<Point>& shapes) const {
    Ring corners;
    for (const Point point : ring)
      corners.push_back(to_degrees(normalised(centre_ + across_ * point.x + up_ * point.y)));
    corners.push_back(corners[0]);
    std::vector<Polyline> lines = drawn_lines(corners, allowance_);
    const auto joins = [](const Polyline& before, const Polyline& after) {
      return distance(before.back(), after.front()) < 1e-11;
    };
    if (lines.size() > 1 && joins(lines.back(), lines[0])) {
      lines[0].insert(lines[0].begin(), lines.back().begin(), lines.back().end() - 1);
      lines.pop_back();
    }
    double area = 0;
    for (Polyline& line : lines) {
      if (!joins(line, line)) line.insert(line.end(), {{line.back().x, -90}, {line[0].x, -90}});
      shapes.add_loop(no_id, line, Chains::seam);
      area += signed_area(line);
    }
    return area;
  }

  double allowance_;
  UnitVector centre_, across_, up_;
};

}  // namespace beeway
