#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "beeway/surface.h"
#include "geometry/space.h"

namespace beeway {

/// Triangles that know nothing of their neighbours. Half-edge `3 * t + i` leaves corner i of t.
struct TriangleSoup {
  std::vector<Point3> points;
  std::vector<Triangle> triangles;

  Triangle3 corners(const Triangle& triangle) const {
    return {points[triangle[0]], points[triangle[1]], points[triangle[2]]};
  }
  std::uint32_t tail(std::uint32_t edge) const { return triangles[edge / 3][edge % 3]; }
  std::uint32_t head(std::uint32_t edge) const { return triangles[edge / 3][(edge + 1) % 3]; }

  /// Of the points that triangles use.
  Box3 bounds() const;
  /// The axis along which the triangles hide each other least.
  int plan_axis() const;
  /// For each half-edge, the next of those between the same two points, in a cycle.
  std::vector<std::uint32_t> edge_cycles() const;
};

/// Throws Error unless the coordinates are finite and small enough for products of four.
void require_in_space(const Point3& point);

/// Whether a triangle is steeper than `degrees`, whichever way it is wound.
bool is_steeper(const Triangle3& triangle, Axis up, double degrees);

/// Cuts every face into triangles. Throws Error for a coordinate or an index out of range.
TriangleSoup triangulate(const SurfaceShapes& shapes);

/// Adds the triangles that loose edges enclose, as they are seen along the largest component of
/// `normal`; nested loops alternate between ground and hole. Returns whether the edges met only at
/// their ends. Each two entries of `ends` are one edge.
bool fill_loops(TriangleSoup& soup, std::span<const std::uint32_t> ends, const Point3& normal);

/// Welds vertices, joins T-junctions within `tolerance`, and drops empty and repeated triangles.
void mend(TriangleSoup& soup, double tolerance, SurfaceReport& report);

}  // namespace beeway
