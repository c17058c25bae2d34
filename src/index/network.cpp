#include "index/network.h"

#include <algorithm>
#include <numeric>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "beeway/route.h"
#include "index/hierarchy/contraction.h"
#include "index/hierarchy/core_placement.h"

namespace beeway::indexing {
namespace {

bool any_arc_is_free(const Adjacency& graph) {
  const double total = std::accumulate(graph.weight.begin(), graph.weight.end(), 0.0);
  return !graph.weight.empty() && std::ranges::min(graph.weight) <= total * 0x1p-46;
}

std::optional<Overlay> place_nodes(const Adjacency& graph, const IndexOptions& options,
                                   const NetworkPlan& plan, unsigned threads) {
  // A step takes a few nanoseconds. Roads need about 400 for each node and arc.
  const auto size = static_cast<double>(graph.node_count() + graph.head.size());
  Effort effort{options.method == IndexMethod::hierarchy ? infinity : plan.patience + 1500 * size};
  try {
    Overlay overlay{graph};
    if (plan.arrivals.only_taut && overlay.symmetric) {
      overlay.passings = plan.arrivals.passings;
      overlay.first_passing = graph.first;
    } else {
      contract(overlay, effort, threads, options.progress);
    }
    place_core(overlay, effort, threads, options.progress);
    return overlay;
  } catch (const TooCostly&) {
    return std::nullopt;
  }
}

std::size_t bytes_of(const Adjacency& graph) {
  return graph.first.bytes() + graph.head.bytes() + graph.weight.bytes();
}

}  // namespace

std::size_t memory_for(const IndexOptions& options, std::size_t nodes, std::size_t bytes_a_node) {
  return options.memory.value_or(
      std::clamp<std::size_t>(nodes * bytes_a_node, 180'000'000, 2'000'000'000));
}

Network::Network(const Adjacency& graph, const IndexOptions& options, const NetworkPlan& plan)
    : nodes{static_cast<std::uint32_t>(graph.node_count())}, has_free_arcs{any_arc_is_free(graph)} {
  const auto memory_left = [&] { return plan.memory - std::min(plan.memory, info().bytes); };
  if (options.method == IndexMethod::none) return;
  const unsigned threads = graph.head.size() < 20'000 ? 1 : options.threads;
  std::optional<Overlay> placed;
  if (options.method != IndexMethod::landmarks) placed = place_nodes(graph, options, plan, threads);
  if (placed) {
    method = IndexMethod::hierarchy;
    const std::vector<std::vector<Node>> allowed = std::move(placed->hubs);
    hierarchy = Hierarchy{std::move(*placed)};
    // Along free arcs a sweep could make two nodes each other's previous node.
    if (plan.with_sweep && !has_free_arcs) sweep = SweepOrder{hierarchy};
#ifdef __GLIBC__
    // The overlay's many small blocks are free now, but labels are too large to reuse them.
    if (nodes > 50'000) malloc_trim(0);
#endif
    labels = label_hubs(hierarchy, allowed, memory_left(), threads, options.progress);
    if (labels.ranks == nodes) hierarchy.weights = {};
    if (plan.arrivals.count > 0)
      split_labels(labels, hierarchy, graph, plan.arrivals, memory_left(), threads);
  } else if (plan.landmarks_help || options.method == IndexMethod::landmarks) {
    method = IndexMethod::landmarks;
    arcs = {graph, graph.reversed()};
    const auto list = [&](Direction direction, Node node, std::vector<Attachment>& ends) {
      ends.clear();
      arcs[direction].successors()(
          node, [&](Node end, double cost, Node) { ends.emplace_back(end, cost); });
    };
    landmarks = Landmarks{nodes, list, memory_left(), threads, options.progress};
  }
}

IndexInfo Network::info() const {
  return {.method = method,
          .nodes = nodes,
          .labelled_nodes = labels.ranks,
          .label_entries = labels.first.back(),
          .landmarks = landmarks.count(),
          .bytes = hierarchy.bytes() + labels.bytes() + sweep.bytes() + bytes_of(arcs[forward]) +
                   bytes_of(arcs[backward]) + landmarks.bytes()};
}

void Network::archive(Archive& archive) {
  archive("method", method);
  archive("nodes", nodes);
  archive("has_free_arcs", has_free_arcs);
  if (method == IndexMethod::hierarchy) {
    archive("hierarchy", hierarchy);
    archive("labels", labels);
    archive("sweep", sweep);
    archive.require(labels.ranks == nodes || hierarchy.weights.size() == hierarchy.uppers.size(),
                    "hierarchy.weights");
    archive.require(hierarchy.size() == nodes && sweep.fits(nodes), "hierarchy");
    archive.require((labels.ranks == nodes || (labels.ranks < nodes && labels.parts.empty())) &&
                        labels.first.size() == hierarchy.row(0, labels.ranks) + 1,
                    "labels");
  } else if (method == IndexMethod::landmarks) {
    for (const Direction direction : {forward, backward}) {
      struct Arcs {
        Adjacency& graph;
        std::size_t nodes;
        void archive(Archive& inner) const { graph.archive(inner, nodes); }
      } named{arcs[direction], nodes};
      archive(direction == forward ? "forward" : "backward", named);
    }
    archive("landmarks", landmarks);
    archive.require(landmarks.nodes() == nodes, "landmarks");
  } else {
    archive.require(method == IndexMethod::none, "method");
  }
}

NetworkSearch::NetworkSearch(const Network& network) {
  if (network.method == IndexMethod::hierarchy) by_hubs_.emplace(network.hierarchy, network.labels);
  if (network.method == IndexMethod::landmarks)
    by_landmarks_.emplace(network.arcs, network.landmarks);
  if (network.has_free_arcs) places_ = ZeroedArray<std::uint32_t>{network.nodes};
}

std::span<const Node> NetworkSearch::path() {
  by_hubs_ ? by_hubs_->path(path_) : by_landmarks_->path(path_);
  if (places_.size() > 0) cut_loops();
  return path_;
}

void NetworkSearch::cut_loops() {
  std::uint32_t size = 0;
  for (const Node node : path_) {
    if (places_[node] < size && path_[places_[node]] == node) size = places_[node];
    places_[node] = size;
    path_[size++] = node;
  }
  path_.resize(size);
}

}  // namespace beeway::indexing
