// How near a path comes to some lines, by measuring every pair of segments.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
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

/// Upper bounds on the routes that keep a radius from some lines: the complete graph of the places
/// and of a polygon round every corner.
class ClearPaths {
 public:
  ClearPaths(const std::vector<Polyline>& lines, const std::vector<Point>& places, double radius)
      : points_{places}, place_count_{places.size()} {
    constexpr int sides = 24;
    constexpr double turn = 2 * std::numbers::pi / sides;
    const double arm = radius * (1 + 1e-9) / std::cos(turn / 2);
    std::set<Point> corners;
    for (const Polyline& line : lines) corners.insert(line.begin(), line.end());
    for (const Point corner : corners) {
      for (int i = 0; i < sides; ++i) {
        const Point point{corner.x + arm * std::cos(i * turn), corner.y + arm * std::sin(i * turn)};
        if (clearance_of({point}, lines) >= radius) points_.push_back(point);
      }
    }
    for (const Point a : points_) {
      std::vector<double>& row = steps_.emplace_back();
      for (const Point b : points_) {
        if (row.size() + 1 < steps_.size()) {
          row.push_back(steps_[row.size()][steps_.size() - 1]);
        } else {
          const bool is_clear = clearance_of({a, b}, lines) >= radius;
          row.push_back(is_clear ? std::hypot(a.x - b.x, a.y - b.y) : infinity);
        }
      }
    }
  }

  /// From one of the places to each.
  [[nodiscard]] std::vector<double> costs_from(Point from) const {
    std::vector<double> costs = steps_.at(std::ranges::find(points_, from) - points_.begin());
    for (std::vector<double> before; before != costs;) {
      before = costs;
      for (std::size_t via = 0; via < costs.size(); ++via) {
        for (std::size_t to = 0; to < costs.size(); ++to)
          costs[to] = std::min(costs[to], costs[via] + steps_[via][to]);
      }
    }
    costs.resize(place_count_);
    return costs;
  }

 private:
  std::vector<Point> points_;
  std::size_t place_count_;
  std::vector<std::vector<double>> steps_;
};

}  // namespace beeway::test
