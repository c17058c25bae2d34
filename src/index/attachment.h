// What the index knows of a map: a directed graph of the places where shortest routes can turn,
// and, for each end of a query, the nodes of that graph to which it attaches.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "base/archive.h"
#include "base/array.h"
#include "beeway/error.h"
#include "maps/graph/adjacency.h"

namespace beeway::indexing {

/// A forward search follows arcs from a start; a backward one goes against them from a goal.
enum Direction : std::uint8_t { forward, backward };

constexpr Direction opposite(Direction direction) {
  return direction == forward ? backward : forward;
}

/// A node, and the cost between it and one end of a query.
struct Attachment {
  Attachment() = default;
  Attachment(Node at, double its_cost, std::uint32_t label_part = 0)
      : node{at}, part{label_part}, cost{its_cost} {}

  Node node = 0;
  /// The part of the node's label that a route from that end can use: the node times the number
  /// of `Arrivals`, plus its arrival.
  std::uint32_t part = 0;
  double cost = 0;
};
using Attachments = std::span<const Attachment>;

/// What a route that takes one arc is like, as a bit for each way of coming to a node.
struct Passing {
  std::uint32_t after;  ///< The arrivals at its tail after which the route is taut.
  std::uint32_t makes;  ///< The arrivals that it may make at its head.
};

[[nodiscard]] inline bool are_whole(std::span<const double> weights) {
  return std::ranges::all_of(weights, [](double weight) { return weight == std::floor(weight); });
}

/// A route that costs at most this times another's cost is as good. Equal routes abound on
/// lattices, and would each need a shortcut or a hub if the rounding of their sums set them apart.
[[nodiscard]] inline double tie_factor(std::span<const double> weights) {
  return are_whole(weights) ? 1 : 1 + 0x1p-49;
}

/// Throws the Error for an index whose contents contradict each other.
[[noreturn, gnu::cold]] inline void fail_damaged() {
  throw Error{"the index is damaged: build it again"};
}

}  // namespace beeway::indexing
