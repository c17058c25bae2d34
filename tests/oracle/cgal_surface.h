// CGAL's exact shortest paths on a surface: the oracle of the tests and a peer in the benchmarks.
// It is slow to compile, so it stays behind this header.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "beeway/places.h"

namespace beeway::oracle {

/// A point of a triangle, by the weights of its corners.
struct FacePoint {
  std::uint32_t face = 0;
  std::array<double, 3> weights{};
};

struct CgalDistances {
  std::vector<double> to_goals;  ///< Infinite where there is no path.
  double seconds = 0;            ///< Of the search alone.
};

/// The triangles must be wound alike, with no more than two on an edge and no pinched vertex.
CgalDistances cgal_distances(std::span<const Point3> vertices,
                             std::span<const std::array<std::uint32_t, 3>> triangles,
                             const FacePoint& start, std::span<const FacePoint> goals);

}  // namespace beeway::oracle
