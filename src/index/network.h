// A corner graph, prepared for queries between attachments. Every kind of map shares this.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "beeway/index_options.h"
#include "index/hierarchy/sweep_order.h"
#include "index/labels/hub_search.h"
#include "index/labels/label_parts.h"
#include "index/landmarks/landmark_search.h"

namespace beeway::indexing {

/// What a kind of map asks of its network.
struct NetworkPlan {
  std::size_t memory;       ///< What the kind's own tables leave.
  bool with_sweep = false;  ///< For the costs to every node.
  Arrivals arrivals{};      ///< If there are any, the labels are split by them.
  /// Where the hierarchy is too costly, the network has landmarks if they help, or else no method.
  bool landmarks_help = true;
  double patience = 3e9;  ///< Steps for the hierarchy, beyond those in proportion to the graph.
};

/// The memory that an index may take, for a corner graph or a grid of this many nodes.
[[nodiscard]] std::size_t memory_for(const IndexOptions& options, std::size_t nodes,
                                     std::size_t bytes_a_node);

struct Network {
  Network() = default;
  Network(const Adjacency& graph, const IndexOptions& options, const NetworkPlan& plan);

  [[nodiscard]] IndexInfo info() const;
  void archive(Archive& archive);

  IndexMethod method = IndexMethod::none;
  std::uint32_t nodes = 0;
  /// Whether some arc adds nothing to a route's cost, being zero or lost in rounding.
  bool has_free_arcs = false;

  Hierarchy hierarchy;
  HubLabels labels;
  SweepOrder sweep;

  std::array<Adjacency, 2> arcs;  // By direction.
  Landmarks landmarks;
};

/// One thread's queries on a network whose method is not `none`.
class NetworkSearch {
 public:
  explicit NetworkSearch(const Network& network);

  /// The least cost from any of `from` to any of `to`, counting their own costs. It may be
  /// infinite if that is above the budget.
  double cost(Attachments from, Attachments to, double budget) {
    return by_hubs_ ? by_hubs_->cost(from, to) : by_landmarks_->cost(from, to, budget);
  }
  /// The nodes, each once, of the route that the last call of `cost` found.
  std::span<const Node> path();

  /// Null unless the method is `hierarchy`.
  [[nodiscard]] HubSearch* hubs() { return by_hubs_ ? &*by_hubs_ : nullptr; }

 private:
  void cut_loops();

  std::optional<HubSearch> by_hubs_;
  std::optional<LandmarkSearch> by_landmarks_;
  std::vector<Node> path_;
  ZeroedArray<std::uint32_t> places_;  // In the path. Empty if no route can have a loop.
};

}  // namespace beeway::indexing
