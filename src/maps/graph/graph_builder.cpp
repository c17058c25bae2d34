#include <algorithm>
#include <bit>
#include <cmath>

#include "base/fail.h"
#include "base/large_vector.h"
#include "maps/graph/graph_impl.h"

namespace beeway {

struct GraphBuilder::Impl {
  Graph::Impl graph;
  std::vector<LooseArc> arcs;
};

GraphBuilder::GraphBuilder() : impl_{std::make_unique<Impl>()} {}
GraphBuilder::GraphBuilder(std::size_t count, std::uint32_t first_number) : GraphBuilder{} {
  impl_->graph.names = NodeNames{count, first_number};
}
GraphBuilder::GraphBuilder(GraphBuilder&&) noexcept = default;
GraphBuilder& GraphBuilder::operator=(GraphBuilder&&) noexcept = default;
GraphBuilder::~GraphBuilder() = default;

NodeId GraphBuilder::node(std::string_view name) { return {impl_->graph.names.intern(name)}; }
std::size_t GraphBuilder::node_count() const { return impl_->graph.names.size(); }

void GraphBuilder::reserve(std::size_t arcs) {
  impl_->arcs.reserve(arcs);
  prefer_large_pages(impl_->arcs.data(), arcs * sizeof(LooseArc));
}

void GraphBuilder::add_arc(NodeId from, NodeId to, double weight) {
  const NodeNames& names = impl_->graph.names;
  if (std::max(from, to).index >= names.size()) {
    fail("the arc from node {} to node {} leaves the graph's {} nodes", from.index, to.index,
         names.size());
  }
  if (weight == infinity) return;
  if (!(weight >= 0 && weight <= max_weight)) {
    fail("the arc from {} to {} has the weight {}; a weight {}", names.name(from.index),
         names.name(to.index), weight,
         weight < 0 ? "cannot be negative" : fmt::format("is a number up to {}", max_weight));
  }
  if (impl_->arcs.size() == Graph::max_arcs) {
    fail("there are more arcs than the limit of {}", Graph::max_arcs);
  }
  impl_->arcs.push_back({from.index, to.index, weight + 0.0});  // Adding zero turns -0 into 0.
}

void GraphBuilder::add_arc(std::string_view from, std::string_view to, double weight) {
  const NodeId tail = node(from);
  add_arc(tail, node(to), weight);
}

void GraphBuilder::add_edge(NodeId from, NodeId to, double weight) {
  add_arc(from, to, weight);
  add_arc(to, from, weight);  // NOLINT(readability-suspicious-call-argument)
}

void GraphBuilder::add_edge(std::string_view from, std::string_view to, double weight) {
  const NodeId tail = node(from);
  add_edge(tail, node(to), weight);
}

void GraphBuilder::set_positions(std::vector<Point> positions, bool lon_lat) {
  for (const Point point : positions) {
    if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
      fail("a node's position must be finite, found {},{}", point.x, point.y);
    }
  }
  impl_->graph.positions = std::move(positions);
  impl_->graph.lon_lat = lon_lat;
}

Graph Graph::from_rows(std::span<const std::uint32_t> first, std::span<const std::uint32_t> heads,
                       std::span<const double> weights) {
  if (first.empty() || first.front() != 0 || first.back() != heads.size() ||
      weights.size() != heads.size() || !std::is_sorted(first.begin(), first.end())) {
    fail("the rows' offsets must rise from 0 to the number of arcs, which each have one weight");
  }
  const std::size_t nodes = first.size() - 1;
  unsigned unusual = heads.size() > max_arcs ? 1 : 0;
  for (const std::uint32_t head : heads) unusual |= unsigned{head >= nodes};
  for (const double weight : weights) {
    unusual |=
        unsigned{std::bit_cast<std::uint64_t>(weight) > std::bit_cast<std::uint64_t>(max_weight)};
  }
  if (unusual != 0) {  // The builder deals with closed roads, and names a bad arc.
    GraphBuilder builder{nodes};
    for (std::uint32_t node = 0; node < nodes; ++node) {
      for (auto arc = first[node]; arc < first[node + 1]; ++arc) {
        builder.add_arc({node}, {heads[arc]}, weights[arc]);
      }
    }
    return builder.build();
  }
  const auto copy = []<class Item>(std::span<const Item> items) {
    std::vector<Item> kept = large_room<Item>(items.size());
    kept.assign(items.begin(), items.end());
    return kept;
  };
  auto graph = std::make_shared<Graph::Impl>();
  graph->names = NodeNames{nodes, 0};
  graph->forward = Adjacency{LooseRows{copy(first), copy(heads), copy(weights)}};
  graph->prepare();
  return Graph{std::move(graph)};
}

Graph GraphBuilder::build() {
  const std::size_t nodes = impl_->graph.names.size();
  const std::size_t positions = impl_->graph.positions.size();
  if (positions != 0 && positions != nodes) {
    fail("there are {} positions for {} nodes", positions, nodes);
  }
  auto graph = std::make_shared<Graph::Impl>(std::move(impl_->graph));
  graph->forward = Adjacency{nodes, impl_->arcs};
  impl_ = std::make_unique<Impl>();
  graph->prepare();
  return Graph{std::move(graph)};
}

}  // namespace beeway
