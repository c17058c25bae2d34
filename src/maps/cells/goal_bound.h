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
    const Spot spot = lattice_.spot(node, directions);
    if (!is_plain_) return in_general(spot);
    const Spot gap = spot - first_goal_;
    return least_cost_ * walk_length(directions, std::abs(gap.line), std::abs(gap.along));
  }
  [[nodiscard]] double operator()(Node node) const { return at(node, lattice_.directions()); }

 private:
  [[nodiscard]] double walk(Spot spot, const Box& box) const;
  [[nodiscard]] double in_general(Spot spot) const;

  const Lattice& lattice_;
  double least_cost_;
  bool is_plain_;  // One goal, and neither links nor wrapping.
  Spot first_goal_;
  Box goals_;
  Box entrances_;
  double after_entrance_ = infinity;
};

}  // namespace beeway::cells
