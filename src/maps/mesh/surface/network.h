#pragma once

#include <cstdint>

#include "maps/mesh/surface/surface_mesh.h"
#include "search/labels.h"

namespace beeway {

/// A link as it is kept and saved, with its ends on the surface.
struct LandedLink {
  Point3 from;
  Point3 to;
  double cost;
  std::uint64_t one_way;
};

/// A surface with its links. Its nodes are the vertices, and then the two ends of each link.
struct SurfaceNetwork : SurfaceMesh {
  Array<LandedLink> links;

  Node node_count() const { return vertex_count() + static_cast<Node>(2 * links.size()); }
  const Point3& position(Node node) const {
    if (node < vertex_count()) return points[node];
    const Node end = node - vertex_count();
    return end % 2 == 0 ? links[end / 2].from : links[end / 2].to;
  }
  /// Whether a shortest route can turn at the node.
  bool is_pivot(Node node) const {
    return node >= vertex_count() || fans[node].bend != Bend::never;
  }
};

}  // namespace beeway
