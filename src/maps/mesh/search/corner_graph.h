#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "base/array.h"
#include "maps/mesh/search/pockets.h"

namespace beeway {

/// The taut visibility graph. Its nodes are turns (see "maps/mesh/corners.h"), and an arc is a
/// sighting that is tangent to the obstacle at both ends. Beside u -> v there is v ^ 1 -> u ^ 1.
struct CornerGraph {
  /// Landmarks come in blocks of this many, and a map's own graph has one block.
  static constexpr std::uint32_t landmark_block = 8;

  /// Where each turn's arcs start; empty if the map has no graph. A turn's arcs begin at its wall
  /// and fan outward, so the ones that are taut after any arrival come first.
  Array<std::uint32_t> first;
  Array<std::uint32_t> heads;
  Array<double> lengths;
  Pockets pockets;

  std::uint32_t landmarks = 0;
  /// For each corner, its true distance from each landmark of its part, to within 2^-21 of itself.
  Array<float> landmark_distances;
  double landmark_unit = 1;  ///< Of those distances, so that a map of any scale fits a float.
  /// By what share a route from a landmark to a corner is longer than the straight line: the
  /// median.
  double usual_detour = 0.01;

  bool exists() const { return !first.empty(); }
  std::size_t bytes() const {
    return first.bytes() + heads.bytes() + lengths.bytes() + pockets.bytes() +
           landmark_distances.bytes();
  }
  void archive(Archive& archive, const Mesh& mesh);
};

/// What building a corner graph may spend before it gives up.
struct GraphBudget {
  std::size_t faces_crossed = std::numeric_limits<std::size_t>::max();
  std::size_t arcs = 2'000'000'000;
  std::size_t last_hops = 100'000'000;  ///< Beyond this, the graph has no landmarks.
  std::uint32_t landmarks = CornerGraph::landmark_block;

  /// Keeps time and memory in proportion to the mesh.
  static GraphBudget for_vertices(std::size_t vertices) {
    return {6'000'000 + 250 * vertices, 400'000 + 32 * vertices, 1'000'000 + 48 * vertices};
  }
};

}  // namespace beeway
