#pragma once

#include <span>
#include <vector>

#include "geometry/offset.h"
#include "maps/mesh/shapes/laid_mesh.h"

namespace beeway {

/// The edges of free space as drawn, for a traveller who must keep a distance from them.
///
/// Routes are found among the offset edges, whose arcs are polygons just outside the true circles.
/// An end in the thin fringe between the two is judged, and joined to its route, by true distance.
template <class Geometry>
class Clearance {
 public:
  using Position = typename Geometry::Position;
  using Site = typename Geometry::Site;
  using DoorFlags = std::span<const std::uint8_t>;

  /// Cleans the shapes and keeps their edges. Returns the boundaries of the traveller's centre.
  BoundariesOf<Position> prepare(const BoundariesOf<Position>& drawn, double radius,
                                 std::vector<Repair>* repairs) {
    radius_ = radius;
    for (const Position point : drawn.points) {
      if (radius < std::max(1000 * Geometry::grain(point), 1e-50)) {
        fail("the radius {} is so small that it is lost in the rounding of the coordinates",
             radius);
      }
    }
    BoundariesOf<Position> offset = drawn.bare();
    offset.door_names = drawn.door_names;
    offset.door_closed = drawn.door_closed;
    std::vector<Edge> edges;
    std::vector<std::uint32_t> doors;
    const auto layers = drawn.split_by_door();
    for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
      const std::uint32_t door = layer == 0 ? no_id : layer - 1;
      const auto clean = build_mesh<Geometry>(layers[layer], layer == 0 ? repairs : nullptr);
      if (layer == 0 && Geometry::is_flat) offset.open_plane = clean.is_open_plane();
      for (const std::vector<Position>& loop : clean.loops(clean.mesh)) {
        offset.add_loop(door, offset_loop<Geometry>(loop, radius));
        for (std::size_t i = 0; i < loop.size(); ++i)
          edges.push_back({loop[i], loop[(i + 1) % loop.size()]});
      }
      doors.resize(edges.size(), door);
    }
    std::vector<typename Geometry::Box> boxes;
    boxes.reserve(edges.size());
    for (const Edge& edge : edges) boxes.push_back(box_round(edge, 0));
    edges_ = std::move(edges);
    door_of_edge_ = std::move(doors);
    boxes_ = BoxTreeOf(std::move(boxes));
    return offset;
  }

  /// Whether the whole segment keeps the radius, but for rounding, from every edge.
  bool allows(Position from, Position to, DoorFlags door_closed) const {
    const double least =
        radius_ * (1 - 0x1p-49) - 2 * std::min(Geometry::grain(from), Geometry::grain(to));
    bool clear = true;
    boxes_.search(box_round({from, to}, radius_), [&](std::uint32_t edge) {
      const std::uint32_t door = door_of_edge_[edge];
      if (door != no_id && door_closed[door] == 0) return true;
      clear = gap_between({from, to}, edges_[edge]) >= least;
      return clear;
    });
    return clear;
  }

  /// Straightens the start of a path whose second point was only a way out of the fringe.
  void tighten(std::vector<Site>& path, DoorFlags door_closed) const {
    while (path.size() > 2 && allows(path[0].at, path[2].at, door_closed))
      path.erase(path.begin() + 1);
    if (path.size() <= 2) return;
    Site blocked = path[2];
    for (int halving = 0; halving < 24; ++halving) {
      const Site middle{Geometry::between(path[1].at, blocked.at, 0.5)};
      (allows(path[0].at, middle.at, door_closed) ? path[1] : blocked) = middle;
    }
  }

  void archive(Archive& archive) {
    archive("radius", radius_);
    archive("edges", edges_);
    archive("doors", door_of_edge_);
    archive("boxes", boxes_);
    archive.require(door_of_edge_.size() == edges_.size() && boxes_.size() == edges_.size(),
                    "edges");
  }
  bool names_only(std::size_t doors) const {
    return std::ranges::all_of(door_of_edge_,
                               [&](auto door) { return door == no_id || door < doors; });
  }

 private:
  struct Edge {
    Position from, to;
  };

  static typename Geometry::Box box_round(Edge edge, double margin) {
    typename Geometry::Box box;
    box.add(edge.from);
    box.add(edge.to);
    return Geometry::enclosure(box, margin);
  }

  static double gap_between(Edge a, Edge b) {
    const auto side = [](Edge edge, Position point) {
      return Geometry{}.turn({point}, {edge.from}, {edge.to});
    };
    // These four signs also tell a crossing on the sphere from one on its far side.
    const int first = side(a, b.from);
    if (first != 0 && side(a, b.to) == -first && side(b, a.from) == -first &&
        side(b, a.to) == first)
      return 0;
    const auto gap = [](Position point, Edge edge) {
      return Geometry::length(point, Geometry::nearest_on_edge(point, edge.from, edge.to));
    };
    return std::min({gap(a.from, b), gap(a.to, b), gap(b.from, a), gap(b.to, a)});
  }

  double radius_ = 0;
  Array<Edge> edges_;
  Array<std::uint32_t> door_of_edge_;
  BoxTreeOf<typename Geometry::Box> boxes_;
};

}  // namespace beeway
