// The one best-first loop. Breadth-first search, Dijkstra, A*, jump points, ranges and fields
// differ only in the successors, the lower bound and the queue that they give it.
//
//     BestFirst search{labels, queue, bound};
//     search.start(start);
//     search.run(
//         [&](Node node, auto&& step) { for (Arc arc : arcs(node)) step(arc.to, arc.cost, node); },
//         [&](Node node, double cost) { return node == goal ? search.found(cost) : Next::expand;
//         });
//
// The queue need only be roughly in order: a node whose cost improves after it was expanded is
// expanded again, and the loop ends only when nothing left can beat the best route found. So a
// node may be visited more than once, each time at a lower cost, and labels are final at the end.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

#include "search/labels.h"

namespace beeway {

/// What to do with a visited node.
enum class Next : std::uint8_t {
  expand,
  skip,
  stop,  ///< Ends the search at once. Labels in the queue's current bucket may not be final.
};

/// The bound of Dijkstra's search.
struct NoBound {
  constexpr int operator()(Node /*node*/) const { return 0; }
};

/// `bound(node)` is at most the cost from the node to a goal, and may be infinite.
template <class LabelStore, class Queue, class Bound = NoBound>
class BestFirst {
 public:
  using Cost = typename LabelStore::Cost;
  using Link = typename LabelStore::Link;

  BestFirst(LabelStore& labels, Queue& queue, Bound bound = {})
      : labels_{labels}, queue_{queue}, bound_{std::move(bound)} {
    labels.clear();
    queue.clear();
  }

  /// Leaves out every route that must cost more than `budget`. Call it before `start`.
  void set_budget(Cost budget) {
    if constexpr (std::is_integral_v<Cost>) {
      limit_ = budget < limit_ ? budget + 1 : limit_;
    } else {
      limit_ = std::nextafter(budget, limit_);
    }
  }

  /// Treats real costs within this fraction of each other as equal. Without it, A* on a plateau
  /// explores every equal route that happens to round lower. Keep it at the scale of rounding.
  void ignore_rounding(double fraction) { better_ = 1 - fraction; }

  /// A start's link is the node itself, unless another is given.
  void start(Node node, Cost cost = 0) { start(node, cost, static_cast<Link>(node)); }
  void start(Node node, Cost cost, Link link) { offer(node, cost, link); }

  /// Records that a whole route of this cost exists, so that only cheaper ones are sought.
  Next found(Cost cost) {
    limit_ = std::min(limit_, lowered(cost));
    return Next::skip;
  }

  /// Only keys below this are still of interest.
  [[nodiscard]] Cost limit() const { return limit_; }

  /// Whether the limit kept the search from anything: if no route was found, the budget did.
  [[nodiscard]] bool was_limited() const { return was_limited_; }

  /// Takes one entry from the queue, and returns false when the search is over.
  /// `successors(node, step)` calls `step(next, cost_of_the_step, link)` for each way on.
  /// `visit(node, cost)` comes before it and returns a `Next`.
  template <class Successors, class Visit>
  [[gnu::always_inline]] bool advance(Successors&& successors, Visit&& visit) {
    const auto at_once = [this](Node node, Cost cost, Link link)
                             __attribute__((always_inline)) { offer(node, cost, link); };
    return has_entries() && take_entry(successors, visit, at_once);
  }

  /// The same for a run of entries that the queue has ready. Their successors are first sifted
  /// without a branch, and only the improvements offered. Where the frontier is wide and half the
  /// steps lead back, as in Dijkstra's search, that avoids most mispredictions.
  template <class Successors, class Visit>
  [[gnu::always_inline]] bool advance_wave(Successors&& successors, Visit&& visit) {
    if (!has_entries()) return false;
    std::array<Offer, 256> offers;
    std::size_t held = 0;
    const auto sift = [&](Node node, Cost cost, Link link) __attribute__((always_inline)) {
      offers[held] = {cost, node, link};
      held += std::size_t{!labels_.has(node)} | std::size_t{cost < labels_.cost(node)};
      if (held == offers.size()) [[unlikely]] {
        offer_all(offers.data(), std::exchange(held, 0));
      }
    };
    bool goes_on = true;
    const auto wave = queue_.ready().first(std::min<std::size_t>(queue_.ready().size(), 128));
    if constexpr (requires { successors.prefetch(no_node); }) {
      for (const auto& entry : wave) successors.prefetch(entry.node);
    }
    for (std::size_t left = wave.size(); left > 0 && goes_on; --left) {
      goes_on = take_entry(successors, visit, sift);
    }
    offer_all(offers.data(), held);
    return goes_on;
  }

  template <class Successors, class Visit>
  [[gnu::always_inline]] void run(Successors&& successors, Visit&& visit) {
    while (advance(successors, visit)) {
    }
  }

  /// Labels everything within the budget.
  template <class Successors>
  [[gnu::always_inline]] void run(Successors&& successors) {
    run(successors, [](Node, Cost) { return Next::expand; });
  }

  template <class Successors, class Visit>
  [[gnu::always_inline]] void run_in_waves(Successors&& successors, Visit&& visit) {
    while (advance_wave(successors, visit)) {
    }
  }

 private:
  struct Offer {
    Cost cost;
    Node node;
    Link link;
  };

  [[gnu::always_inline]] bool has_entries() {
    // Unsorted buckets could make a search exponential, so repeated work is rationed.
    if (disorder_ > 0) [[unlikely]] {
      queue_.keep_strict_order();
      disorder_ = std::numeric_limits<std::int64_t>::min() / 2;
    }
    return !queue_.empty();
  }

  template <class Successors, class Visit, class Pass>
  [[gnu::always_inline]] bool take_entry(Successors& successors, Visit& visit, const Pass& pass) {
    const auto [key, node] = queue_.pop();
    if (key >= limit_) return queue_.floor() < limit_;
    if (!labels_.is_open(node)) return true;
    labels_.close(node);
    --disorder_;
    const Cost cost = labels_.cost(node);
    const Next next = visit(node, cost);
    if (next != Next::expand) return next == Next::skip;
    successors(node, [&](Node to, Cost step, Link link)
                         __attribute__((always_inline)) { pass(to, cost + step, link); });
    return true;
  }

  [[gnu::noinline]] void offer_all(const Offer* offers, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) offer(offers[i].node, offers[i].cost, offers[i].link);
  }

  [[nodiscard]] Cost lowered(Cost cost) const {
    if constexpr (std::is_integral_v<Cost> || std::is_same_v<Bound, NoBound>) {
      return cost;
    } else {
      return static_cast<Cost>(cost * better_);
    }
  }

  [[gnu::always_inline]] void offer(Node node, Cost cost, Link link) {
    if (labels_.has(node)) {
      if (cost >= lowered(labels_.cost(node))) return;
      if (!labels_.is_open(node)) disorder_ += 3;
    }
    const Cost key = cost + static_cast<Cost>(bound_(node));
    if (key >= limit_) [[unlikely]] {
      was_limited_ = was_limited_ || !labels_.has(node);
      return;
    }
    labels_.open(node, cost, link);
    queue_.push(key, node);
  }

  LabelStore& labels_;
  Queue& queue_;
  Bound bound_;
  Cost limit_ = std::numeric_limits<Cost>::has_infinity ? std::numeric_limits<Cost>::infinity()
                                                        : std::numeric_limits<Cost>::max();
  double better_ = 1;
  std::int64_t disorder_ = -256;  // Positive once a third of all expansions are repeats.
  bool was_limited_ = false;
};

/// The path to `goal`, from labels whose links are previous nodes, as `place(node)` names them.
template <class LabelStore, class PlaceOf>
auto trace_path(const LabelStore& labels, Node goal, PlaceOf place) {
  std::size_t size = 1;
  for (Node node = goal; labels.link(node) != node; node = labels.link(node)) ++size;
  std::vector<decltype(place(goal))> path(size);
  for (Node node = goal; size > 0; node = labels.link(node)) path[--size] = place(node);
  return path;
}

}  // namespace beeway
