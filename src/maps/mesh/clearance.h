#pragma once

#include <span>
#include <vector>

#include "geometry/box_tree.h"
#include "maps/mesh/boundaries.h"

namespace beeway {

/// The edges of free space as drawn, for a traveller who must keep a distance from them.
///
/// Routes are found among the offset edges, whose arcs are polygons just outside the true circles.
/// An end in the thin fringe between the two is judged, and joined to its route, by true distance.
class Clearance {
 public:
  Clearance() = default;
  /// Cleans the shapes, and writes to `offset` the boundaries of the traveller's centre.
  Clearance(const Boundaries& drawn, double radius, Boundaries& offset,
            std::vector<Repair>& repairs);

  /// Whether the whole segment keeps the radius, but for rounding, from every edge.
  bool allows(Point from, Point to, std::span<const std::uint8_t> door_closed) const;

  /// Straightens the start of a path whose second point was only a way out of the fringe.
  void tighten(std::vector<Point>& path, std::span<const std::uint8_t> door_closed) const;

  void archive(Archive& archive, std::size_t doors);

 private:
  double radius_ = 0;
  Array<Segment> edges_;
  Array<std::uint32_t> door_of_edge_;
  BoxTree boxes_;
};

}  // namespace beeway
