// The queues that give nodes back in the exact order of their keys.
//
// Every queue has `clear`, `empty`, `push`, `pop`, `ready`, `floor` (no key left, nor the last one
// popped, is below it) and `keep_strict_order` (from now on `pop` returns the least key). None has
// decrease-key: a node is pushed again, and the search skips the entries that are out of date.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "search/labels.h"

namespace beeway {

template <class Key>
struct QueueEntry {
  Key key;
  Node node;
};

/// First in, first out: breadth-first search. Keys must arrive in order, as they do when every
/// step costs the same.
template <class Key>
class FifoQueue {
 public:
  void clear() {
    entries_.clear();
    head_ = 0;
  }
  [[nodiscard]] bool empty() const { return head_ == entries_.size(); }
  [[nodiscard]] auto ready() const { return std::span{entries_}.subspan(head_); }
  [[nodiscard]] Key floor() const { return entries_[head_ - 1].key; }
  void keep_strict_order() {}
  void push(Key key, Node node) { entries_.push_back({key, node}); }

  QueueEntry<Key> pop() {
    // Dropping the spent half keeps memory in proportion to the frontier.
    if (head_ >= 4096 && head_ * 2 >= entries_.size()) {
      entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(head_));
      head_ = 0;
    }
    return entries_[head_++];
  }

 private:
  std::vector<QueueEntry<Key>> entries_;
  std::size_t head_ = 0;
};

/// A binary heap that sinks the hole to a leaf without branching on keys (Wegener 1993).
template <class Key>
class HeapQueue {
 public:
  void clear() { entries_.clear(); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const QueueEntry<Key>& top() const { return entries_.front(); }
  [[nodiscard]] auto ready() const { return std::span{entries_}.first(1); }
  [[nodiscard]] Key floor() const { return floor_; }
  void keep_strict_order() {}

  void push(Key key, Node node) {
    entries_.emplace_back();
    raise(entries_.size() - 1, {key, node});
  }

  QueueEntry<Key> pop() {
    const QueueEntry<Key> least = entries_.front();
    const std::size_t last = entries_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(entries_[child + 1].key < entries_[child].key);
      entries_[hole] = entries_[child];
      hole = child;
    }
    if (hole != last) raise(hole, entries_[last]);
    entries_.pop_back();
    floor_ = least.key;
    return least;
  }

 private:
  // The newer of two equal keys goes on top, which takes A* straight across a plateau.
  void raise(std::size_t hole, QueueEntry<Key> entry) {
    while (hole > 0 && entry.key <= entries_[(hole - 1) / 2].key) {
      entries_[hole] = entries_[(hole - 1) / 2];
      hole = (hole - 1) / 2;
    }
    entries_[hole] = entry;
  }

  std::vector<QueueEntry<Key>> entries_;
  Key floor_{};
};

}  // namespace beeway
