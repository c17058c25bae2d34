#pragma once

#include <vector>

#include "geometry/box_tree.h"
#include "maps/mesh/mesh.h"
#include "maps/mesh/shapes/boundaries.h"

namespace beeway {

/// A mesh laid on the plane or the sphere. An open plane's mesh reaches out to the rim of the
/// triangulation's frame.
template <class Geometry>
struct LaidMesh {
  using Position = typename Geometry::Position;

  Mesh mesh;
  Array<Position> points;
  /// The true positions of the last vertices, whose points are rounded.
  Array<typename Geometry::Crossing> crossings;
  double slack = 0;
  BoxTreeOf<typename Geometry::Box> face_boxes;
  typename Geometry::Box bounds;  ///< Of the walls, other than the rim.

  Geometry geometry() const {
    return {points.data(), crossings.data(),
            static_cast<std::uint32_t>(points.size() - crossings.size()), slack};
  }
  bool is_open_plane() const { return !points.empty() && Geometry::is_on_rim(points[0]); }

  /// Lists the faces that hold `point`, on their edge or inside, and are free with the doors
  /// as `state` has them. `state` is this mesh or a copy of it.
  void locate(const Mesh& state, Position point, std::vector<std::uint32_t>& faces) const;
  bool is_free(Position point) const;
  bool face_holds(std::uint32_t face, Position point) const;
  /// The loops round free space, which is on their left, without the rim.
  std::vector<std::vector<Position>> loops(const Mesh& state) const;

  void archive(Archive& archive);
};

using FlatMesh = LaidMesh<Plane>;

/// The one clean-up: from any shapes to a valid mesh, with the doors as `boundaries` has them.
template <class Geometry = Plane>
LaidMesh<Geometry> build_mesh(const BoundariesOf<typename Geometry::Position>& boundaries,
                              std::vector<Repair>* repairs = nullptr);

}  // namespace beeway
