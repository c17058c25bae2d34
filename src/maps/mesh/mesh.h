#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/array.h"
#include "geometry/plane.h"

namespace beeway {

class Archive;

/// How faces of free space join. It holds no coordinates: a geometry such as `Plane` gives those.
///
/// Faces are strictly convex, run counter-clockwise, and connect through edges only, so a point
/// where two free sectors touch is no passage.
struct Mesh {
  /// A half-edge, with its face on the left. A face's edges are consecutive.
  struct Edge {
    std::uint32_t vertex;  ///< Where it starts.
    std::uint32_t next;
    std::uint32_t twin;    ///< The same edge in the next face, or `no_id` at a wall.
    std::uint32_t corner;  ///< The corner that this face shares at `vertex`, or `no_id`.
  };
  /// A free sector wider than a half turn: the only place where a shortest route bends. It runs
  /// counter-clockwise from the wall towards `ahead` to the wall towards `behind`.
  struct Corner {
    std::uint32_t vertex;
    std::uint32_t ahead;
    std::uint32_t behind;
    std::uint32_t first_edge;  ///< The wall from `vertex` to `ahead`.
  };
  /// A half-edge that is a wall while its door is closed.
  struct Gate {
    std::uint32_t door;
    std::uint32_t edge;
    std::uint32_t twin;
    std::uint32_t corner;  ///< The number kept for a corner at the edge's vertex.
  };
  /// A zone that is blocked while its door is closed.
  struct Cover {
    std::uint32_t door;
    std::uint32_t zone;
  };

  std::uint32_t vertex_count = 0;
  Array<Edge> edges;
  Array<std::uint32_t> face_of_edge;
  Array<std::uint32_t> first_edge_of_face;  ///< With one more entry at the end.
  Array<Corner> corners;
  /// A zone is a set of faces that stay connected whatever the doors do.
  Array<std::uint32_t> zone_of_face;
  /// The connected part of each zone as the doors stand, or `no_id` where a door blocks it.
  Array<std::uint32_t> part_of_zone;
  std::uint32_t part_count = 0;
  Array<Gate> gates;
  Array<Cover> covers;

  std::uint32_t face_count() const { return static_cast<std::uint32_t>(zone_of_face.size()); }
  std::span<const Edge> edges_of(std::uint32_t face) const {
    return edges.slice(first_edge_of_face[face], first_edge_of_face[face + 1]);
  }
  std::uint32_t head(std::uint32_t edge) const { return edges[edges[edge].next].vertex; }
  std::uint32_t previous(std::uint32_t edge) const {
    const std::uint32_t face = face_of_edge[edge];
    return (edge == first_edge_of_face[face] ? first_edge_of_face[face + 1] : edge) - 1;
  }
  std::uint32_t part_of_face(std::uint32_t face) const { return part_of_zone[zone_of_face[face]]; }
  std::uint32_t part_of_corner(std::uint32_t corner) const {
    return part_of_face(face_of_edge[corners[corner].first_edge]);
  }
  /// False for a number kept at a door's vertex that is no corner as the doors stand.
  bool is_corner(std::uint32_t corner) const {
    return edges[corners[corner].first_edge].corner == corner && part_of_corner(corner) != no_id;
  }

  /// Lists the faces that share a corner.
  void faces_at(std::uint32_t corner, std::vector<std::uint32_t>& faces) const;
  /// The wall that follows `wall` along the edge of free space.
  std::uint32_t next_wall(std::uint32_t wall) const;
  /// The walls of each loop round free space, with that space on their left.
  std::vector<std::vector<std::uint32_t>> wall_loops() const;

  /// Numbers the zones. Every door must be open.
  void label_zones();
  /// Seals the gates of the closed doors, opens the rest, and numbers the parts anew.
  /// Corners are left to `set_doors` in "maps/mesh/corners.h".
  void set_gates(std::span<const std::uint8_t> door_closed);

  void archive(Archive& archive);
};

}  // namespace beeway
