/// Weighted graphs: roads, trails, waypoints.
///
///     beeway::GraphBuilder builder;
///     builder.add_edge("hut", "lake", 2.5);
///     builder.add_edge("lake", "peak", 4);
///     const beeway::Graph graph = builder.build();
///
///     beeway::Router router{graph};
///     const auto route = router.route(graph.node("hut"), graph.node("peak"));  // cost 6.5
///
/// Weights are finite and not negative; zero is an ordinary weight. Of parallel arcs the cheapest
/// counts. Costs are sums of doubles, so whole weights give exact costs up to 2^53.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "beeway/places.h"
#include "beeway/route.h"

namespace beeway {

struct GraphQuery {
  Algorithm algorithm = Algorithm::automatic;
  double budget = infinity;                 ///< Leaves out routes that cost more.
  bool cost_only = false;                   ///< Skips building the path.
  std::vector<NodeId> blocked;              ///< Nodes that this query may not use.
  std::vector<NodeId>* explored = nullptr;  ///< Receives the nodes expanded, in order.
};

/// A graph never changes. Copies share their memory, and threads may share one.
class Graph {
 public:
  using Place = NodeId;
  using Query = GraphQuery;
  static constexpr std::size_t max_nodes = 200'000'000;
  static constexpr std::size_t max_arcs = 1'000'000'000;

  struct Arc {
    NodeId to;
    double weight = 0;
  };

  /// From compressed sparse rows: the arcs of node n are `first[n]` up to `first[n + 1]`. Nodes
  /// are named by their numbers. `GraphBuilder` makes every other graph.
  [[nodiscard]] static Graph from_rows(std::span<const std::uint32_t> first,
                                       std::span<const std::uint32_t> heads,
                                       std::span<const double> weights);

  [[nodiscard]] std::size_t node_count() const;
  /// An edge is two arcs. Loops, and all but the cheapest of parallel arcs, are not kept.
  [[nodiscard]] std::size_t arc_count() const;
  [[nodiscard]] std::vector<Arc> arcs_from(NodeId node) const;
  /// Whether some arc has no equal one in the other direction.
  [[nodiscard]] bool is_directed() const;
  /// The connected parts, whatever the direction of the arcs.
  [[nodiscard]] std::size_t count_parts() const;

  [[nodiscard]] std::optional<NodeId> find(std::string_view name) const;
  /// Throws Error if no node has that name.
  [[nodiscard]] NodeId node(std::string_view name) const;
  [[nodiscard]] std::string name(NodeId node) const;

  /// One for each node, or none.
  [[nodiscard]] std::span<const Point> positions() const;
  [[nodiscard]] bool is_lon_lat() const;

  struct Impl;
  explicit Graph(std::shared_ptr<const Impl> impl) : impl_{std::move(impl)} {}
  [[nodiscard]] const Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<const Impl> impl_;
};

/// Collects nodes and arcs. A bad weight or an unknown node throws Error and names the arc.
class GraphBuilder {
 public:
  /// For named nodes, which come into being as they are mentioned.
  GraphBuilder();
  /// For `count` nodes whose names are their numbers, from `first_number` on.
  explicit GraphBuilder(std::size_t count, std::uint32_t first_number = 0);
  GraphBuilder(GraphBuilder&&) noexcept;
  GraphBuilder& operator=(GraphBuilder&&) noexcept;
  ~GraphBuilder();

  /// The node of that name, which is added if it is new.
  NodeId node(std::string_view name);
  [[nodiscard]] std::size_t node_count() const;
  void reserve(std::size_t arcs);

  /// One way. An infinite weight is a closed road, and adds nothing.
  void add_arc(NodeId from, NodeId to, double weight = 1);
  void add_arc(std::string_view from, std::string_view to, double weight = 1);
  /// Both ways.
  void add_edge(NodeId from, NodeId to, double weight = 1);
  void add_edge(std::string_view from, std::string_view to, double weight = 1);

  /// One for each node. They speed up A* and need not be in the units of the weights: its bound
  /// is derived from the arcs, so no positions can make a route wrong.
  void set_positions(std::vector<Point> positions, bool lon_lat = false);

  /// Leaves the builder empty.
  [[nodiscard]] Graph build();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// A node that is not in the graph, or is among the query's `blocked`, is a blocked end.
template <>
class Router<Graph> {
 public:
  explicit Router(const Graph& graph);
  Router(Router&&) noexcept;
  Router& operator=(Router&&) noexcept;
  ~Router();

  [[nodiscard]] Route<NodeId> route(NodeId from, NodeId to, const GraphQuery& query = {});
  /// Infinite where there is no route.
  [[nodiscard]] double cost(NodeId from, NodeId to, const GraphQuery& query = {});
  /// The route to whichever goal is cheapest to reach.
  [[nodiscard]] Route<NodeId> nearest(NodeId from, std::span<const NodeId> goals,
                                      const GraphQuery& query = {});
  /// Every node within the budget of the nearest start.
  [[nodiscard]] Reach<NodeId> reach(std::span<const NodeId> starts, const GraphQuery& query = {});
  /// The costs, origin by origin.
  [[nodiscard]] std::vector<double> matrix(std::span<const NodeId> origins,
                                           std::span<const NodeId> destinations,
                                           const GraphQuery& query = {});
  /// The name of the search that `route` uses for this query.
  [[nodiscard]] std::string_view method(const GraphQuery& query = {}) const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace beeway
