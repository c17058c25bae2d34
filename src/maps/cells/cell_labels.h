// The labels of a search on a grid.
#pragma once

#include <cstdint>
#include <limits>

#include "base/zeroed_array.h"
#include "search/labels.h"

namespace beeway::cells {

/// Stamped labels, as in `Labels`, with two additions. They can be compared without a branch, and
/// they can slide over the map: every search that stays near its start then uses the same memory,
/// which is why a short query on a huge map finds it in the cache.
class CellLabels {
 public:
  using Cost = double;
  using Link = Node;

  explicit CellLabels(std::size_t nodes = 0) : labels_{nodes} {}

  void clear() {
    if (open_ >= std::numeric_limits<std::uint32_t>::max() - 3) {
      labels_ = ZeroedArray<Label>{labels_.size()};
      open_ = 0;
    }
    open_ += 2;
  }
  /// Only nodes less than half the map from `centre` can then be labelled.
  void centre_on(Node centre) { shift_ = static_cast<std::int64_t>(size() / 2) - centre; }
  void cover_map() { shift_ = 0; }

  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  [[nodiscard]] bool has(Node node) const { return at(node).stamp >= open_; }
  [[nodiscard]] bool is_open(Node node) const { return at(node).stamp == open_; }
  [[nodiscard]] double cost(Node node) const { return at(node).cost; }
  [[nodiscard]] Node link(Node node) const { return at(node).link; }
  [[nodiscard]] bool is_improved_by(Node node, double cost) const {
    return static_cast<bool>(static_cast<int>(!has(node)) | static_cast<int>(cost < at(node).cost));
  }
  void prefetch(Node node, std::int64_t offset) const {
    prefetch_item(labels_.data(), node + shift_ + offset);
  }

  void open(Node node, double cost, Node link) { labels_[node + shift_] = {cost, link, open_}; }
  void close(Node node) { labels_[node + shift_].stamp = open_ + 1; }

  /// The index may lie outside the array.
  template <class Item>
  static void prefetch_item(const Item* items, std::int64_t index) {
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(items) + index * sizeof(Item);
    __builtin_prefetch(
        reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
  }

 private:
  struct Label {
    double cost;
    Node link;
    std::uint32_t stamp;
  };
  [[nodiscard]] const Label& at(Node node) const { return labels_[node + shift_]; }

  ZeroedArray<Label> labels_;
  std::int64_t shift_ = 0;
  std::uint32_t open_ = 2;
};

}  // namespace beeway::cells
