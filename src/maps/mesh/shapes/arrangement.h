#pragma once

#include <cstdint>
#include <vector>

#include "beeway/shapes.h"
#include "geometry/triangulation.h"
#include "maps/mesh/shapes/boundaries.h"

namespace beeway {

/// Every edge of a map's shapes in one triangulation, and the irregularities met on the way.
template <class Geometry>
class ArrangementOf {
 public:
  using Position = typename Geometry::Position;

  explicit ArrangementOf(const BoundariesOf<Position>& boundaries);

  const TriangulationOf<Geometry>& triangulation() const { return triangulation_; }
  /// An edge of the ground that `open_plane` speaks of.
  std::uint32_t first_edge() const { return first_edge_; }
  /// Only the kinds that occurred. A sphere has none: its shapes were repaired in the plane.
  std::vector<Repair> repairs() const;

  /// Calls `visit(chain)` for each chain that runs along the half-edge, in its direction.
  template <class Visit>
  void for_each_chain(std::uint32_t edge, Visit visit) const {
    const auto& marks = triangulation_.marks();
    for (auto mark = triangulation_.edges()[edge].mark; mark != no_id; mark = marks[mark].next) {
      visit(chain_of_segment_[marks[mark].segment]);
    }
  }

 private:
  void add_chain(const BoundariesOf<Position>& boundaries, std::uint32_t index);
  void inspect_points(std::span<const Point> points, bool is_ring);
  void note(Repair::Kind kind, Point place);

  std::vector<std::uint32_t> vertex_of_point_;
  TriangulationOf<Geometry> triangulation_;
  std::vector<std::uint32_t> chain_of_segment_;
  std::uint32_t first_edge_ = 0;
  std::vector<Repair> repairs_;
};

using Arrangement = ArrangementOf<Plane>;

}  // namespace beeway
