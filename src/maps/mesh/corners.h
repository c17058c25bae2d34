#pragma once

#include <optional>

#include "maps/mesh/mesh.h"

/// Finds the corners of a mesh, and keeps them right as doors move.
namespace beeway {

/// Which way a route bends at a corner, which is also the side that the obstacle is on.
enum Side : std::uint32_t { left_side = 0, right_side = 1 };

/// Searches run over *turns*: a corner, passed on one side. Reversing a route gives `turn ^ 1`.
constexpr std::uint32_t turn_at(std::uint32_t corner, Side side) { return 2 * corner + side; }
constexpr std::uint32_t corner_of(std::uint32_t turn) { return turn / 2; }
constexpr Side side_of(std::uint32_t turn) { return static_cast<Side>(turn % 2); }

/// The corner that begins with the wall `first_edge`, if that sector is wider than a half turn.
template <class Geometry>
std::optional<Mesh::Corner> corner_from(const Mesh& mesh, const Geometry& geometry,
                                        std::uint32_t first_edge) {
  std::uint32_t last = mesh.previous(first_edge);
  while (mesh.edges[last].twin != no_id) last = mesh.previous(mesh.edges[last].twin);
  const Mesh::Corner corner = {mesh.edges[first_edge].vertex, mesh.head(first_edge),
                               mesh.edges[last].vertex, first_edge};
  if (corner.ahead == corner.behind ||
      geometry.turn(geometry.site(corner.vertex), geometry.site(corner.ahead),
                    geometry.site(corner.behind)) < 0) {
    return corner;
  }
  return std::nullopt;
}

/// Writes `corner` into each face of a sector, counter-clockwise from `first_edge`.
inline void label_sector(Mesh& mesh, std::uint32_t first_edge, std::uint32_t corner) {
  const std::span<Mesh::Edge> edges = mesh.edges.edit();
  std::uint32_t edge = first_edge;
  do {
    edges[edge].corner = corner;
    edge = edges[mesh.previous(edge)].twin;
  } while (edge != no_id && edge != first_edge);
}

/// Numbers the corners, and keeps a number for each vertex of a gate. Every door must be open.
template <class Geometry>
void find_corners(Mesh& mesh, const Geometry& geometry) {
  std::vector<Mesh::Corner> corners;
  std::vector<std::uint32_t> corner_at(mesh.vertex_count, no_id);
  const auto add = [&](const Mesh::Corner& corner) {
    corner_at[corner.vertex] = static_cast<std::uint32_t>(corners.size());
    corners.push_back(corner);
  };
  for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
    if (mesh.edges[edge].twin != no_id) continue;
    if (const auto corner = corner_from(mesh, geometry, edge)) {
      add(*corner);
      label_sector(mesh, edge, corner_at[corner->vertex]);
    }
  }
  for (Mesh::Gate& gate : mesh.gates.edit()) {
    const std::uint32_t vertex = mesh.edges[gate.edge].vertex;
    if (corner_at[vertex] == no_id) add({vertex, vertex, vertex, gate.edge});
    gate.corner = corner_at[vertex];
  }
  mesh.corners = std::move(corners);
}

/// Opens and closes doors in place, in time that depends on the doors and not on the map.
/// `was_closed` is how the mesh has them, if that is known.
template <class Geometry>
void set_doors(Mesh& mesh, const Geometry& geometry, std::span<const std::uint8_t> door_closed,
               std::span<const std::uint8_t> was_closed = {}) {
  mesh.set_gates(door_closed);
  const auto relabel = [&](std::uint32_t edge, std::uint32_t number) {
    std::uint32_t first = edge;
    while (mesh.edges[first].twin != no_id) {
      first = mesh.edges[mesh.edges[first].twin].next;
      if (first == edge) return label_sector(mesh, edge, no_id);
    }
    const auto corner = corner_from(mesh, geometry, first);
    if (corner) mesh.corners.edit()[number] = *corner;
    label_sector(mesh, first, corner ? number : no_id);
  };
  for (const Mesh::Gate& gate : mesh.gates) {
    if (!was_closed.empty() && was_closed[gate.door] == door_closed[gate.door]) continue;
    relabel(gate.edge, gate.corner);
    relabel(mesh.edges[gate.twin].next, gate.corner);
  }
}

}  // namespace beeway
