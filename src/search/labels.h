// What a search knows of each node, forgotten in constant time.
#pragma once

#include <cstdint>
#include <limits>

#include "base/zeroed_array.h"

namespace beeway {

/// A node as a search sees it: an index into flat arrays.
using Node = std::uint32_t;
inline constexpr Node no_node = std::numeric_limits<Node>::max();

/// The best cost found for each node, and the `Link` that led there: the previous node, a
/// direction, or whatever the map needs to retrace a path. A label is *open* from being set until
/// it is expanded. Stamps tell this search's labels from older ones, so nothing is cleared.
template <class CostType, class LinkType = Node, class Stamp = std::uint32_t>
class Labels {
 public:
  using Cost = CostType;
  using Link = LinkType;

  explicit Labels(std::size_t nodes = 0) : labels_{nodes} {}

  void clear() {
    if (open_ >= std::numeric_limits<Stamp>::max() - 3) {
      *this = Labels{labels_.size()};
    } else {
      open_ += 2;
    }
  }

  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  [[nodiscard]] bool has(Node node) const { return labels_[node].stamp >= open_; }
  [[nodiscard]] bool is_open(Node node) const { return labels_[node].stamp == open_; }
  [[nodiscard]] Cost cost(Node node) const { return labels_[node].cost; }
  [[nodiscard]] Link link(Node node) const { return labels_[node].link; }

  void open(Node node, Cost cost, Link link) { labels_[node] = {cost, link, open_}; }
  void close(Node node) { labels_[node].stamp = open_ + 1; }

 private:
  struct Label {
    Cost cost;
    Link link;
    Stamp stamp;
  };
  ZeroedArray<Label> labels_;
  Stamp open_ = 2;
};

}  // namespace beeway
