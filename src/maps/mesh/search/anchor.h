#pragma once

#include <algorithm>
#include <vector>

#include "maps/mesh/search/sweep.h"

namespace beeway {

/// A place with the free faces that hold it: several on an edge or a vertex, none if it is blocked.
template <class Geometry>
struct Anchor {
  typename Geometry::Site site;
  std::vector<std::uint32_t> faces;

  bool is_free() const { return !faces.empty(); }
  bool lies_in(std::uint32_t face) const {
    for (const std::uint32_t own : faces) {
      if (own == face) return true;
    }
    return false;
  }
  bool shares_face(const Anchor& other) const {
    return std::ranges::any_of(other.faces, [&](std::uint32_t face) { return lies_in(face); });
  }
  bool reaches_part(const Mesh& mesh, std::uint32_t part) const {
    return std::ranges::any_of(faces, [&](auto face) { return mesh.part_of_face(face) == part; });
  }
  bool is_connected(const Mesh& mesh, const Anchor& other) const {
    return std::ranges::any_of(
        other.faces, [&](auto face) { return reaches_part(mesh, mesh.part_of_face(face)); });
  }
  /// False on a thin wall or at a pinch, where no route passes from one side to the other.
  bool has_one_side(const Mesh& mesh) const {
    if (faces.size() == 1) return true;
    std::size_t links = 0;
    for (const std::uint32_t face : faces) {
      for (const Mesh::Edge& edge : mesh.edges_of(face)) {
        if (edge.twin != no_id && lies_in(mesh.face_of_edge[edge.twin])) ++links;
      }
    }
    return links / 2 + 1 >= faces.size();
  }
};

/// A visitor that calls `see(edge)` for each corner in sight.
template <class Geometry, class See>
struct CornerVisitor : Sweep<Geometry>::Visitor {
  See see;

  void corner(std::uint32_t edge) { see(edge); }
};

/// Attaches a place to the corner graph: calls `take(turn, distance)`, perhaps more than once, for
/// each turn that a route from the place can make first. A route to it makes `turn ^ 1` last.
template <class Geometry, class Take>
void attach(Sweep<Geometry>& sweep, const Anchor<Geometry>& anchor, Take take) {
  const auto see = [&](std::uint32_t edge) {
    sweep.for_each_turn(edge, [&](std::uint32_t turn) {
      take(turn, sweep.geometry().length(anchor.site.at, sweep.site_of_corner(corner_of(turn)).at));
    });
  };
  CornerVisitor<Geometry, decltype(see)> visitor{{}, see};
  sweep.from_site(anchor.site, anchor.faces, visitor);
}

}  // namespace beeway
