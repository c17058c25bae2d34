// Queries on a hierarchy and its labels.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "index/hierarchy.h"
#include "index/hub_labels.h"
#include "index/unpacker.h"
#include "search/labels.h"
#include "search/queues.h"

namespace beeway::indexing {

struct HubCost {
  Rank hub;
  double cost;
};

/// Each end climbs the hierarchy until it meets labelled nodes, at once where all have labels.
/// The best route passes a node that both climbs reach, or a hub that their labels share.
class HubSearch {
 public:
  HubSearch(const Hierarchy& hierarchy, const HubLabels& labels);

  /// The least cost from any of `from` to any of `to`, counting their own costs.
  double cost(Attachments from, Attachments to);

  /// The nodes of the route that the last call of `cost` found.
  void path(std::vector<Node>& nodes);

  /// The label of a whole set of attachments: each hub once, in no order.
  void label(Direction direction, Attachments ends, std::vector<HubCost>& hubs);

 private:
  /// A labelled node at which a climb ends.
  struct Entrance {
    Rank rank;
    std::uint32_t first;
    std::uint32_t last;
    double cost;
  };
  struct Side {
    std::vector<Entrance> entrances;
    std::vector<Rank> passed;  // The nodes without labels.
    bool climbed = false;      // Whether `climbs` belongs to this query.
    Labels<double> climbs;
    std::vector<Climb> route;
  };

  void enter(Direction direction, Attachments ends);
  void climb(Direction direction, Attachments ends);
  [[nodiscard]] bool is_stalled(Direction direction, Rank rank) const;
  template <class Cost>
  void merge_two_labels(const Cost* costs);
  template <class Cost>
  void meet_in_table(const Cost* costs);
  template <class Cost>
  void fill_table(const Side& side, const Cost* costs);
  [[nodiscard]] std::uint32_t find_top(std::uint32_t first, std::uint32_t last) const;
  [[nodiscard]] Rank best_entrance(const Side& side) const;
  void retrace(Direction direction);

  const Hierarchy& hierarchy_;
  const HubLabels& labels_;
  std::array<Side, 2> sides_;
  HeapQueue<Rank> queue_;
  std::vector<double> table_;  // By hub, infinite between queries.
  Rank mask_;                  // Keeps a damaged hub inside the table.
  double best_ = 0;
  Rank top_ = 0;  // The highest node of the best route.
  Unpacker unpacker_;
};

}  // namespace beeway::indexing
