// A lower bound on the cost from a cell to the goals, derived from the map.
#pragma once

#include <algorithm>
#include <span>

#include "maps/cells/traveller.h"

namespace beeway::cells {

/// The length of a walk to the box round the goals, times the least cost of a cell. Edges only
/// add to a step. A route that takes a link must walk to the box round the links' entrances, and
/// then pays at least the best link and the walk from its exit.
class GoalBound {
 public:
  GoalBound(const Traveller& traveller, std::span<const Node> goals);

  /// `directions` is the lattice's, given here so that it can be a constant.
  [[nodiscard, gnu::always_inline]] double at(Node node, int directions) const {
    const Spot spot = lattice_.spot(node);
    if (has_shortcuts_) [[unlikely]] {
      return with_shortcuts(spot);
    }
    return least_cost_ * goals_.distance(spot, directions);
  }
  [[nodiscard]] double operator()(Node node) const { return at(node, lattice_.directions()); }

 private:
  struct Box {
    Spot low{INT32_MAX, INT32_MAX};
    Spot high{0, 0};

    void add(Spot spot) {
      low = {std::min(low.line, spot.line), std::min(low.along, spot.along)};
      high = {std::max(high.line, spot.line), std::max(high.along, spot.along)};
    }
    [[nodiscard]] double distance(Spot spot, int directions) const {
      const Spot gap = spot - Spot{std::min(std::max(spot.line, low.line), high.line),
                                   std::min(std::max(spot.along, low.along), high.along)};
      return walk_length(directions, std::abs(gap.line), std::abs(gap.along));
    }
  };

  [[nodiscard]] double walk(Spot spot, const Box& box) const;
  [[nodiscard]] double with_shortcuts(Spot spot) const;

  const Lattice& lattice_;
  double least_cost_;
  bool has_shortcuts_;
  Box goals_;
  Box entrances_;
  double after_entrance_ = infinity;
};

}  // namespace beeway::cells
