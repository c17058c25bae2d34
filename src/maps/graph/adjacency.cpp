#include "maps/graph/adjacency.h"

#include <algorithm>
#include <numeric>

#include "base/archive.h"
#include "maps/graph/graph_impl.h"

namespace beeway {
namespace {

// A counting sort by tail, which keeps the order within each row.
template <class ForEachArc>
Adjacency group_by_tail(std::size_t nodes, std::size_t arcs, ForEachArc for_each_arc) {
  std::vector<std::uint32_t> first(nodes + 2);
  for_each_arc([&](Node from, Node, double) { ++first[from + 2]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<Node> head(arcs);
  std::vector<double> weight(arcs);
  for_each_arc([&](Node from, Node to, double cost) {
    const std::uint32_t arc = first[from + 1]++;
    head[arc] = to;
    weight[arc] = cost;
  });
  first.pop_back();
  Adjacency grouped;
  grouped.first = std::move(first);
  grouped.head = std::move(head);
  grouped.weight = std::move(weight);
  return grouped;
}

}  // namespace

Adjacency::Adjacency(std::size_t nodes, std::span<const LooseArc> arcs) {
  // Grouping by head and then reversing leaves every row sorted.
  Adjacency sorted = group_by_tail(nodes, arcs.size(), [&](auto use) {
                       for (const LooseArc& arc : arcs) use(arc.to, arc.from, arc.weight);
                     }).reversed();
  std::vector<std::uint32_t> starts = sorted.first.release();
  std::vector<Node> heads = sorted.head.release();
  std::vector<double> weights = sorted.weight.release();
  std::uint32_t kept = 0;
  for (Node node = 0; node < nodes; ++node) {
    for (std::uint32_t arc = std::exchange(starts[node], kept); arc < starts[node + 1]; ++arc) {
      if (kept > starts[node] && heads[kept - 1] == heads[arc]) {
        weights[kept - 1] = std::min(weights[kept - 1], weights[arc]);
      } else if (heads[arc] != node) {
        heads[kept] = heads[arc];
        weights[kept++] = weights[arc];
      }
    }
  }
  starts[nodes] = kept;
  heads.resize(kept);
  weights.resize(kept);
  first = std::move(starts);
  head = std::move(heads);
  weight = std::move(weights);
}

Adjacency Adjacency::reversed() const {
  return group_by_tail(node_count(), head.size(), [this](auto use) {
    for_each_arc([&](Node from, Node to, double cost) { use(to, from, cost); });
  });
}

// Tails come in rising order, so in a symmetric graph they run along each head's row in turn.
bool Adjacency::is_symmetric() const {
  std::vector<std::uint32_t> next(first.begin(), first.end());
  bool symmetric = true;
  for_each_arc([&](Node from, Node to, double cost) {
    const std::uint32_t back = next[to]++;
    symmetric = symmetric && back < first[to + 1] && head[back] == from && weight[back] == cost;
  });
  return symmetric;
}

void Adjacency::archive(Archive& archive, std::size_t nodes) {
  archive("first", first);
  archive("head", head);
  archive("weight", weight);
  if (!archive.opening()) return;
  archive.require_offsets(first, nodes, head.size(), "first");
  archive.require_below(head, nodes, "head");
  archive.require(weight.size() == head.size(), "weight");
  archive.require_all(
      weight, [](double cost) { return cost >= 0 && cost <= max_weight; }, "weight");
}

}  // namespace beeway
