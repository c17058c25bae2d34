#include "index/hub_search.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "beeway/route.h"

namespace beeway::indexing {
namespace {

template <class Item>
void prefetch(const Item* items, std::uint32_t first, std::uint32_t last) {
  for (std::size_t i = first; i < last; i += 64 / sizeof(Item)) __builtin_prefetch(items + i);
  __builtin_prefetch(items + last);
}

}  // namespace

HubSearch::HubSearch(const Hierarchy& hierarchy, const HubLabels& labels)
    : hierarchy_{hierarchy}, labels_{labels}, mask_{std::bit_ceil(labels.ranks) - 1} {
  if (labels.ranks == hierarchy.size()) return;
  for (Side& side : sides_) side.climbs = Labels<double>{hierarchy.size()};
}

double HubSearch::cost(Attachments from, Attachments to) {
  best_ = infinity;
  enter(forward, from);
  enter(backward, to);
  const auto& [start, goal] = sides_;
  if (start.climbed && goal.climbed) {
    for (const Rank rank : start.passed) {
      if (!goal.climbs.has(rank)) continue;
      const double cost = start.climbs.cost(rank) + goal.climbs.cost(rank);
      if (cost < best_) std::tie(best_, top_) = std::pair{cost, rank};
    }
  }
  if (start.entrances.size() == 1 && goal.entrances.size() == 1) {
    labels_.with_costs([&](const auto* costs) { merge_two_labels(costs); });
  } else if (!start.entrances.empty() && !goal.entrances.empty()) {
    labels_.with_costs([&](const auto* costs) { meet_in_table(costs); });
  }
  return best_;
}

void HubSearch::enter(Direction direction, Attachments ends) {
  Side& side = sides_[direction];
  side.entrances.resize(ends.size());
  side.passed.clear();
  side.climbed = false;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const Rank rank = hierarchy_.ranks[ends[i].node];
    side.entrances[i] = {rank, 0, 0, ends[i].cost};
    side.climbed |= rank >= labels_.ranks;
  }
  if (side.climbed) climb(direction, ends);
  for (Entrance& entrance : side.entrances) {
    const std::size_t row = hierarchy_.row(direction, entrance.rank);
    entrance.first = labels_.first[row];
    entrance.last = labels_.first[row + 1];
  }
  for (const Entrance& entrance : side.entrances) {
    prefetch(labels_.hubs.data(), entrance.first, entrance.last);
    labels_.with_costs([&](const auto* costs) { prefetch(costs, entrance.first, entrance.last); });
  }
}

// Arcs only rise, so taking the lowest node first makes each cost final when it is used.
void HubSearch::climb(Direction direction, Attachments ends) {
  Side& side = sides_[direction];
  side.entrances.clear();
  side.climbs.clear();
  const auto offer = [&](Rank rank, double cost, Rank lower) {
    if (side.climbs.has(rank)) {
      if (cost >= side.climbs.cost(rank)) return;
    } else if (rank < labels_.ranks) {
      side.entrances.push_back({rank, 0, 0, 0});
    } else {
      queue_.push(~rank, rank);
    }
    side.climbs.open(rank, cost, lower);
  };
  for (const Attachment& end : ends) offer(hierarchy_.ranks[end.node], end.cost, no_node);
  while (!queue_.empty()) {
    const Rank rank = queue_.pop().node;
    if (is_stalled(direction, rank)) continue;
    side.passed.push_back(rank);
    const double cost = side.climbs.cost(rank);
    const auto [first, last] = hierarchy_.arcs(direction, rank);
    for (ArcId arc = first; arc < last; ++arc) {
      offer(hierarchy_.uppers[arc], cost + hierarchy_.weights[arc], rank);
    }
  }
  for (Entrance& entrance : side.entrances) entrance.cost = side.climbs.cost(entrance.rank);
}

// Whether the node is cheaper to reach from above, so that no shortest route climbs through it.
bool HubSearch::is_stalled(Direction direction, Rank rank) const {
  const Labels<double>& climbs = sides_[direction].climbs;
  const auto [first, last] = hierarchy_.arcs(opposite(direction), rank);
  for (ArcId arc = first; arc < last; ++arc) {
    const Rank upper = hierarchy_.uppers[arc];
    if (climbs.has(upper) && climbs.cost(upper) + hierarchy_.weights[arc] < climbs.cost(rank)) {
      return true;
    }
  }
  return false;
}

template <class Cost>
void HubSearch::merge_two_labels(const Cost* costs) {
  const Entrance& start = sides_[forward].entrances.front();
  const Entrance& goal = sides_[backward].entrances.front();
  const Rank* hubs = labels_.hubs.data();
  double best = infinity;
  Rank top = 0;
  for (std::size_t i = start.first, j = goal.first; i < start.last && j < goal.last;) {
    const Rank left = hubs[i];
    const Rank right = hubs[j];
    const double cost = static_cast<double>(costs[i]) + costs[j];
    if ((left == right) & (cost < best)) [[unlikely]] {
      best = cost;
      top = left;
    }
    i += left <= right;
    j += right <= left;
  }
  best += start.cost + goal.cost;
  if (best < best_) std::tie(best_, top_) = std::pair{best, top};
}

template <class Cost>
void HubSearch::fill_table(const Side& side, const Cost* costs) {
  if (table_.empty()) table_.resize(std::size_t{mask_} + 1, infinity);
  const Rank* hubs = labels_.hubs.data();
  double* table = table_.data();
  const Rank mask = mask_;
  for (const Entrance entrance : side.entrances) {
    // An earlier label that reaches this entrance as cheaply already covers all beyond it.
    if (table[entrance.rank] <= entrance.cost) continue;
    for (std::size_t i = entrance.first; i < entrance.last; ++i) {
      double& slot = table[hubs[i] & mask];
      slot = std::min(slot, entrance.cost + costs[i]);
    }
  }
}

template <class Cost>
void HubSearch::meet_in_table(const Cost* costs) {
  const bool swapped = sides_[backward].entrances.size() < sides_[forward].entrances.size();
  const Side& fewer = sides_[swapped ? backward : forward];
  const Side& more = sides_[swapped ? forward : backward];
  fill_table(fewer, costs);
  const Rank* hubs = labels_.hubs.data();
  double* table = table_.data();
  const Rank mask = mask_;
  double best = best_;
  for (const Entrance entrance : more.entrances) {
    for (std::size_t i = entrance.first; i < entrance.last; ++i) {
      const double cost = table[hubs[i] & mask] + (entrance.cost + costs[i]);
      if (cost < best) [[unlikely]] {
        best = cost;
        top_ = hubs[i] & mask;
      }
    }
  }
  best_ = best;
  for (const Entrance entrance : fewer.entrances) {
    for (std::size_t i = entrance.first; i < entrance.last; ++i) table[hubs[i] & mask] = infinity;
  }
}

void HubSearch::label(Direction direction, Attachments ends, std::vector<HubCost>& hubs) {
  enter(direction, ends);
  const Side& side = sides_[direction];
  hubs.clear();
  for (const Rank rank : side.passed) hubs.push_back({rank, side.climbs.cost(rank)});
  labels_.with_costs([&](const auto* costs) { fill_table(side, costs); });
  for (const Entrance& entrance : side.entrances) {
    for (std::size_t i = entrance.first; i < entrance.last; ++i) {
      const Rank hub = labels_.hubs[i] & mask_;
      if (table_[hub] < infinity) hubs.push_back({hub, std::exchange(table_[hub], infinity)});
    }
  }
}

// The entry of the top node in a label, or `last`.
inline std::uint32_t HubSearch::find_top(std::uint32_t first, std::uint32_t last) const {
  std::uint32_t at = first;
  for (std::uint32_t left = last - first; left > 1;) {
    const std::uint32_t half = left / 2;
    at += labels_.hubs[at + half] <= top_ ? half : 0;
    left -= half;
  }
  return at < last && labels_.hubs[at] == top_ ? at : last;
}

Rank HubSearch::best_entrance(const Side& side) const {
  std::pair best{infinity, no_node};
  for (const Entrance& entrance : side.entrances) {
    const std::uint32_t entry = find_top(entrance.first, entrance.last);
    if (entry == entrance.last) continue;
    best = std::min(best, {entrance.cost + labels_.cost(entry), entrance.rank});
  }
  if (best.second == no_node) fail_damaged();
  return best.second;
}

// Lists the arcs from one end up to the top node: those climbed, then those that labels point to.
void HubSearch::retrace(Direction direction) {
  Side& side = sides_[direction];
  side.route.clear();
  const Rank entrance = top_ < labels_.ranks ? best_entrance(side) : top_;
  if (entrance >= labels_.ranks && !(side.climbed && side.climbs.has(entrance))) fail_damaged();
  for (Rank rank = entrance; side.climbed && side.climbs.link(rank) != no_node;) {
    const Rank lower = side.climbs.link(rank);
    ArcId arc = hierarchy_.arcs(direction, lower).first;
    while (hierarchy_.uppers[arc] != rank) ++arc;
    side.route.push_back({lower, arc});
    rank = lower;
  }
  std::ranges::reverse(side.route);
  for (Rank rank = entrance; rank != top_;) {
    const std::size_t row = hierarchy_.row(direction, rank);
    const auto [first, last] = hierarchy_.arcs(direction, rank);
    __builtin_prefetch(labels_.exits.data() + labels_.first[row]);
    __builtin_prefetch(hierarchy_.uppers.data() + first);
    const std::uint32_t entry = find_top(labels_.first[row], labels_.first[row + 1]);
    if (entry == labels_.first[row + 1] || labels_.exits[entry] >= last - first) fail_damaged();
    const ArcId arc = first + labels_.exits[entry];
    __builtin_prefetch(&hierarchy_.passes[arc]);
    side.route.push_back({rank, arc});
    rank = hierarchy_.uppers[arc];
  }
}

void HubSearch::path(std::vector<Node>& nodes) {
  retrace(forward);
  retrace(backward);
  unpacker_.unpack(hierarchy_, sides_[forward].route, top_, sides_[backward].route, nodes);
}

}  // namespace beeway::indexing
