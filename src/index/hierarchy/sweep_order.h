// The hierarchy's downward arcs, laid out for one pass from the top down that finds the cost of
// every node (PHAST: Delling, Goldberg, Nowatzyk and Werneck 2011).
#pragma once

#include <cstdint>

#include "index/hierarchy/hierarchy.h"

namespace beeway::indexing {

/// Nodes of one level do not depend on each other, so a block takes `lanes` of them side by side:
/// first each one's first arc, then each one's second. Spare slots have infinite weight.
struct SweepOrder {
  static constexpr std::size_t lanes = 8;

  struct Block {
    Rank rank;           // Of its first lane.
    std::uint32_t last;  // Where its slots end, and those of the next block begin.
  };

  SweepOrder() = default;
  explicit SweepOrder(const Hierarchy& hierarchy);

  [[nodiscard]] bool exists() const { return !blocks.empty(); }
  [[nodiscard]] std::size_t bytes() const;
  void archive(Archive& archive);
  /// Whether an opened order is safe to use on a hierarchy of this size.
  [[nodiscard]] bool fits(std::size_t nodes) const;

  Array<Block> blocks;
  Array<Rank> uppers;
  Array<Node> besides;          // The last node before the lower end.
  Array<float> narrow_weights;  // Where a float holds every weight exactly.
  Array<double> wide_weights;
};

}  // namespace beeway::indexing
