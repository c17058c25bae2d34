#include "index/labels/climb.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace beeway::indexing {

Climb::Climb(const Hierarchy& hierarchy, Rank labelled, Direction direction)
    : hierarchy_{hierarchy},
      labelled_{labelled},
      direction_{direction},
      costs_{hierarchy.size() - labelled} {}

// Arcs only rise, so taking the lowest node first makes each cost final when it is used.
void Climb::run(Attachments ends, std::vector<Entrance>& entrances) {
  entrances.clear();
  passed_.clear();
  costs_.clear();
  const auto offer = [&](Rank rank, double offered, Rank lower) {
    if (rank < labelled_)
      return entrances.push_back({.cost = offered, .node = hierarchy_.nodes[rank], .lower = lower});
    if (!has(rank)) queue_.push(~rank, rank);
    if (!has(rank) || offered < cost(rank)) costs_.open(rank - labelled_, offered, lower);
  };
  for (const Attachment& end : ends) offer(hierarchy_.ranks[end.node], end.cost, no_node);
  while (!queue_.empty()) {
    const Rank rank = queue_.pop().node;
    if (is_stalled(rank)) continue;
    passed_.push_back(rank);
    const auto [first, last] = hierarchy_.arcs(direction_, rank);
    for (ArcId arc = first; arc < last; ++arc) {
      offer(hierarchy_.uppers[arc], cost(rank) + hierarchy_.weights[arc], rank);
    }
  }
  // Costs order as their bits do, and that stays an order whatever a damaged file holds.
  std::ranges::sort(entrances, [](const Entrance& a, const Entrance& b) {
    return a.node != b.node
               ? a.node < b.node
               : std::bit_cast<std::uint64_t>(a.cost) < std::bit_cast<std::uint64_t>(b.cost);
  });
  const auto repeats = std::ranges::unique(entrances, {}, &Entrance::node);
  entrances.erase(repeats.begin(), repeats.end());
}

// Whether the node is cheaper to reach from above, so that no shortest route climbs through it.
bool Climb::is_stalled(Rank rank) const {
  const auto [first, last] = hierarchy_.arcs(opposite(direction_), rank);
  for (ArcId arc = first; arc < last; ++arc) {
    const Rank upper = hierarchy_.uppers[arc];
    if (upper >= labelled_ && has(upper) && cost(upper) + hierarchy_.weights[arc] < cost(rank))
      return true;
  }
  return false;
}

void Climb::retrace(Rank rank, Rank lower, std::vector<Ascent>& route) const {
  for (; lower != no_node; rank = std::exchange(lower, below(lower))) {
    ArcId arc = hierarchy_.arcs(direction_, lower).first;
    while (hierarchy_.uppers[arc] != rank) ++arc;
    route.push_back({lower, arc});
  }
  std::ranges::reverse(route);
}

}  // namespace beeway::indexing
