#include "io/graph/layout.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace beeway {
namespace {

/// Two nodes that should lie `length` apart.
struct Spring {
  std::uint32_t a;
  std::uint32_t b;
  double length;
};

// In a small graph every pair has a spring. In a large one each node has its neighbours and a few
// pivots, spread as far apart as possible.
std::vector<Spring> springs_of(const Graph& graph, std::size_t pivots) {
  const auto nodes = static_cast<std::uint32_t>(graph.node_count());
  std::vector<Spring> springs;
  GraphBuilder builder{nodes};
  for (std::uint32_t node = 0; node < nodes; ++node) {
    for (const Graph::Arc arc : graph.arcs_from({node})) {
      builder.add_edge({node}, arc.to);
      if (pivots < nodes) springs.push_back({node, arc.to.index, 1});
    }
  }
  Router router{builder.build()};
  std::vector<double> to_a_pivot(nodes, infinity);
  for (std::size_t i = 0; i < pivots; ++i) {
    const NodeId pivot{
        static_cast<std::uint32_t>(std::ranges::max_element(to_a_pivot) - to_a_pivot.begin())};
    std::vector<double> steps(nodes, std::sqrt(nodes));  // Keeps separate parts a little apart.
    for (const auto& row : router.reach({&pivot, 1})) steps[row.place.index] = row.cost;
    for (std::uint32_t node = 0; node < nodes; ++node) {
      to_a_pivot[node] = std::min(to_a_pivot[node], steps[node]);
      if (node != pivot.index) springs.push_back({node, pivot.index, steps[node]});
    }
  }
  return springs;
}

}  // namespace

// Stress minimisation by stochastic gradient descent (Zheng, Pawar and Goodman 2019).
std::vector<Point> lay_out(const Graph& graph) {
  const std::size_t nodes = graph.node_count();
  if (nodes == 0) return {};
  const std::size_t pivots = std::min(nodes, std::max<std::size_t>(8, 250'000 / nodes));
  std::vector<Spring> springs = springs_of(graph, pivots);
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same picture every time.
  std::shuffle(springs.begin(), springs.end(), random);
  std::vector<Point> positions(nodes);
  for (Point& point : positions) {
    point = {static_cast<double>(random() % 1024) / 1024,
             static_cast<double>(random() % 1024) / 1024};
  }
  double longest = 1;
  for (const Spring& spring : springs) longest = std::max(longest, spring.length);

  const int rounds = nodes <= 500 ? 60 : 15;
  for (int round = 0; round < rounds; ++round) {
    const double step =
        longest * longest * std::pow(0.03 / longest / longest, round / (rounds - 1.0));
    for (const auto [a, b, length] : springs) {
      const Point gap{positions[a].x - positions[b].x, positions[a].y - positions[b].y};
      const double apart = std::max(std::sqrt(gap.x * gap.x + gap.y * gap.y), 1e-9);
      const double pull = std::min(step / (length * length), 1.0) * (apart - length) / (2 * apart);
      positions[a] = {positions[a].x - pull * gap.x, positions[a].y - pull * gap.y};
      // A pivot stands for many nodes, so one of them does not move it.
      if (pivots < nodes && length > 1) continue;
      positions[b] = {positions[b].x + pull * gap.x, positions[b].y + pull * gap.y};
    }
  }
  return positions;
}

}  // namespace beeway
