// Lines, such as roads or paths, as a graph.
#pragma once

#include "io/polygons/polygon_formats.h"

namespace beeway {

/// Along the equator.
inline constexpr double metres_a_degree = 111'320;

struct LineNetwork {
  Graph graph;
  std::string crs;
};

struct LineReading {
  PolygonReading shapes;
  /// A line runs as its `oneway` property says, or as it is drawn where no line has that property.
  bool directed = false;
  /// How near to another line an end must be to join it. By default, as near as rounding leaves it.
  std::optional<double> join = {};
};

/// Each point of a line is a node, and an edge weighs its length. Lines join where they share a
/// point and where one ends on another, but not where they merely cross, as at a bridge.
[[nodiscard]] LineNetwork read_line_network(Source& source, const LineReading& reading);

}  // namespace beeway
