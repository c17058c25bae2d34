#include "maps/cells/goal_bound.h"

namespace beeway::cells {

GoalBound::GoalBound(const Traveller& traveller, std::span<const Node> goals)
    : lattice_{traveller.store().lattice()},
      least_cost_{traveller.least_cost()},
      is_plain_{goals.size() == 1 && !lattice_.wraps() &&
                !traveller.store().passages().has_links()} {
  if (is_plain_) first_goal_ = lattice_.spot(goals[0]);
  for (const Node goal : goals) goals_.add(lattice_.spot(goal));
  traveller.store().passages().for_each_link([&](const StoredLink& link) {
    entrances_.add(lattice_.spot(link.from));
    after_entrance_ = std::min(after_entrance_, link.cost + walk(lattice_.spot(link.to), goals_));
  });
}

double GoalBound::walk(Spot spot, const Box& box) const {
  double shortest = infinity;
  for (const Spot image : lattice_.images()) {
    shortest = std::min(shortest, lattice_.length(box.gap(spot + image)));
  }
  return least_cost_ * shortest;
}

double GoalBound::in_general(Spot spot) const {
  const double on_foot = walk(spot, goals_);
  if (on_foot <= after_entrance_) return on_foot;
  return std::min(on_foot, walk(spot, entrances_) + after_entrance_);
}

}  // namespace beeway::cells
