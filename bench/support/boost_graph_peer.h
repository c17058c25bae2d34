// The baseline for graphs: Dijkstra's search in the Boost Graph Library.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "beeway/graph.h"

namespace beeway::bench {

/// For a graph whose weights are whole numbers.
class BoostGraphPeer {
 public:
  explicit BoostGraphPeer(const Graph& graph);
  ~BoostGraphPeer();

  /// Builds the path too, and returns its cost.
  double route(NodeId from, NodeId to);
  /// Returns the cost of the last node.
  double one_to_all(NodeId from);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

struct GraphTrip {
  NodeId from;
  NodeId to;
  double cost = 0;
};

/// A table with from, to and cost.
[[nodiscard]] std::vector<GraphTrip> read_trips(const std::filesystem::path& file,
                                                const Graph& graph);

}  // namespace beeway::bench
