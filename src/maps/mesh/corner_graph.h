#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "base/array.h"

namespace beeway {

class Archive;

/// The taut visibility graph. Its nodes are turns (see "maps/mesh/corners.h"), and an arc is a
/// sighting that is tangent to the obstacle at both ends. Beside u -> v there is v ^ 1 -> u ^ 1.
struct CornerGraph {
  static constexpr std::size_t landmarks = 8;

  /// Where each turn's arcs start; empty if the map has no graph. A turn's arcs begin at its wall
  /// and fan outward, so the ones that are taut after any arrival come first.
  Array<std::uint32_t> first;
  Array<std::uint32_t> heads;
  Array<double> lengths;
  /// For each corner, its true distance from each landmark of its part; empty if there are none.
  Array<double> landmark_distances;

  bool exists() const { return !first.empty(); }
  void archive(Archive& archive, std::size_t corners);
};

/// What building a corner graph may spend before it gives up.
struct GraphBudget {
  std::size_t faces_crossed = std::numeric_limits<std::size_t>::max();
  std::size_t arcs = 2'000'000'000;
  std::size_t last_hops = 100'000'000;  ///< Beyond this, the graph has no landmarks.

  /// Keeps time and memory in proportion to the mesh.
  static GraphBudget for_vertices(std::size_t vertices) {
    return {6'000'000 + 250 * vertices, 400'000 + 24 * vertices, 1'000'000 + 48 * vertices};
  }
};

}  // namespace beeway
