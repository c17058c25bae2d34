// A contraction hierarchy: between any two nodes some shortest route first climbs its arcs and
// then descends them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/archive.h"
#include "base/array.h"
#include "index/hierarchy/overlay.h"

namespace beeway::indexing {

/// A node's place in the hierarchy, from 0 at the top.
using Rank = std::uint32_t;
using ArcId = std::uint32_t;

/// One arc of a route through the hierarchy, and its lower end.
struct Ascent {
  Rank lower;
  ArcId arc;
};

/// Each arc is kept at its lower end, whichever way it is travelled: a node's forward arcs lead
/// up from it, and its backward arcs lead down to it.
struct Hierarchy {
  struct Arcs {
    ArcId first;
    ArcId last;
  };

  Hierarchy() = default;
  explicit Hierarchy(Overlay overlay);

  [[nodiscard]] std::size_t size() const { return nodes.size(); }
  [[nodiscard]] int directions() const { return symmetric ? 1 : 2; }
  /// Numbers the pairs of a rank and a direction, of which a symmetric graph needs only half.
  [[nodiscard]] std::size_t row(int direction, Rank rank) const {
    return symmetric ? rank : 2 * std::size_t{rank} + direction;
  }
  [[nodiscard]] Arcs arcs(int direction, Rank rank) const {
    return {first[row(direction, rank)], first[row(direction, rank) + 1]};
  }
  /// The node next to an arc's lower end, on the route that the arc stands for.
  [[nodiscard]] Node beside_lower(ArcId arc) const;
  [[nodiscard]] std::size_t bytes() const;
  void archive(Archive& archive);

  bool symmetric = false;
  Array<Rank> ranks;       // By node.
  Array<Node> nodes;       // By rank.
  Array<Rank> levels;      // Where each level begins. No arc joins two nodes of one level.
  Array<ArcId> first;      // By row.
  Array<Rank> uppers;      // By arc, rising within a row.
  Array<double> weights;   // Dropped once every node has a label.
  Array<BypassId> passes;  // By arc, read from its lower end.
  // A short bypass has no middle, and simply lists its nodes in `runs` from `before` on.
  Array<Bypass> bypasses;
  Array<Node> runs;
};

}  // namespace beeway::indexing
