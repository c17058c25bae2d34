#pragma once

#include <vector>

#include "geometry/box_tree.h"
#include "maps/mesh/boundaries.h"
#include "maps/mesh/mesh.h"

namespace beeway {

/// A mesh laid in the plane. An open plane's mesh reaches out to the triangulation's frame.
struct FlatMesh {
  Mesh mesh;
  Array<Point> points;
  /// The true positions of the last vertices, whose points are rounded.
  Array<Crossing> crossings;
  double slack = 0;
  BoxTree face_boxes;
  Box bounds;  ///< Of the vertices other than the frame's.

  Plane plane() const {
    return {points.data(), crossings.data(),
            static_cast<std::uint32_t>(points.size() - crossings.size()), slack};
  }
  static bool is_frame(Point point) { return std::abs(point.x) > 0x1p180; }
  bool is_open_plane() const { return !points.empty() && is_frame(points[0]); }

  /// Lists the faces that hold `point`, on their edge or inside, and are free with the doors
  /// as `state` has them. `state` is this mesh or a copy of it.
  void locate(const Mesh& state, Point point, std::vector<std::uint32_t>& faces) const;
  bool face_holds(std::uint32_t face, Point point) const;
  /// The loops round free space, which is on their left, without the frame.
  std::vector<Ring> loops(const Mesh& state) const;

  void archive(Archive& archive);
};

/// The one clean-up: from any shapes to a valid mesh, with the doors as `boundaries` has them.
FlatMesh build_flat_mesh(const Boundaries& boundaries, std::vector<Repair>* repairs = nullptr);

}  // namespace beeway
