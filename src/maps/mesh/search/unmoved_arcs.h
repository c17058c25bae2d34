#pragma once

#include <span>
#include <vector>

#include "maps/mesh/search/corner_graph.h"
#include "maps/mesh/search/sweep.h"

namespace beeway {

/// Tells which turns' arcs in a map's corner graph still hold when a query moves some doors: those
/// of the turns that see no face beside such a door. Each turn is looked at when first asked about.
template <class Geometry>
class UnmovedArcs : public Sweep<Geometry>::Visitor {
 public:
  /// The mesh, the graph and the flags have the doors as they were given.
  UnmovedArcs(const Mesh& mesh, const Geometry& geometry, const CornerGraph& graph,
              std::span<const std::uint8_t> door_closed)
      : sweep_(mesh, geometry),
        graph_(graph),
        as_given_(door_closed),
        doors_of_face_(mesh.face_count()),
        doors_of_turn_(2 * mesh.corners.size()) {
    std::vector<DoorBits> doors_of_vertex(mesh.vertex_count);
    for (const Mesh::Gate& gate : mesh.gates)
      doors_of_vertex[mesh.edges[gate.edge].vertex] |= bit_of(gate.door);
    for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge)
      doors_of_face_[mesh.face_of_edge[edge]] |= doors_of_vertex[mesh.edges[edge].vertex];
  }

  const CornerGraph& graph() const { return graph_; }

  void set_doors(std::span<const std::uint8_t> door_closed) {
    moved_ = 0;
    for (std::uint32_t door = 0; door < door_closed.size(); ++door) {
      if (door_closed[door] != as_given_[door]) moved_ |= bit_of(door);
    }
  }

  bool hold_for(std::uint32_t turn) {
    if (doors_of_turn_[turn] == 0) doors_of_turn_[turn] = doors_seen_from(turn);
    return (doors_of_turn_[turn] & moved_) == 0;
  }

  bool enter(const typename Sweep<Geometry>::Cone& cone) {
    seen_ |= doors_of_face_[sweep_.mesh().face_of_edge[cone.edge]];
    return true;
  }

 private:
  // Doors may share a bit, which costs only time. The top bit marks a turn as looked at.
  using DoorBits = std::uint64_t;
  static DoorBits bit_of(std::uint32_t door) { return DoorBits{1} << door % 63; }

  DoorBits doors_seen_from(std::uint32_t turn) {
    if (!sweep_.mesh().is_corner(corner_of(turn))) return ~DoorBits{0};
    seen_ = DoorBits{1} << 63;
    sweep_.mesh().faces_at(corner_of(turn), faces_);
    for (const std::uint32_t face : faces_) seen_ |= doors_of_face_[face];
    sweep_.from_turn(turn, *this);
    return seen_;
  }

  Sweep<Geometry> sweep_;
  const CornerGraph& graph_;
  std::span<const std::uint8_t> as_given_;
  std::vector<DoorBits> doors_of_face_;
  std::vector<DoorBits> doors_of_turn_;
  DoorBits moved_ = 0;
  DoorBits seen_ = 0;
  std::vector<std::uint32_t> faces_;
};

}  // namespace beeway
