#include "index/labels/hub_search.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "beeway/route.h"
#include "index/kernels.h"

namespace beeway::indexing {
namespace {

template <class Item>
void prefetch(const Item* items, EntryRange range) {
  __builtin_prefetch(items + range.first);
  __builtin_prefetch(items + range.last);
  if (range.last - range.first < 32) return;
  for (std::size_t i = range.first; i < range.last; i += 64 / sizeof(Item))
    __builtin_prefetch(items + i);
}

}  // namespace

// The table's size is a power of two, so that a mask keeps any hub of a damaged file inside it.
HubSearch::HubSearch(const Hierarchy& hierarchy, const HubLabels& labels)
    : hierarchy_{hierarchy},
      labels_{labels},
      sides_{Side{{hierarchy, labels.ranks, forward}}, Side{{hierarchy, labels.ranks, backward}}},
      table_(std::bit_ceil(labels.ranks), infinity) {}

double HubSearch::cost(Attachments from, Attachments to) {
  best_ = infinity;
  enter(forward, from);
  enter(backward, to);
  const auto& [start, goal] = sides_;
  if (!goal.climb.passed().empty()) {
    for (const Rank rank : start.climb.passed()) {
      const double cost =
          goal.climb.has(rank) ? start.climb.cost(rank) + goal.climb.cost(rank) : infinity;
      if (cost < best_) std::tie(best_, top_) = std::pair{cost, rank};
    }
  }
  if (start.entrances.size() == 1 && goal.entrances.size() == 1 && labels_.parts.empty()) {
    labels_.with_costs([&](const auto* costs) { merge_two_labels(costs); });
  } else if (!start.entrances.empty() && !goal.entrances.empty()) {
    meet_in_table();
  }
  return best_;
}

void HubSearch::enter(Direction direction, Attachments ends) {
  Side& side = sides_[direction];
  const auto is_unlabelled = [&](const Attachment& end) {
    return hierarchy_.ranks[end.node] >= labels_.ranks;
  };
  const auto whole_label = [&](Node node) {
    const std::size_t row = hierarchy_.row(direction, hierarchy_.ranks[node]);
    return EntryRange{labels_.first[row], labels_.first[row + 1]};
  };
  if (labels_.ranks < hierarchy_.size() && std::ranges::any_of(ends, is_unlabelled)) {
    side.climb.run(ends, side.entrances);
    for (Entrance& entrance : side.entrances) entrance.entries = whole_label(entrance.node);
  } else {
    side.climb.forget();
    side.entrances.resize(ends.size());
    std::ranges::transform(ends, side.entrances.begin(), [&](const Attachment& end) {
      if (labels_.parts.empty()) return Entrance{whole_label(end.node), end.cost, end.node};
      if (end.part >= labels_.parts.size()) fail_damaged();
      return Entrance{labels_.parts[end.part], end.cost, end.node};
    });
  }
  std::size_t size = 0;
  const Rank* hubs = labels_.costed_hubs().data();
  labels_.with_costs([&](const auto* costs) {
    for (const Entrance& entrance : side.entrances) {
      size += entrance.entries.last - entrance.entries.first;
      prefetch(hubs, entrance.entries);
      prefetch(costs, entrance.entries);
    }
  });
  side.size = size;
}

template <class Cost>
void HubSearch::merge_two_labels(const Cost* costs) {
  const Entrance& start = sides_[forward].entrances.front();
  const Entrance& goal = sides_[backward].entrances.front();
  const Rank* hubs = labels_.hubs.data();
  double best = infinity;
  Rank top = 0;
  std::size_t i = start.entries.first;
  std::size_t j = goal.entries.first;
  while (i < start.entries.last && j < goal.entries.last) {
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

void HubSearch::join_labels(Side& side) const {
  if (side.hubs.size() < side.size + HubLabels::overrun) {
    side.hubs.resize(2 * side.size + HubLabels::overrun);
    side.costs.resize(side.hubs.size());
  }
  kernels()->copy_entries(labels_, side.entrances, static_cast<Rank>(table_.size() - 1),
                          side.hubs.data(), side.costs.data());
}

void HubSearch::fill_table(const Side& side) {
  double* table = table_.data();
  const Rank* hubs = side.hubs.data();
  const double* costs = side.costs.data();
  for (std::size_t i = 0, size = side.size; i < size; ++i) {
    const double old = table[hubs[i]];
    table[hubs[i]] = costs[i] < old ? costs[i] : old;
  }
}

void HubSearch::meet_in_table() {
  const bool swapped = sides_[backward].size < sides_[forward].size;
  Side& fewer = sides_[swapped ? backward : forward];
  Side& more = sides_[swapped ? forward : backward];
  join_labels(fewer);
  fill_table(fewer);
  join_labels(more);
  const auto [cost, entry] =
      kernels()->least_sum(table_.data(), more.hubs.data(), more.costs.data(), more.size);
  if (cost < best_) std::tie(best_, top_) = std::pair{cost, more.hubs[entry]};
  for (const Rank hub : std::span{fewer.hubs}.first(fewer.size)) table_[hub] = infinity;
}

void HubSearch::label(Direction direction, Attachments ends, std::vector<HubCost>& hubs) {
  enter(direction, ends);
  Side& side = sides_[direction];
  hubs.clear();
  for (const Rank rank : side.climb.passed()) hubs.push_back({rank, side.climb.cost(rank)});
  join_labels(side);
  fill_table(side);
  for (const Rank hub : std::span{side.hubs}.first(side.size)) {
    if (table_[hub] < infinity) hubs.push_back({hub, std::exchange(table_[hub], infinity)});
  }
}

const Entrance& HubSearch::best_entrance(const Side& side) const {
  if (side.entrances.size() == 1) return side.entrances.front();
  std::size_t entry =
      kernels()->cheapest_entry(top_, side.hubs.data(), side.costs.data(), side.size);
  for (const Entrance& entrance : side.entrances) {
    const std::size_t size = entrance.entries.last - entrance.entries.first;
    if (entry < size) return entrance;
    entry -= size;
  }
  fail_damaged();
}

void HubSearch::follow_labels(Direction direction, Rank from, std::vector<Ascent>& route) const {
  for (Rank rank = from; rank != top_;) {
    const std::size_t row = hierarchy_.row(direction, rank);
    const auto [first, last] = hierarchy_.arcs(direction, rank);
    std::uint32_t entry = labels_.first[row];
    __builtin_prefetch(labels_.exits.data() + entry);
    __builtin_prefetch(hierarchy_.uppers.data() + first);
    for (std::uint32_t left = labels_.first[row + 1] - entry; left > 1; left -= left / 2) {
      entry += labels_.hubs[entry + left / 2] <= top_ ? left / 2 : 0;
    }
    if (labels_.hubs[entry] != top_ || labels_.exits[entry] >= last - first) fail_damaged();
    const ArcId arc = first + labels_.exits[entry];
    __builtin_prefetch(&hierarchy_.passes[arc]);
    route.push_back({rank, arc});
    rank = hierarchy_.uppers[arc];
  }
}

void HubSearch::path(std::vector<Node>& nodes) {
  for (const Direction direction : {forward, backward}) {
    Side& side = sides_[direction];
    side.route.clear();
    if (top_ < labels_.ranks) {
      const Entrance& entrance = best_entrance(side);
      const Rank rank = hierarchy_.ranks[entrance.node];
      side.climb.retrace(rank, entrance.lower, side.route);
      follow_labels(direction, rank, side.route);
    } else {
      if (top_ >= hierarchy_.size() || side.climb.passed().empty() || !side.climb.has(top_))
        fail_damaged();
      side.climb.retrace(top_, side.climb.below(top_), side.route);
    }
  }
  unpacker_.unpack(hierarchy_, sides_[forward].route, top_, sides_[backward].route, nodes);
}

}  // namespace beeway::indexing
