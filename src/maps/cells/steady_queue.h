// The queue of a search whose route must not depend on which dead ends it looks into.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "maps/cells/cell_labels.h"
#include "search/bucket_queue.h"

namespace beeway::cells {

/// Of equal routes to a node the first to arrive is kept. So a route stays the same if the nodes of
/// all shortest routes keep their order, whichever others are queued among them. Here they do, as
/// long as an entry whose label has since improved is skipped.
///
/// A bucket is emptied first in, first out. That would flood a plateau, so after a few *rounds*, in
/// each of which its entries give way to their successors, the rest of it is taken in an order that
/// has no ties: by key, then the nearest to the goal, then by node.
class SteadyQueue {
 public:
  static constexpr bool needs_fresh_entries = true;

  /// `width` is a power of two.
  void begin(const CellLabels& labels, double width) {
    labels_ = &labels;
    width_ = width;
    buckets_.set_width(width);
  }

  void clear() {
    buckets_.clear();
    sorted_.clear();
    sorted_below_ = near_below_ = 0;
    bucket_ = -1;
    left_in_round_ = 0;
  }
  void keep_strict_order() {}
  [[nodiscard]] bool empty() {
    return left_in_round_ == 0 && !has_sorted(sorted_below_) && !begin_round();
  }
  [[nodiscard]] std::span<const QueueEntry<double>> ready() {
    if (left_in_round_ > 0) return buckets_.ready().first(left_in_round_);
    return {&popped_, 1};
  }
  [[nodiscard]] double floor() const { return sorted_below_ > 0 ? popped_.key : bucket_; }

  /// The node's label must be set already.
  [[gnu::always_inline]] void push(double key, Node node) {
    key >= sorted_below_&& key < near_below_ ? buckets_.push(key, node) : push_sorted(key, node);
  }
  [[gnu::always_inline]] QueueEntry<double> pop() {
    if (left_in_round_ == 0) return pop_sorted();
    --left_in_round_;
    return buckets_.pop();
  }

 private:
  static constexpr int most_rounds = 4;

  // Numbers that are not negative are ordered as their bits are.
  struct Order {
    std::uint64_t tie;
    std::uint64_t key;

    [[nodiscard]] __uint128_t whole() const { return __uint128_t{key} << 64 | tie; }
    bool operator<(const Order& other) const { return whole() < other.whole(); }
    bool operator<=(const Order& other) const { return whole() <= other.whole(); }
  };

  [[nodiscard]] bool has_sorted(double below) const {
    return !sorted_.empty() && std::bit_cast<double>(sorted_.top().key.key) < below;
  }

  // Keys too far ahead for the ring wait among the sorted ones: its own heap would shuffle ties.
  bool begin_round() {
    sorted_below_ = 0;
    const auto bring_near = [this] {
      const auto [key, node] = pop_sorted();
      buckets_.push(key, node);
    };
    while (buckets_.empty()) {
      if (sorted_.empty()) return false;
      bring_near();
    }
    for (near_below_ = buckets_.floor() + 512 * width_; has_sorted(near_below_);) bring_near();
    rounds_ = std::exchange(bucket_, buckets_.floor()) == buckets_.floor() ? rounds_ + 1 : 0;
    left_in_round_ = buckets_.ready().size();
    if (rounds_ < most_rounds) return true;
    for (sorted_below_ = bucket_ + width_; left_in_round_ > 0; --left_in_round_) {
      const auto [key, node] = buckets_.pop();
      push_sorted(key, node);
    }
    return true;
  }

  [[gnu::noinline]] void push_sorted(double key, Node node) {
    const auto to_goal = std::bit_cast<std::uint64_t>(key - labels_->cost(node));
    sorted_.push({(to_goal >> 32 << 32) | node, std::bit_cast<std::uint64_t>(key)}, node);
  }
  [[gnu::noinline]] QueueEntry<double> pop_sorted() {
    const auto [order, node] = sorted_.pop();
    return popped_ = {std::bit_cast<double>(order.key), node};
  }

  const CellLabels* labels_ = nullptr;
  double width_ = 1;
  double bucket_ = -1;  // The least key of the bucket being emptied.
  int rounds_ = 0;
  std::size_t left_in_round_ = 0;
  double sorted_below_ = 0;
  double near_below_ = 0;
  QueueEntry<double> popped_{};
  HeapQueue<Order> sorted_;
  BucketQueue<double> buckets_;
};

}  // namespace beeway::cells
