// A mesh's corner graph without its sides, which gives far smaller labels. The sides return as
// arrivals: a route comes to a corner on one side, and at some angle to the wall there.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "geometry/sphere.h"
#include "geometry/vectors.h"
#include "index/labels/label_parts.h"
#include "maps/mesh/corners.h"
#include "maps/mesh/search/corner_graph.h"

namespace beeway::indexing {

/// A route that bends at a corner leaves between the wall and the way straight on. Both are
/// measured as an angle from that wall, in one of this many sectors of a half turn.
inline constexpr std::uint32_t sectors = 8;

inline Point along_ground(Point /*at*/, Point offset) { return offset; }
inline UnitVector along_ground(UnitVector at, UnitVector offset) {
  return offset - at * dot(offset, at);
}

/// Gives a number from 0 to `sectors`, or nothing if rounding leaves the direction in doubt.
template <class Geometry, class Position>
[[gnu::always_inline]] inline std::optional<double> sector_of(const Mesh& mesh,
                                                              const Geometry& geometry, Node turn,
                                                              Position heading) {
  const Mesh::Corner& corner = mesh.corners[corner_of(turn)];
  const Position at = geometry.site(corner.vertex).at;
  const Position wall = along_ground(
      at, geometry.site(side_of(turn) == left_side ? corner.behind : corner.ahead).at - at);
  heading = along_ground(at, heading);
  const double least = magnitude(at) * 0x1p-32 + 1e-70;
  if (!(std::min(dot(wall, wall), dot(heading, heading)) > least * least)) return std::nullopt;
  const double cosine = dot(wall, heading) / std::sqrt(dot(wall, wall) * dot(heading, heading));
  return sectors * std::sqrt(std::max(0.0, 1 - cosine) / 2);
}

/// The part of its corner's label for a route that makes `turn` after coming along `heading`.
template <class Geometry, class Position>
[[gnu::always_inline]] inline std::uint32_t part_for(const Mesh& mesh, const Geometry& geometry,
                                                     Node turn, Position heading) {
  const double sector = sector_of(mesh, geometry, turn, heading).value_or(sectors);
  return turn * sectors + static_cast<std::uint32_t>(std::min(sectors - 1.0, sector));
}

struct UnsidedGraph {
  template <class Geometry>
  UnsidedGraph(const Mesh& mesh, const Geometry& geometry, const CornerGraph& graph) {
    const auto for_each_arc = [&](auto use) {
      for (Node turn = 0; turn + 1 < graph.first.size(); ++turn) {
        for (std::uint32_t arc = graph.first[turn]; arc < graph.first[turn + 1]; ++arc) {
          use(turn, graph.heads[arc], graph.lengths[arc]);
          use(graph.heads[arc] ^ 1, turn ^ 1, graph.lengths[arc]);
        }
      }
    };
    std::vector<LooseArc> loose;
    loose.reserve(2 * graph.heads.size());
    for_each_arc([&](Node from, Node to, double length) {
      loose.push_back({corner_of(from), corner_of(to), length});
    });
    arcs = {mesh.corners.size(), loose};
    loose = {};

    // In sectors. On the globe it also covers the angle between a great circle and a geodesic.
    constexpr double doubt = Geometry::is_flat ? 0.02 : 0.08;
    const auto position = [&](Node turn) {
      return geometry.site(mesh.corners[corner_of(turn)].vertex).at;
    };
    arrivals.passings.resize(arcs.head.size());
    for_each_arc([&](Node from, Node to, double /*length*/) {
      const auto heading = position(to) - position(from);
      const double sector = sector_of(mesh, geometry, from, heading).value_or(0) - doubt;
      const auto first = static_cast<std::uint32_t>(std::clamp(sector, 0.0, sectors - 1.0));
      Passing& passing = between(corner_of(from), corner_of(to));
      passing.after |= ((1U << sectors) - (1U << first)) << sectors * side_of(from);
      passing.makes |= 1U << part_for(mesh, geometry, to, heading) % (2 * sectors);
    });
  }

  Adjacency arcs;
  Arrivals arrivals{.count = 2 * sectors, .only_taut = true};

 private:
  Passing& between(Node from, Node to) {
    const Node* heads = arcs.head.data();
    return arrivals.passings.at(
        std::lower_bound(heads + arcs.first[from], heads + arcs.first[from + 1], to) - heads);
  }
};

}  // namespace beeway::indexing
