#include "index/hierarchy/overlay.h"

#include <numeric>

namespace beeway::indexing {

Overlay::Overlay(const Adjacency& graph)
    : symmetric{graph.is_symmetric()},
      tie{tie_factor(graph.weight)},
      levels(graph.node_count()),
      core(graph.node_count()) {
  std::iota(core.begin(), core.end(), 0);
  for (int direction = 0; direction < directions(); ++direction) lists[direction].resize(size());
  for (const Node tail : core) {
    links(forward, tail).reserve(graph.first[tail + 1] - graph.first[tail]);
    graph.successors()(tail, [&](Node head, double weight, Node) {
      links(forward, tail).push_back({head, 0, weight});
      if (!symmetric) links(backward, head).push_back({tail, 0, weight});
    });
  }
}

BypassId Overlay::join(BypassId before, Node middle, BypassId after) {
  const std::uint64_t count = hops(before) + hops(after) - 1;
  // Only arcs that cost nothing can make a shortcut pass a node twice.
  if (count > 2 * size() || bypasses.size() > no_node / 4) throw TooCostly{};
  bypasses.push_back({static_cast<std::uint32_t>(count), middle, before, after});
  return static_cast<BypassId>(2 * (bypasses.size() - 1));
}

void Overlay::place(Node node) {
  for (int direction = 0; direction < directions(); ++direction) {
    for (const Link& link : links(direction, node)) {
      levels[link.other] = std::max(levels[link.other], levels[node] + 1);
    }
  }
}

}  // namespace beeway::indexing
