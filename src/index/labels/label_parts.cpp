#include "index/labels/label_parts.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "base/large_vector.h"
#include "base/parallel.h"
#include "beeway/route.h"

namespace beeway::indexing {
namespace {

constexpr std::uint32_t every_arrival = ~std::uint32_t{0};

// Finds the arrivals that need each entry: those after which its route to the hub is taut all the
// way. Where costs are exact, any shortest route that is slack rules an arrival out. Where they
// are rounded, any that is taut keeps it in.
class Needs {
 public:
  Needs(const HubLabels& labels, const Hierarchy& hierarchy, const Adjacency& graph,
        const Arrivals& arrivals)
      : labels_{labels},
        graph_{graph},
        passings_{arrivals.passings},
        first_(hierarchy.size() + 1),
        members_(labels.first.back()) {
    for (const Rank hub : labels.hubs.slice(0, members_.size())) ++first_[hub];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (Rank rank = 0; rank < hierarchy.size(); ++rank) {
      for (std::uint32_t entry = labels.first[rank]; entry < labels.first[rank + 1]; ++entry) {
        members_[--first_[labels.hubs[entry]]] = {labels.cost(entry), hierarchy.nodes[rank], entry};
      }
    }
  }

  std::vector<std::uint32_t> by_entry(unsigned threads) {
    std::vector<std::uint32_t> needs(members_.size());
    std::vector<std::vector<Known>> tables(thread_count(threads),
                                           std::vector<Known>(graph_.node_count()));
    parallel_for(graph_.node_count(), threads, [&](unsigned worker, std::size_t hub) {
      const std::span members =
          std::span{members_}.subspan(first_[hub], first_[hub + 1] - first_[hub]);
      std::ranges::sort(members, {},
                        [](const Member& one) { return std::pair{one.cost, one.entry}; });
      std::vector<Known>& known = tables[worker];
      for (const Member& member : members) known[member.node].cost = member.cost;
      for (const Member& member : members)
        needs[member.entry] = known[member.node].need = need_of(member, known);
      for (const Member& member : members) known[member.node] = {};
    });
    return needs;
  }

 private:
  /// A node whose label holds the hub.
  struct Member {
    double cost;
    Node node;
    std::uint32_t entry;
  };
  struct Known {
    double cost = infinity;
    std::uint32_t need = every_arrival;
  };

  [[nodiscard]] std::uint32_t need_of(const Member& member, std::span<const Known> known) const {
    const bool exact = labels_.real_costs.empty();
    const double tight = member.cost * (1 + 0x1p-44);
    std::optional<std::uint32_t> need;
    for (std::uint32_t arc = graph_.first[member.node]; arc < graph_.first[member.node + 1];
         ++arc) {
      const Known& next = known[graph_.head[arc]];
      if (graph_.weight[arc] + next.cost > tight) continue;
      const std::uint32_t taut = (next.need & passings_[arc].makes) != 0 ? passings_[arc].after : 0;
      need = exact ? need.value_or(taut) & taut : need.value_or(taut) | taut;
    }
    return need.value_or(every_arrival);
  }

  const HubLabels& labels_;
  const Adjacency& graph_;
  std::span<const Passing> passings_;
  std::vector<std::uint32_t> first_;  // By hub.
  std::vector<Member> members_;
};

template <class Item>
Array<Item> copies_of(const Array<Item>& items, std::span<const std::uint32_t> entries) {
  if (items.empty()) return {};
  std::vector<Item> copies = large_room<Item>(entries.size() + HubLabels::overrun);
  for (const std::uint32_t entry : entries) copies.push_back(items[entry]);
  copies.resize(copies.size() + HubLabels::overrun);
  return copies;
}

}  // namespace

void split_labels(HubLabels& labels, const Hierarchy& hierarchy, const Adjacency& graph,
                  const Arrivals& arrivals, std::size_t memory, unsigned threads) {
  if (!hierarchy.symmetric || labels.ranks < hierarchy.size()) return;
  const std::vector<std::uint32_t> needs =
      Needs{labels, hierarchy, graph, arrivals}.by_entry(threads);
  const std::size_t entry_bytes = labels.real_costs.empty() ? 8 : 12;
  std::vector<EntryRange> parts;
  std::vector<std::uint32_t> entries;
  const auto end = [&] { return static_cast<std::uint32_t>(entries.size()); };
  for (const Rank rank : hierarchy.ranks) {
    const std::uint32_t first = labels.first[rank];
    const std::span own = std::span{needs}.subspan(first, labels.first[rank + 1] - first);
    std::uint32_t before = 0;  // The bit of the part that was written last.
    for (std::uint32_t arrival = 0; arrival < arrivals.count; ++arrival) {
      const std::uint32_t bit = 1U << arrival;
      // A part that holds all of the one before it only extends it.
      if (std::ranges::any_of(own,
                              [&](auto need) { return (need & before) != 0 && (need & bit) == 0; }))
        before = 0;
      const std::uint32_t start = before == 0 ? end() : parts.back().first;
      for (std::uint32_t i = 0; i < own.size(); ++i) {
        if ((own[i] & (bit | before)) == bit) entries.push_back(first + i);
      }
      parts.push_back({start, end()});
      before = bit;
    }
    if (entries.size() * entry_bytes + parts.size() * sizeof(EntryRange) >
            memory + labels.whole_costs.bytes() + labels.real_costs.bytes() ||
        std::max(parts.size(), entries.size()) > no_node / 2) {
      return;
    }
  }
  labels.part_hubs = copies_of(labels.hubs, entries);
  labels.whole_costs = copies_of(labels.whole_costs, entries);
  labels.real_costs = copies_of(labels.real_costs, entries);
  labels.parts = std::move(parts);
}

}  // namespace beeway::indexing
