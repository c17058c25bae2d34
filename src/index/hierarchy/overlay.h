// A graph on its way to becoming a hierarchy.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "index/attachment.h"

namespace beeway::indexing {

/// Names the nodes that a shortcut passes: twice the number of a `Bypass`, plus 1 to read it in
/// reverse. 0 and 1 pass nothing, as an arc of the graph itself does.
using BypassId = std::uint32_t;

/// `count` nodes: those of `before`, then `middle`, then those of `after`.
struct Bypass {
  std::uint32_t count;
  Node middle;
  BypassId before;
  BypassId after;
};

/// Thrown inside the build where a hierarchy would take too long or grow too large.
struct TooCostly {};

/// Nodes are *placed* from the bottom up. A placed node's links are final and lead to nodes placed
/// later. Those not yet placed, the *core*, link only to each other, and keep their distances.
struct Overlay {
  struct Link {
    Node other;
    BypassId bypass;  // Read toward `other`.
    double weight;
  };
  using Links = std::vector<Link>;

  explicit Overlay(const Adjacency& graph);

  [[nodiscard]] std::size_t size() const { return levels.size(); }
  [[nodiscard]] int directions() const { return symmetric ? 1 : 2; }
  [[nodiscard]] const Links& links(int direction, Node node) const {
    return lists[symmetric ? 0 : direction][node];
  }
  Links& links(int direction, Node node) { return lists[symmetric ? 0 : direction][node]; }
  [[nodiscard]] std::uint64_t hops(BypassId id) const { return bypasses[id / 2].count + 1; }

  BypassId join(BypassId before, Node middle, BypassId after);
  /// Lifts the nodes that a newly placed one links to above it.
  void place(Node node);

  bool symmetric;
  double tie;  // See `tie_factor`.
  std::array<std::vector<Links>, 2> lists;
  std::vector<Bypass> bypasses{{0, no_node, 0, 0}};
  std::vector<std::uint32_t> levels;
  std::vector<Node> core;

  /// If only taut routes matter: the graph's passings, where each node's begin, and in the end the
  /// hubs that each node needs. Nothing is contracted then, so links stay in the order of arcs.
  std::span<const Passing> passings;
  std::span<const std::uint32_t> first_passing;
  std::vector<std::vector<Node>> hubs;
};

/// Counts steps rather than time, so that the same map gives the same index on any machine.
class Effort {
 public:
  explicit Effort(double steps) : left_{steps} {}
  void require(std::uint64_t steps) const {
    if (static_cast<double>(steps) > left_) throw TooCostly{};
  }
  void spend(std::uint64_t steps) {
    require(steps);
    left_ -= static_cast<double>(steps);
  }

 private:
  double left_;
};

}  // namespace beeway::indexing
