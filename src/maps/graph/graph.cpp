#include <algorithm>
#include <cmath>

#include "base/archive.h"
#include "base/disjoint_sets.h"
#include "base/fail.h"
#include "base/parallel.h"
#include "maps/graph/graph_impl.h"

namespace beeway {
namespace {

// The median of a sample of the positive weights: a mean would follow one closed road of 1e9.
double typical_of(std::span<const double> weights) {
  std::vector<double> sample;
  for (std::size_t arc = 0; arc < weights.size(); arc += weights.size() / 250 + 1) {
    if (weights[arc] > 0) sample.push_back(weights[arc]);
  }
  if (sample.empty()) return 1;
  const auto middle = sample.begin() + static_cast<std::ptrdiff_t>(sample.size() / 2);
  std::nth_element(sample.begin(), middle, sample.end());
  return *middle;
}

/// Gives a part that must know the number of nodes a name in an archive.
template <class Part>
struct OverNodes {
  Part& part;
  std::size_t nodes;
  void archive(Archive& archive) { part.archive(archive, nodes); }
};

void check_node(const Graph& graph, NodeId node) {
  if (node.index >= graph.node_count()) {
    fail("node {} is not among the graph's {} nodes", node.index, graph.node_count());
  }
}

}  // namespace

void Graph::Impl::prepare() {
  const auto find_direction = [this] {
    directed = !forward.is_symmetric();
    if (directed) reversed = forward.reversed();
    bound = DistanceBound{forward, positions, lon_lat};
  };
  const auto find_parts = [this] {
    DisjointSets sets{names.size()};
    forward.for_each_arc([&](Node from, Node to, double) { sets.unite(from, to); });
    auto parts = std::move(sets).number();
    part = std::move(parts.set_of);
    part_count = parts.count;
  };
  parallel_for(2, forward.head.size() < 50'000 ? 1 : 0,
               [&](unsigned, std::size_t task) { task == 0 ? find_direction() : find_parts(); });

  const Array<double>& weights = forward.weight;
  equal_weights =
      std::adjacent_find(weights.begin(), weights.end(), std::not_equal_to{}) == weights.end();
  // The more arcs leave a node, the sooner a wide bucket finds a second way to the same node.
  const double degree =
      static_cast<double>(weights.size() + 1) / static_cast<double>(names.size() + 1);
  bucket_width = typical_of(weights) * std::min(1.0, 3 / degree);
}

void Graph::Impl::archive_source(Archive& archive) {
  archive("names", names);
  OverNodes<Adjacency> arcs{forward, names.size()};
  archive("arcs", arcs);
  archive("positions", positions);
  archive("lon_lat", lon_lat);
  archive.require(positions.empty() || positions.size() == names.size(), "positions");
  archive.require_all(
      positions, [](Point point) { return std::isfinite(point.x) && std::isfinite(point.y); },
      "positions");
}

void Graph::Impl::archive_prepared(Archive& archive) {
  archive("directed", directed);
  OverNodes<Adjacency> arcs{reversed, names.size()};
  if (directed) archive("reversed", arcs);
  archive("part", part);
  archive("part_count", part_count);
  archive("equal_weights", equal_weights);
  archive("bucket_width", bucket_width);
  OverNodes<DistanceBound> distances{bound, names.size()};
  archive("bound", distances);
  archive.require(part.size() == names.size(), "part");
}

std::size_t Graph::node_count() const { return impl_->names.size(); }
std::size_t Graph::arc_count() const { return impl_->forward.head.size(); }
bool Graph::is_directed() const { return impl_->directed; }
std::size_t Graph::count_parts() const { return impl_->part_count; }
std::span<const Point> Graph::positions() const { return impl_->positions; }
bool Graph::is_lon_lat() const { return impl_->lon_lat; }

std::vector<Graph::Arc> Graph::arcs_from(NodeId node) const {
  check_node(*this, node);
  std::vector<Arc> arcs;
  impl_->forward.successors()(
      node.index, [&](Node to, double weight, Node) { arcs.push_back({NodeId{to}, weight}); });
  return arcs;
}

std::optional<NodeId> Graph::find(std::string_view name) const {
  const auto found = impl_->names.find(name);
  return found ? std::optional{NodeId{*found}} : std::nullopt;
}

NodeId Graph::node(std::string_view name) const {
  const auto found = find(name);
  if (!found) fail("no node is called \"{}\"", name);
  return *found;
}

std::string Graph::name(NodeId node) const {
  check_node(*this, node);
  return impl_->names.name(node.index);
}

}  // namespace beeway
