// How near a path comes to some lines, by measuring every pair of segments.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "beeway/polygon_map.h"

namespace beeway::test {

inline double gap_to(Point p, Point a, Point b) {
  const double dx = b.x - a.x;
  const double dy = b.y - a.y;
  const double share =
      a == b ? 0
             : std::clamp(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
  return std::hypot(a.x + share * dx - p.x, a.y + share * dy - p.y);
}

// The least distance from a path to some lines.
inline double clearance_of(const std::vector<Point>& path, const std::vector<Polyline>& lines) {
  const auto turn = [](Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  };
  double least = infinity;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Point p = path[i];
    const Point q = path[std::min(i + 1, path.size() - 1)];
    for (const Polyline& line : lines) {
      for (std::size_t j = 1; j < line.size(); ++j) {
        const Point a = line[j - 1];
        const Point b = line[j];
        if (turn(p, q, a) * turn(p, q, b) < 0 && turn(a, b, p) * turn(a, b, q) < 0) return 0;
        least = std::min({least, gap_to(p, a, b), gap_to(a, p, q), gap_to(b, p, q)});
      }
    }
  }
  return least;
}

}  // namespace beeway::test
