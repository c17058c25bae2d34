#include "maps/graph/adjacency.h"

#include <algorithm>
#include <numeric>

#include "base/archive.h"
#include "base/large_vector.h"
#include "maps/graph/graph_impl.h"

namespace beeway {
namespace {

// A counting sort by tail, which keeps the order within each row.
template <class ForEachArc>
LooseRows group_by_tail(std::size_t nodes, std::size_t arcs, ForEachArc for_each_arc) {
  LooseRows rows{large_vector<std::uint32_t>(nodes + 2, 0), large_vector<Node>(arcs, 0),
                 large_vector<double>(arcs, 0)};
  for_each_arc([&](Node from, Node, double) { ++rows.first[from + 2]; });
  std::partial_sum(rows.first.begin(), rows.first.end(), rows.first.begin());
  for_each_arc([&](Node from, Node to, double cost) {
    const std::uint32_t arc = rows.first[from + 1]++;
    rows.head[arc] = to;
    rows.weight[arc] = cost;
  });
  rows.first.pop_back();
  return rows;
}

template <class Rows>
bool is_tidy(const Rows& rows) {
  unsigned faults = 0;
  for (Node node = 0; node + 1 < rows.first.size(); ++node) {
    Node least = 0;
    for (std::uint32_t arc = rows.first[node]; arc < rows.first[node + 1]; ++arc) {
      faults |= unsigned{rows.head[arc] < least} | unsigned{rows.head[arc] == node};
      least = rows.head[arc] + 1;
    }
    if (faults != 0) return false;
  }
  return true;
}

void tidy(LooseRows& rows) {
  std::vector<std::pair<Node, double>> row;
  std::uint32_t kept = 0;
  for (Node node = 0; node + 1 < rows.first.size(); ++node) {
    row.clear();
    for (auto arc = std::exchange(rows.first[node], kept); arc < rows.first[node + 1]; ++arc) {
      row.emplace_back(rows.head[arc], rows.weight[arc]);
    }
    std::sort(row.begin(), row.end());
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i].first == node || (i > 0 && row[i].first == row[i - 1].first)) continue;
      std::tie(rows.head[kept], rows.weight[kept]) = row[i];
      ++kept;
    }
  }
  rows.first.back() = kept;
  rows.head.resize(kept);
  rows.weight.resize(kept);
}

}  // namespace

Adjacency::Adjacency(LooseRows rows) {
  if (!is_tidy(rows)) tidy(rows);
  first = std::move(rows.first);
  head = std::move(rows.head);
  weight = std::move(rows.weight);
}

Adjacency::Adjacency(std::size_t nodes, std::span<const LooseArc> arcs)
    : Adjacency{group_by_tail(nodes, arcs.size(), [&](auto use) {
        for (const LooseArc& arc : arcs) use(arc.from, arc.to, arc.weight);
      })} {}

Adjacency Adjacency::reversed() const {
  return Adjacency{group_by_tail(node_count(), head.size(), [this](auto use) {
    for_each_arc([&](Node from, Node to, double cost) { use(to, from, cost); });
  })};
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
  archive.require(is_tidy(*this), "head");
  archive.require(weight.size() == head.size(), "weight");
  archive.require_all(
      weight, [](double cost) { return cost >= 0 && cost <= max_weight; }, "weight");
}

}  // namespace beeway
