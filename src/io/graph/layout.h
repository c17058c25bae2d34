// Positions for drawing a graph that has none.
#pragma once

#include <vector>

#include "beeway/graph.h"

namespace beeway {

/// Places the nodes so that distances on the page follow the number of edges between them. The
/// same graph always gets the same layout.
[[nodiscard]] std::vector<Point> lay_out(const Graph& graph);

}  // namespace beeway
