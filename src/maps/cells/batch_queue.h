// A queue that lets the best-first loop work on a grid a batch of nodes at a time.
//
// Whether an entry is stale, and whether a step improves a label, are as good as random. Branching
// on them, each wrong guess waits out a chain of cache misses. So successors only *note* their
// offers, and between batches the queue settles them in loops that do not branch. The nodes of a
// batch come from one bucket, whose order the loop does not rely on.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "maps/cells/cell_labels.h"
#include "search/best_first.h"
#include "search/bucket_queue.h"

namespace beeway::cells {

inline constexpr std::size_t largest_batch = 128;

/// Costs within this fraction of each other are equal but for rounding.
inline constexpr double rounding_slack = 0x1p-46;

struct Offer {
  double cost;
  Node node;
  Node link;
};

using Buckets = BucketQueue<double, BucketOrder::newest_first>;

/// `Successors` has `most_offers`, for a whole batch, and `take_offers(take)`, which calls
/// `take(offer)` for those noted since the last call.
template <class Queue, class Successors, class Bound>
class BatchQueue {
 public:
  /// Offers whose keys exceed `limit` are dropped. A small batch keeps A* narrow on a plateau.
  BatchQueue(CellLabels& labels, Queue& queue, Successors& successors, const Bound& bound,
             double limit, std::size_t batch)
      : labels_{labels},
        queue_{queue},
        successors_{successors},
        bound_{bound},
        limit_{limit},
        batch_{batch} {}

  void clear() { queue_.clear(); }
  void keep_strict_order() { queue_.keep_strict_order(); }
  void push(double key, Node node) { queue_.push(key, node); }
  [[nodiscard]] double floor() const { return queue_.floor(); }
  [[nodiscard, gnu::always_inline]] bool empty() { return next_ == count_ && !refill(); }
  [[gnu::always_inline]] QueueEntry<double> pop() { return entries_[next_++]; }

  /// Whether the limit kept any node from being labelled.
  [[nodiscard]] bool was_limited() const { return was_limited_; }

 private:
  using Rank = CellLabels::Rank;
  static constexpr bool is_guided = !std::is_same_v<Bound, NoBound>;
  // A* ignores a gain of so few units in the last place, or rounding would reopen whole plateaus.
  static constexpr Rank least_gain = is_guided ? 2 * Rank(rounding_slack * 0x1p52) : 0;

  [[gnu::noinline]] bool refill() {
    settle_offers();
    const CellLabels::Writer labels{labels_};
    std::size_t count = 0;
    while (count == 0 && !queue_.empty()) {
      for (std::size_t left = std::min(batch_, queue_.ready().size()); left > 0; --left) {
        const QueueEntry<double> entry = entries_[count] = queue_.pop();
        const Rank rank = labels.rank(entry.node);
        if constexpr (requires { Queue::needs_fresh_entries; }) {
          const Rank is_outdone = entry.key > CellLabels::cost_of(rank) + bound_(entry.node);
          if ((is_outdone & ~rank) != 0) [[unlikely]] {
            continue;
          }
        }
        count += ~rank & 1;
      }
    }
    next_ = 0;
    count_ = count;
    expanded_ += static_cast<std::int64_t>(count);
    return count != 0;
  }

  [[gnu::always_inline]] void settle_offers() {
    CellLabels::Writer labels{labels_};
    const Bound bound = bound_;
    Offer* kept = kept_.data();
    std::int64_t reopened = 0;
    const auto keep_if_better = [&](Offer offer) __attribute__((always_inline)) {
      const Rank before = labels.rank(offer.node);
      const Rank rank = CellLabels::rank_of(offer.cost);
      const Rank better = rank - least_gain > before ? 1 : 0;
      labels.rank(offer.node) = before + ((rank - before) & -better);
      reopened += better & before;
      *kept = offer;
      kept += better;
    };
    if (limit_ == infinity) {
      successors_.take_offers(keep_if_better);
    } else {
      bool limited = false;
      successors_.take_offers([&, limit = limit_](Offer offer) __attribute__((always_inline)) {
        if (offer.cost + bound(offer.node) <= limit) return keep_if_better(offer);
        limited = limited || labels.rank(offer.node) == 0;
      });
      was_limited_ = was_limited_ || limited;
    }
    for (const Offer* offer = kept_.data(); offer != kept; ++offer) {
      labels.link(offer->node, offer->link);
      queue_.push(offer->cost + bound(offer->node), offer->node);
    }
    // Unsorted buckets could make a search exponential, so repeated work is rationed.
    reopened_ += reopened;
    if (is_guided && 3 * reopened_ > expanded_ + 256) keep_strict_order();
  }

  CellLabels& labels_;
  Queue& queue_;
  Successors& successors_;
  const Bound& bound_;
  double limit_;
  std::size_t batch_;
  std::size_t next_ = 0;
  std::size_t count_ = 0;
  std::int64_t expanded_ = 0;
  std::int64_t reopened_ = 0;
  bool was_limited_ = false;
  std::array<QueueEntry<double>, largest_batch> entries_;
  std::array<Offer, Successors::most_offers + 1> kept_;
};

}  // namespace beeway::cells
