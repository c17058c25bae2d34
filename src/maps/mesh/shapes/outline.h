#pragma once

#include <vector>

#include "maps/mesh/shapes/laid_mesh.h"

namespace beeway {

/// A mesh's free space as clean shapes.
struct Outline {
  /// One for each connected part. Rings are simple; shells run counter-clockwise and holes
  /// clockwise. The outermost part of an open plane has an empty shell.
  std::vector<Polygon> parts;
  /// Walls with free space on both sides.
  std::vector<Segment> thin_walls;
};

/// `state` is the mesh of `flat`, or a copy of it with other doors closed.
Outline outline_of(const FlatMesh& flat, const Mesh& state);

/// The union of some pieces, without the detail finer than `grain`.
std::vector<Polygon> unite(const BoundariesOf<Point>& pieces, double grain);

/// Positive for a counter-clockwise ring.
double signed_area(const Ring& ring);

}  // namespace beeway
