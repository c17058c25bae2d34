// The index of a graph, which is its own corner graph.
#include <algorithm>

#include "base/large_vector.h"
#include "index/kernels.h"
#include "index/kinds/corner_router.h"
#include "index/kinds/index_members.h"
#include "maps/graph/graph_impl.h"
#include "search/best_first.h"

namespace beeway::indexing {

Prepared<Graph>::Prepared(const Graph& graph, const IndexOptions& options)
    : network{graph.impl().forward,
              options,
              {.memory = memory_for(options, graph.node_count(), 830), .with_sweep = true}} {}

void Prepared<Graph>::archive(Archive& archive, const Graph& graph) {
  archive("network", network);
  archive.require(network.nodes == graph.node_count(), "network");
}

class GraphEnds {
 public:
  using End = Node;
  static constexpr bool has_direct_routes = false;
  static constexpr double most_cost = infinity;
  static constexpr double budget_slack = 0;

  GraphEnds(const Graph& graph, const Prepared<Graph>& /*prepared*/, Router<Graph>& /*ordinary*/)
      : graph_{graph.impl()} {}

  static bool serves(const GraphQuery& query) { return query.blocked.empty(); }
  bool locate(NodeId place, Node& node) const {
    node = place.index;
    return node < graph_.part.size();
  }
  [[nodiscard]] bool may_connect(Node start, Node goal) const {
    return graph_.part_count == 1 || graph_.part[start] == graph_.part[goal];
  }
  static void attach(Node node, Direction /*direction*/, std::vector<Attachment>& attachments) {
    attachments.emplace_back(node, 0);
  }
  static double direct_cost(Node /*start*/, Node /*goal*/) { return infinity; }
  static auto may_be_direct(Node /*start*/) {
    return [](Node) { return false; };
  }
  static double true_cost(double cost) { return cost; }
  static double graph_cost(double cost) { return cost; }
  static std::vector<NodeId> path(Node /*start*/, std::span<const Node> nodes, Node /*goal*/,
                                  double /*cost*/) {
    std::vector<NodeId> path(nodes.size());
    std::ranges::transform(nodes, path.begin(), [](Node node) { return NodeId{node}; });
    return path;
  }

 private:
  const Graph::Impl& graph_;
};

template <>
class KindRouter<Graph> : public CornerRouter<Graph, GraphEnds> {
 public:
  KindRouter(const Graph& graph, const Prepared<Graph>& prepared)
      : CornerRouter{graph, prepared, Router{graph}}, graph_{graph.impl()} {}

  template <class Use>
  decltype(auto) visit(Use use) {
    return use(*this);
  }

  std::optional<Route<NodeId>> nearest(NodeId from, std::span<const NodeId> goals,
                                       const GraphQuery& query) {
    if (goals.size() >= 64 && has_goal_nearby(from, goals)) return std::nullopt;
    return CornerRouter::nearest(from, goals, query);
  }

  std::optional<Reach<NodeId>> reach(std::span<const NodeId> starts, const GraphQuery& query) {
    if (!serves(query) || !network_.sweep.exists()) return std::nullopt;
    starts_.clear();
    for (const NodeId start : starts) {
      if (start.index < network_.nodes) starts_.emplace_back(start.index, 0);
    }
    if (query.budget < infinity && !reaches_much(query.budget)) return std::nullopt;
    sweep();
    return table_within(query.budget);
  }

 private:
  // A label costs as much as a few steps of the ordinary search, which wins where goals abound.
  bool has_goal_nearby(NodeId from, std::span<const NodeId> goals) {
    if (from.index >= network_.nodes) return false;
    if (nearby_.size() == 0) nearby_ = Labels<double>{network_.nodes};
    std::size_t allowance = goals.size();
    BestFirst search{nearby_, queue_};
    search.start(from.index);
    search.run(graph_.forward.successors(),
               [&](Node, double) { return --allowance > 0 ? Next::expand : Next::stop; });
    return std::ranges::any_of(
        goals, [&](NodeId goal) { return goal.index < network_.nodes && nearby_.has(goal.index); });
  }

  // A sweep takes as long as the ordinary search needs for an eighth of the graph.
  bool reaches_much(double budget) {
    constexpr std::size_t samples = 32;
    std::size_t within = 0;
    for (std::size_t i = 0; i < samples && starts_.size() < samples; ++i) {
      const Attachment goal{static_cast<Node>(i * network_.nodes / samples), 0};
      within += search_.cost(starts_, {&goal, 1}, budget) <= budget ? 1 : 0;
    }
    return within > samples / 8;
  }

  void sweep() {
    const std::size_t size = std::bit_ceil(network_.nodes) + SweepOrder::lanes;
    if (costs_.size() == 0) {
      costs_ = ZeroedArray<double>{size};
      previous_ = ZeroedArray<Node>{size};
    }
    std::fill_n(costs_.data(), network_.nodes + SweepOrder::lanes, infinity);
    search_.hubs()->label(forward, starts_, hubs_);
    for (const auto& [hub, cost] : hubs_) costs_[hub] = cost;
    kernels()->sweep_down(network_.sweep, costs_.data(), previous_.data());
  }

  // No downward arc leads to a start or to the hubs above it, so the graph itself is asked.
  [[nodiscard]] Node previous_of_hub(Node node) const {
    const Array<Rank>& ranks = network_.hierarchy.ranks;
    std::pair best{infinity, node};
    if (costs_[ranks[node]] == 0) return node;
    graph_.backward().successors()(node, [&](Node tail, double weight, Node) {
      best = std::min(best, {costs_[ranks[tail]] + weight, tail});
    });
    return best.second;
  }

  [[nodiscard]] Reach<NodeId> table_within(double budget) const {
    const double limit = std::min(budget, std::numeric_limits<double>::max());
    Reach<NodeId> table = large_room<Reached<NodeId>>(network_.nodes);
    const Rank* ranks = network_.hierarchy.ranks.data();
    for (Node node = 0, nodes = network_.nodes; node < nodes; ++node) {
      const Rank rank = ranks[node];
      if (!(costs_[rank] <= limit)) continue;
      const Node previous = previous_[rank] == no_node ? previous_of_hub(node) : previous_[rank];
      table.push_back({.place = {node}, .previous = {previous}, .cost = costs_[rank]});
    }
    return table;
  }

  const Graph::Impl& graph_;
  std::vector<Attachment> starts_;
  std::vector<HubCost> hubs_;
  ZeroedArray<double> costs_;  // By rank.
  ZeroedArray<Node> previous_;
  Labels<double> nearby_;
  HeapQueue<double> queue_;
};

}  // namespace beeway::indexing

template class beeway::Index<beeway::Graph>;
template class beeway::Router<beeway::Index<beeway::Graph>>;
