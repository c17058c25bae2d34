// Seeded random cost regions, for the tests and the benchmarks.
#pragma once

#include <numbers>
#include <random>

#include "beeway/regions.h"
#include "geometry/vectors.h"

namespace beeway::oracle {

enum class RegionStyle : std::uint8_t {
  scattered,    ///< Small shapes with room between them.
  overlapping,  ///< Shapes that cover most of the ground.
  strips,       ///< Long thin roads and rivers.
  parcels,      ///< Four-sided fields that share their borders.
};

/// About `count` regions on a square of side √count, with costs from 1 / `contrast` to `contrast`.
inline std::vector<CostRegion> random_regions(RegionStyle style, int count, double contrast,
                                              std::mt19937& random) {
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution{low, high}(random);
  };
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  std::vector<Point> posts;
  for (int y = 0; y <= side; ++y) {
    for (int x = 0; x <= side; ++x)
      posts.push_back({x + between(-0.3, 0.3), y + between(-0.3, 0.3)});
  }
  std::vector<CostRegion> regions(count);
  for (int i = 0; i < count; ++i) {
    regions[i].cost = std::pow(contrast, between(-1, 1));
    Ring& ring = regions[i].area.shell;
    const Point centre{between(0, side), between(0, side)};
    const double heading = between(0, 7);
    if (style == RegionStyle::parcels) {
      const int post = i + i / side;
      ring = {posts[post], posts[post + 1], posts[post + side + 2], posts[post + side + 1]};
    } else if (style == RegionStyle::strips) {
      const Point half{between(0.3, 1.2), std::pow(10, between(-2.5, -1))};
      for (const Point corner : box(half * -1, half).shell)
        ring.push_back(centre + rotated(corner, heading));
    } else {
      const int corners = 3 + static_cast<int>(random() % 4);
      const double size = style == RegionStyle::scattered ? 0.3 : 0.7;
      for (int corner = 0; corner < corners; ++corner) {
        ring.push_back(centre + rotated({size * between(0.5, 1.2), 0},
                                        heading + 2 * std::numbers::pi * corner / corners));
      }
    }
  }
  return regions;
}

}  // namespace beeway::oracle
