// Pruned landmark labelling (Akiba, Iwata and Yoshida 2013) of an overlay's core: hubs are taken
// from the most important down, and each covers the shortest routes through it that are left.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "index/hierarchy/overlay.h"
#include "search/labels.h"
#include "search/queues.h"

namespace beeway::indexing {

/// The shortest routes from a root that no hub covers yet, parents before children.
struct RouteTree {
  struct Branch {
    Node node;
    std::uint32_t parent;  // A place in the tree. The root is its own parent.
    std::uint32_t link;    // Which of the parent's links leads here.
  };
  int direction = forward;
  std::vector<Branch> branches;
};

/// Nodes are numbered by their places in `Overlay::core`.
class CoreCover {
 public:
  CoreCover(const Overlay& overlay, Effort& effort, unsigned threads);

  [[nodiscard]] std::size_t size() const { return ranks_.size(); }
  [[nodiscard]] int directions() const { return directions_; }
  [[nodiscard]] std::span<const Node> hubs() const { return hubs_; }
  /// A node's place among the hubs, or `no_node`.
  [[nodiscard]] std::uint32_t rank(Node node) const { return ranks_[node]; }
  [[nodiscard]] const Overlay::Links& links(int direction, Node node) const {
    return links_[direction][node];
  }
  /// The routes that each hub covered, in the order of the hubs.
  [[nodiscard]] std::span<const RouteTree> trees() const { return trees_; }

  /// Grows trees that hold only their roots, in parallel.
  void grow(std::span<RouteTree> trees);

  /// Throws TooCostly early, if trees like these will use up the effort.
  void foresee_effort(std::span<const RouteTree> sample);

  /// The hubs of one call are searched from at once, and so do not prune each other.
  void add_hubs(std::span<const Node> nodes);

 private:
  struct [[gnu::packed, gnu::aligned(4)]] Entry {
    std::uint32_t hub;
    double cost;
  };
  struct Parent {
    std::uint32_t place;
    std::uint32_t link;
    std::uint32_t arrivals;
  };
  struct alignas(64) Worker {
    Labels<double, Parent> labels;
    HeapQueue<double> queue;
    std::vector<double> root_costs;  // By hub, infinite between searches.
    std::vector<std::uint32_t> taut;
    std::uint64_t work = 0;
  };

  void grow(RouteTree& tree, Worker& worker) const;
  template <class Step>
  void follow_links(const RouteTree& tree, Worker& worker, Step&& step) const;
  void record(const RouteTree& tree);

  int directions_;
  double tie_;
  std::span<const Passing> passings_;
  std::span<const std::uint32_t> first_passing_;
  Effort& effort_;
  unsigned threads_;
  std::array<std::vector<Overlay::Links>, 2> links_;
  std::array<std::vector<std::vector<Entry>>, 2> labels_;  // By the direction that found them.
  std::vector<std::uint32_t> ranks_;
  std::vector<Node> hubs_;
  std::vector<RouteTree> trees_;
  std::vector<Worker> workers_;
  std::vector<double> costs_;
  std::size_t entries_ = 0;
  std::size_t largest_tree_ = 0;  // The mean of a sample.
};

}  // namespace beeway::indexing
