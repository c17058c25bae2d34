// The slow solver of cost regions.
#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "beeway/regions.h"
#include "geometry/vectors.h"

namespace beeway::test {

// Prices any segment by cutting it at every edge, and knows nothing of meshes.
class SlowRegions {
 public:
  /// Obstacles are regions of infinite cost, and come last.
  explicit SlowRegions(std::vector<CostRegion> regions) : regions_{std::move(regions)} {
    for (const CostRegion& region : regions_) {
      const Ring& ring = region.area.shell;
      for (std::size_t i = 0; i < ring.size(); ++i)
        edges_.push_back({ring[i], ring[(i + 1) % ring.size()]});
    }
  }

  [[nodiscard]] double rate_at(Point point) const {
    // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile std::views::reverse.
    for (auto region = regions_.rbegin(); region != regions_.rend(); ++region) {
      bool inside = false;
      Point last = region->area.shell.back();
      for (const Point next : region->area.shell) {
        inside ^= (last.y > point.y) != (next.y > point.y) &&
                  (cross(next - last, point - last) > 0) == (next.y > last.y);
        last = next;
      }
      if (inside) return region->cost;
    }
    return 1;
  }

  [[nodiscard]] double cost_of(Point from, Point to) const {
    const std::vector<double> cuts = cuts_of(from, to);
    const Point aside = left_normal(to - from) * 1e-10;
    double cost = 0;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      const double length = (cuts[i] - cuts[i - 1]) * distance(from, to);
      const Point middle = from + (to - from) * ((cuts[i] + cuts[i - 1]) / 2);
      if (length > 1e-9)
        cost += length * std::min(rate_at(middle + aside), rate_at(middle - aside));
    }
    return cost;
  }

  /// Dijkstra over every pair of points `spacing` apart along the edges.
  [[nodiscard]] std::vector<double> costs_from(Point start, std::vector<Point> points,
                                               double spacing) const {
    const std::size_t goals = points.size();
    for (const auto& [from, to] : edges_) {
      for (const double cut : cuts_of(from, to)) points.push_back(from + (to - from) * cut);
      const int pieces = static_cast<int>(distance(from, to) / spacing) + 2;
      for (int i = 1; i < pieces; ++i) points.push_back(from + (to - from) * (1.0 * i / pieces));
    }
    std::vector<double> costs(points.size(), infinity);
    std::vector<bool> settled(points.size());
    const double least =
        std::min(1.0, std::ranges::min_element(regions_, {}, &CostRegion::cost)->cost);
    for (auto [at, cost] = std::pair{start, 0.0}; cost != infinity;) {
      std::size_t next = 0;
      for (std::size_t i = 0; i < points.size(); ++i) {
        if (settled[i]) continue;
        if (cost + least * distance(at, points[i]) < costs[i])
          costs[i] = std::min(costs[i], cost + cost_of(at, points[i]));
        if (settled[next] || costs[i] < costs[next]) next = i;
      }
      std::tie(at, cost) = std::pair{points[next], settled[next] ? infinity : costs[next]};
      settled[next] = true;
    }
    costs.resize(goals);
    return costs;
  }

 private:
  [[nodiscard]] std::vector<double> cuts_of(Point from, Point to) const {
    std::vector<double> cuts{0, 1};
    for (const auto& [a, b] : edges_) {
      const double area = cross(to - from, b - a);
      const double share = cross(a - from, b - a) / area;
      if (share > 0 && share < 1 && std::abs(cross(a - from, to - from) / area - 0.5) < 0.5 + 1e-9)
        cuts.push_back(share);
    }
    std::ranges::sort(cuts);
    return cuts;
  }

  std::vector<CostRegion> regions_;
  std::vector<Segment> edges_;
};

}  // namespace beeway::test
