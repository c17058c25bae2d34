// GeoJSON lines, such as roads or paths, as a graph.
#pragma once

#include "io/polygons/polygon_formats.h"

namespace beeway {

struct LineNetwork {
  Graph graph;
  std::string crs;
};

/// Each point of a line is a node, lines join where they share a point, and an edge weighs its
/// length. If `directed`, a line runs as its `oneway` property says, or as it is drawn where no
/// line has that property.
[[nodiscard]] LineNetwork read_line_network(Source& source, const PolygonReading& reading,
                                            bool directed);

}  // namespace beeway
