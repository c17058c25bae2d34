// Splits hub labels by the way that their routes leave a corner.
//
// A shortest route is taut, so one that comes to a corner from a given side can go on to only a few
// of its hubs. A place may see hundreds of corners; reading just those parts of their labels makes
// it cost little more than one label.
#pragma once

#include <cstdint>
#include <functional>

#include "index/hub_labels.h"

namespace beeway::indexing {

/// What a route that takes one arc is like, as a bit for each way of coming to a node.
struct Passing {
  std::uint32_t after;  ///< The arrivals at its tail after which the route is taut.
  std::uint32_t makes;  ///< The arrivals that it may make at its head.
};

/// A map's ways of coming to a node, of which there are at most 32.
struct Arrivals {
  std::uint32_t count = 0;
  std::function<Passing(Node tail, std::uint32_t arc)> passing;
};

/// Adds a part for each node and arrival, if the graph is symmetric, every node has a label and
/// the parts fit in `memory`.
void split_labels(HubLabels& labels, const Hierarchy& hierarchy, const Adjacency& graph,
                  const Arrivals& arrivals, std::size_t memory, unsigned threads);

}  // namespace beeway::indexing
