// Hub labels (Abraham, Delling, Goldberg and Werneck 2012): a node's label lists its costs to a few
// higher nodes, its hubs, such that two labels always share a hub on a shortest route between them.
#pragma once

#include <cstdint>

#include "base/archive.h"
#include "base/array.h"
#include "beeway/progress.h"
#include "index/hierarchy/hierarchy.h"

namespace beeway::indexing {

struct EntryRange {
  std::uint32_t first;
  std::uint32_t last;
};

/// A labelled node that one end of a query leads to.
struct Entrance {
  EntryRange entries;
  double cost;
  Node node;
  Rank lower = no_node;  // The node that a climb came from.
};

/// The labels of the top `ranks` nodes of a hierarchy: as many as the memory allows. A query from
/// a lower node first climbs to these.
struct HubLabels {
  /// Each array by entry has this many spare items, for vectors to read.
  static constexpr std::size_t overrun = 8;

  /// Calls `use` with the array of costs, whichever its type.
  template <class Use>
  decltype(auto) with_costs(Use&& use) const {
    return real_costs.empty() ? use(whole_costs.data()) : use(real_costs.data());
  }
  /// The hubs that the costs belong to.
  [[nodiscard]] const Array<Rank>& costed_hubs() const { return parts.empty() ? hubs : part_hubs; }
  [[nodiscard]] double cost(std::uint32_t entry) const {
    return real_costs.empty() ? whole_costs[entry] : real_costs[entry];
  }
  [[nodiscard]] std::size_t bytes() const;
  void archive(Archive& archive);

  Rank ranks = 0;
  Array<std::uint32_t> first{1, 0};  // By the hierarchy's row.
  Array<Rank> hubs;                  // Rising within a label, which ends with its own node.
  Array<std::uint32_t> whole_costs;  // Half the size, where all are whole and below 2^31.
  Array<double> real_costs;
  Array<std::uint16_t> exits;  // Which of the node's arcs leads toward the hub.

  /// Where labels are split (see "index/labels/label_parts.h"), the costs belong to `part_hubs`,
  /// and the whole labels serve only to trace paths.
  Array<EntryRange> parts;
  Array<Rank> part_hubs;
};

/// By node, the only hubs that its label may have. Empty allows all.
using AllowedHubs = std::span<const std::vector<Node>>;

HubLabels label_hubs(const Hierarchy& hierarchy, AllowedHubs allowed, std::size_t memory,
                     unsigned threads, const Progress& progress);

}  // namespace beeway::indexing
