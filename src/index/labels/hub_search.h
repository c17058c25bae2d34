// Queries on a hierarchy and its labels.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "index/hierarchy/hierarchy.h"
#include "index/hierarchy/unpacker.h"
#include "index/labels/climb.h"
#include "index/labels/hub_labels.h"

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
  struct Side {
    Climb climb;
    std::vector<Entrance> entrances;
    // The entrances' labels end to end, with their own costs added. Only `size` items are in use.
    std::vector<Rank> hubs;
    std::vector<double> costs;
    std::size_t size = 0;
    std::vector<Ascent> route;
  };

  void enter(Direction direction, Attachments ends);
  void join_labels(Side& side) const;
  void fill_table(const Side& side);
  template <class Cost>
  void merge_two_labels(const Cost* costs);
  void meet_in_table();
  [[nodiscard]] const Entrance& best_entrance(const Side& side) const;
  void follow_labels(Direction direction, Rank from, std::vector<Ascent>& route) const;

  const Hierarchy& hierarchy_;
  const HubLabels& labels_;
  std::array<Side, 2> sides_;
  std::vector<double> table_;  // By hub, infinite between queries.
  double best_ = 0;
  Rank top_ = 0;  // The highest node of the best route.
  Unpacker unpacker_;
};

}  // namespace beeway::indexing
