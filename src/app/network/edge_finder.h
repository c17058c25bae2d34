// Finds the point of a network that is nearest to a place.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "beeway/graph.h"

namespace beeway {

/// A point on an edge.
struct Foothold {
  /// A way between the point and one of the edge's nodes.
  struct Link {
    NodeId node;
    double cost;
  };

  Point point;
  double moved = 0;
  std::size_t edge = 0;
  double along = 0;  ///< From the edge's first node.
  bool is_two_way = false;
  std::vector<Link> exits;
  std::vector<Link> entries;

  /// The cost to another point without leaving the edge, or infinity.
  [[nodiscard]] double cost_along(const Foothold& to) const;
};

/// For a graph with positions, whose weights are its edges' lengths. Threads may share one.
class EdgeFinder {
 public:
  virtual ~EdgeFinder() = default;

  [[nodiscard]] static std::unique_ptr<EdgeFinder> of(const Graph& graph);
  /// Nothing if no edge comes within `limit`.
  [[nodiscard]] virtual std::optional<Foothold> nearest(Point place, double limit) const = 0;
};

}  // namespace beeway
