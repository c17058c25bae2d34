#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "beeway/regions.h"
#include "geometry/box_tree.h"
#include "maps/mesh/shapes/arrangement.h"
#include "search/labels.h"

namespace beeway {

/// A place with the triangles that hold it, each named by one of its half-edges.
struct RegionSite {
  Point at;
  std::vector<std::uint32_t> edges;
};

/// How long a step is, in a plane of degrees whose scale is 1 where y is 0. A true plane has zeros.
struct PlaneScale {
  double east_slope = 0;
  double east_curve = 0;
  double north_slope = 0;

  double length(Point from, Point to) const {
    const double y = (from.y + to.y) / 2;
    return norm(Point{(to.x - from.x) * (1 + y * (east_slope + y * east_curve)),
                      (to.y - from.y) * (1 + y * north_slope)});
  }
};

/// A map's shapes and regions in one triangulation, with the doors in one state.
///
/// A *border* is an edge with different costs on its two sides. A *stop* is a border or a wall:
/// a route is straight between stops. A *corner* is a vertex of a stop, once for each free sector.
class RegionMesh {
 public:
  struct Side {
    double rate = infinity;  ///< Of the triangle on the half-edge's left.
    std::uint32_t next = no_id;
    std::uint32_t vertex = no_id;  ///< Where it starts.
    Node corner = no_node;         ///< At that vertex.
    std::uint32_t border = no_id;
    bool is_stop = true;
  };
  struct Border {
    std::uint32_t edge;
    double length;
    /// About how near the next border across from it is.
    double clearance;
  };

  RegionMesh(const BoundariesOf<Point>& shapes, const std::vector<CostRegion>& regions,
             std::span<const std::uint8_t> door_closed);
  RegionMesh(const RegionMesh&) = delete;
  RegionMesh& operator=(const RegionMesh&) = delete;

  const Plane& plane() const { return arrangement_.triangulation().geometry(); }
  Point tail(std::uint32_t edge) const { return plane().points[sides[edge].vertex]; }
  Point head(std::uint32_t edge) const { return tail(edge ^ 1); }
  std::uint32_t previous(std::uint32_t edge) const { return sides[sides[edge].next].next; }
  bool is_wall(std::uint32_t edge) const {
    return sides[edge].is_stop && sides[edge].border == no_id;
  }

  /// The triangles that hold a point. One that is just outside free space is moved into it.
  RegionSite locate(Point point) const;
  /// Follows a straight line from a point of the triangle left of `edge`. Returns the stop that it
  /// crosses, or else a half-edge of the triangle in which it ends, with `true`.
  std::pair<std::uint32_t, bool> follow(std::uint32_t edge, Point from, Point to) const;

  std::vector<Side> sides;
  std::vector<Border> borders;
  /// A half-edge that leaves each corner: a stop, and the wall if there is one.
  std::vector<std::uint32_t> corners;
  double least_rate = infinity;
  /// Of running along a border of median cost.
  double typical_cost = 1;

 private:
  RegionMesh(const BoundariesOf<Point>& all, std::span<const std::uint8_t> door_closed,
             const std::vector<CostRegion>& regions);

  void find_borders();
  void find_corners();
  void index_triangles();
  double clearance_of(std::uint32_t edge) const;

  Arrangement arrangement_;
  std::vector<std::uint32_t> triangles_;
  BoxTree triangle_boxes_;
};

}  // namespace beeway
