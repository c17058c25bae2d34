// Seeded random hills, for the tests and the benchmarks.
#pragma once

#include <random>

#include "beeway/surface.h"
#include "geometry/space.h"
#include "oracle/cgal_surface.h"

namespace beeway::oracle {

struct TerrainStyle {
  double hills = 0.3;   ///< About the gradient that each size of hill adds.
  double bumps = 0.1;   ///< Each vertex's own height, in cells.
  double jitter = 0.2;  ///< How far a vertex strays from the grid, in cells.
};

/// `side` by `side` cells of width 1, each cut into two triangles.
inline SurfaceShapes terrain(std::uint32_t side, std::mt19937& random,
                             const TerrainStyle& style = {}) {
  std::uniform_real_distribution<double> signed_unit{-1, 1};
  std::vector<Point3> waves;
  for (double frequency = 6.0 / side; frequency < 60.0 / side; frequency *= 1.5) {
    const Point heading = rotated({frequency, 0}, 3.2 * signed_unit(random));
    waves.push_back({heading.x, heading.y, 3.2 * signed_unit(random)});
  }
  SurfaceShapes shapes;
  for (std::uint32_t y = 0; y <= side; ++y) {
    for (std::uint32_t x = 0; x <= side; ++x) {
      Point3 at{x + style.jitter * signed_unit(random), y + style.jitter * signed_unit(random),
                style.bumps * signed_unit(random)};
      for (const Point3& wave : waves) {
        at.z += style.hills * std::sin(wave.x * at.x + wave.y * at.y + wave.z) /
                std::hypot(wave.x, wave.y);
      }
      shapes.vertices.push_back(at);
      if (x == side || y == side) continue;
      const std::uint32_t low = y * (side + 1) + x;
      const std::array corners{low, low + 1, low + side + 2, low + side + 1};
      const std::size_t first = random() % 2;
      shapes.faces.push_back({corners[first], corners[first + 1], corners[first + 2]});
      shapes.faces.push_back({corners[first], corners[first + 2], corners[(first + 3) % 4]});
    }
  }
  return shapes;
}

inline FacePoint random_face_point(std::size_t faces, std::mt19937& random) {
  std::uniform_real_distribution<double> unit;
  const double a = unit(random);
  const double b = unit(random);
  return {static_cast<std::uint32_t>(random() % faces),
          {std::min(a, b), std::abs(a - b), 1 - std::max(a, b)}};
}

inline Point3 position(std::span<const Point3> vertices, std::span<const Triangle> triangles,
                       const FacePoint& point) {
  Point3 sum;
  for (std::size_t i = 0; i < 3; ++i)
    sum = sum + vertices[triangles[point.face][i]] * point.weights[i];
  return sum;
}

inline std::vector<Triangle> triangles_of(const SurfaceShapes& shapes) {
  std::vector<Triangle> triangles;
  triangles.reserve(shapes.faces.size());
  for (const auto& face : shapes.faces) triangles.push_back({face[0], face[1], face[2]});
  return triangles;
}

}  // namespace beeway::oracle
