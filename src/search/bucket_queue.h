// A queue that sorts keys only into buckets, in constant time.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "search/queues.h"

namespace beeway {

/// Oldest first wastes the least work in Dijkstra's search; newest first takes A* straight
/// across a plateau of equal keys.
enum class BucketOrder : std::uint8_t { oldest_first, newest_first };

/// A ring of buckets of one width (Dial 1969; Meyer and Sanders 2003), with a heap for the keys
/// beyond the ring. Keys within a bucket come out unsorted. `BestFirst` corrects for that, so the
/// width decides only the speed: about a typical step's rise in key is right. Keys are finite and
/// not negative; one below the current bucket joins the current bucket.
template <class Key, BucketOrder order = BucketOrder::oldest_first, std::size_t ring_size = 1024>
class BucketQueue {
  static_assert(ring_size >= 64 && std::has_single_bit(ring_size));
  using Entry = QueueEntry<Key>;

 public:
  explicit BucketQueue(Key width = 1) { set_width(width); }

  /// Empties the queue. The width is rounded down to a power of two, so that finding a key's
  /// bucket involves no rounding.
  void set_width(Key width) {
    clear();
    if constexpr (std::is_integral_v<Key>) {
      shift_ = std::bit_width(static_cast<std::uint64_t>(width) | 1) - 1;
    } else {
      width_ = std::ldexp(1.0, std::clamp(std::ilogb(width), -1000, 1000));
      per_width_ = 1 / width_;
    }
  }

  void clear() {
    drain([](const Entry&) {});
    beyond_.clear();
    current_ = 0;
    span_ = ring_size;
  }

  /// Also moves on to the next bucket that holds an entry.
  [[nodiscard]] bool empty() { return head_ == bucket().size() && !advance(); }

  /// The entries that can be popped before `empty` must be asked again.
  [[nodiscard]] std::span<const Entry> ready() const {
    return std::span{ring_[current_ % ring_size]}.subspan(head_);
  }

  [[nodiscard]] Key floor() const {
    if (span_ == 0) return beyond_.floor();
    if constexpr (std::is_integral_v<Key>) {
      return static_cast<Key>(current_ << shift_);
    } else {
      return static_cast<Key>(static_cast<std::int64_t>(current_)) * width_;
    }
  }

  [[gnu::always_inline]] void push(Key key, Node node) {
    const std::uint64_t number = std::max(bucket_number(key), current_);
    if (number - current_ < span_) [[likely]] {
      place(number, {key, node});
    } else {
      push_beyond(key, node);
    }
  }

  /// Call `empty` first.
  [[gnu::always_inline]] Entry pop() {
    assert(head_ < bucket().size());
    if constexpr (order == BucketOrder::oldest_first) {
      return bucket()[head_++];
    } else {
      const Entry entry = bucket().back();
      bucket().pop_back();
      return entry;
    }
  }

  /// Acts as a heap until it is next cleared.
  [[gnu::noinline]] void keep_strict_order() {
    if (span_ == 0) return;
    drain([this](const Entry& entry) { beyond_.push(entry.key, entry.node); });
    span_ = 0;
  }

 private:
  static constexpr std::size_t words = ring_size / 64;

  [[nodiscard]] std::uint64_t bucket_number(Key key) const {
    if constexpr (std::is_integral_v<Key>) {
      return static_cast<std::uint64_t>(key) >> shift_;
    } else {
      return static_cast<std::int64_t>(std::min<Key>(key * per_width_, 0x1p52));
    }
  }

  std::vector<Entry>& bucket() { return ring_[current_ % ring_size]; }

  [[gnu::always_inline]] void place(std::uint64_t number, Entry entry) {
    const std::size_t slot = number % ring_size;
    std::vector<Entry>& entries = ring_[slot];
    if (entries.size() == entries.capacity()) [[unlikely]] {
      grow(entries);
      if (entries.size() == entries.capacity()) __builtin_unreachable();
    }
    entries.push_back(entry);
    used_[slot / 64] |= std::uint64_t{1} << (slot % 64);
  }

  [[gnu::noinline]] void grow(std::vector<Entry>& entries) {
    if (spare_.empty() || spare_.back().capacity() <= entries.size()) {
      return entries.reserve(2 * entries.size() + 8);
    }
    spare_.back().assign(entries.begin(), entries.end());
    entries = std::move(spare_.back());
    spare_.pop_back();
  }

  [[gnu::noinline]] void set_aside(std::vector<Entry>& entries) {
    spare_.push_back(std::exchange(entries, {}));
  }

  [[gnu::noinline]] void push_beyond(Key key, Node node) { beyond_.push(key, node); }

  // How many buckets ahead the next used one is, or `ring_size` if there is none.
  [[nodiscard]] std::size_t next_used() const {
    const std::size_t slot = current_ % ring_size;
    if (const std::uint64_t rest = used_[slot / 64] >> (slot % 64)) return std::countr_zero(rest);
    for (std::size_t i = 1; i <= words; ++i) {
      if (const std::uint64_t word = used_[(slot / 64 + i) % words]) {
        return i * 64 - slot % 64 + std::countr_zero(word);
      }
    }
    return ring_size;
  }

  void release_bucket() {
    const std::size_t slot = current_ % ring_size;
    ring_[slot].clear();
    if (ring_[slot].capacity() > 64) set_aside(ring_[slot]);
    used_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
    head_ = 0;
  }

  bool advance() {
    release_bucket();
    const std::size_t ahead = next_used();
    if (ahead < ring_size) current_ += ahead;
    if (beyond_.empty()) return ahead < ring_size;
    take_from_beyond(ahead == ring_size);
    return true;
  }

  [[gnu::noinline]] void take_from_beyond(bool ring_is_empty) {
    if (span_ == 0) return place(current_, beyond_.pop());
    if (ring_is_empty) current_ = bucket_number(beyond_.top().key);
    while (!beyond_.empty() && bucket_number(beyond_.top().key) - current_ < ring_size) {
      const Entry entry = beyond_.pop();
      place(bucket_number(entry.key), entry);
    }
  }

  template <class Take>
  void drain(Take take) {
    for (std::size_t ahead = 0; ahead < ring_size; ahead = next_used()) {
      current_ += ahead;
      for (std::size_t i = head_; i < bucket().size(); ++i) take(bucket()[i]);
      release_bucket();
    }
  }

  std::uint64_t current_ = 0;     // The number of the bucket being emptied.
  std::size_t head_ = 0;          // Its entries before this one have been popped.
  std::size_t span_ = ring_size;  // Buckets this far ahead go to the heap: all, in strict order.
  int shift_ = 0;
  Key width_ = 1;
  Key per_width_ = 1;
  std::array<std::uint64_t, words> used_{};
  HeapQueue<Key> beyond_;
  // Large buffers are passed on, or every bucket in turn would grow to the whole frontier.
  std::vector<std::vector<Entry>> spare_;
  std::array<std::vector<Entry>, ring_size> ring_;
};

}  // namespace beeway
