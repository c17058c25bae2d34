#pragma once

#include <span>
#include <utility>
#include <vector>

#include "beeway/places.h"
#include "search/labels.h"

namespace beeway {

/// A set of nodes that is refilled in time proportional to its size, not the graph's.
class NodeSet {
 public:
  explicit NodeSet(std::size_t nodes) : holds_{nodes} {}

  /// Leaves out what is not a node of the graph.
  void assign(std::span<const NodeId> nodes) {
    for (const Node node : members_) holds_[node] = false;
    members_.clear();
    for (const auto [node] : nodes) {
      if (node < holds_.size()) add(node);
    }
  }

  /// Whether it is new.
  bool add(Node node) {
    if (std::exchange(holds_[node], true)) return false;
    members_.push_back(node);
    return true;
  }

  [[nodiscard]] bool has(Node node) const { return holds_[node]; }
  [[nodiscard]] const std::vector<Node>& members() const { return members_; }

 private:
  ZeroedArray<bool> holds_;
  std::vector<Node> members_;
};

}  // namespace beeway
