#include "index/label_parts.h"

#include <algorithm>
#include <vector>

#include "index/chunks.h"

namespace beeway::indexing {
namespace {

constexpr std::uint32_t every_arrival = ~std::uint32_t{0};

// For each entry, the arrivals that need it. Where costs are exact, any shortest route to the hub
// that is slack rules an arrival out. Where they are rounded, any that is taut keeps it in.
std::vector<std::uint32_t> find_needs(const HubLabels& labels, const Hierarchy& hierarchy,
                                      const Adjacency& graph, const Arrivals& arrivals,
                                      unsigned threads) {
  const bool exact = labels.real_costs.empty();
  std::vector<std::uint32_t> needs(labels.first.back(), exact ? every_arrival : 0);
  std::vector<std::uint8_t> explained(needs.size());
  for_chunks(hierarchy.size(), threads, [&](unsigned, Rank rank) {
    const Node node = hierarchy.nodes[rank];
    const std::uint32_t last = labels.first[rank + 1];
    for (std::uint32_t arc = graph.first[node]; arc < graph.first[node + 1]; ++arc) {
      const std::uint32_t taut = arrivals.taut(node, arc);
      const Rank next = hierarchy.ranks[graph.head[arc]];
      for (std::uint32_t i = labels.first[rank], j = labels.first[next];
           i < last && j < labels.first[next + 1];) {
        const Rank own = labels.hubs[i];
        const Rank other = labels.hubs[j];
        if (own == other && graph.weight[arc] + labels.cost(j) <= labels.cost(i) * (1 + 0x1p-44)) {
          needs[i] = exact ? needs[i] & taut : needs[i] | taut;
          explained[i] = 1;
        }
        i += own <= other ? 1 : 0;
        j += other <= own ? 1 : 0;
      }
    }
    for (std::uint32_t i = labels.first[rank]; i < last; ++i) {
      if (explained[i] == 0 || i + 1 == last) needs[i] = every_arrival;
    }
  });
  return needs;
}

template <class Item>
Array<Item> copies_of(const Array<Item>& items, std::span<const std::uint32_t> entries) {
  if (items.empty()) return {};
  std::vector<Item> copies;
  copies.reserve(entries.size() + HubLabels::overrun);
  prefer_large_pages(copies.data(), copies.capacity() * sizeof(Item));
  for (const std::uint32_t entry : entries) copies.push_back(items[entry]);
  copies.resize(copies.size() + HubLabels::overrun);
  return copies;
}

}  // namespace

void split_labels(HubLabels& labels, const Hierarchy& hierarchy, const Adjacency& graph,
                  const Arrivals& arrivals, std::size_t memory, unsigned threads) {
  if (!hierarchy.symmetric || labels.ranks < hierarchy.size()) return;
  const std::vector<std::uint32_t> needs = find_needs(labels, hierarchy, graph, arrivals, threads);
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
