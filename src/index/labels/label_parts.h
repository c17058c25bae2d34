// Splits hub labels by the way that their routes leave a corner.
//
// A shortest route is taut, so one that comes to a corner from a given side can go on to only a few
// of its hubs. A place may see hundreds of corners; reading just those parts of their labels makes
// it cost little more than one label.
#pragma once

#include <cstdint>
#include <vector>

#include "index/labels/hub_labels.h"

namespace beeway::indexing {

/// A map's ways of coming to a node, of which there are at most 32.
struct Arrivals {
  std::uint32_t count = 0;
  std::vector<Passing> passings;  ///< By arc.
  /// Whether the graph lacks arcs that no taut route needs. Its shortest routes between many pairs
  /// of nodes are then slack, and the index leaves those pairs out.
  bool only_taut = false;
};

/// Adds a part for each node and arrival, if the graph is symmetric, every node has a label and
/// the parts fit in `memory`.
void split_labels(HubLabels& labels, const Hierarchy& hierarchy, const Adjacency& graph,
                  const Arrivals& arrivals, std::size_t memory, unsigned threads);

}  // namespace beeway::indexing
