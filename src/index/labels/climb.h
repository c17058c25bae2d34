// The upward search of a contraction hierarchy, through the nodes that have no labels.
#pragma once

#include <span>
#include <vector>

#include "index/hierarchy/hierarchy.h"
#include "index/labels/hub_labels.h"
#include "search/labels.h"
#include "search/queues.h"

namespace beeway::indexing {

class Climb {
 public:
  Climb(const Hierarchy& hierarchy, Rank labelled, Direction direction);

  /// Replaces `entrances` with the labelled nodes that it meets, leaving out their entries.
  void run(Attachments ends, std::vector<Entrance>& entrances);
  void forget() { passed_.clear(); }

  /// The unlabelled nodes that a shortest route may climb through.
  [[nodiscard]] std::span<const Rank> passed() const { return passed_; }
  [[nodiscard]] bool has(Rank rank) const { return costs_.has(rank - labelled_); }
  [[nodiscard]] double cost(Rank rank) const { return costs_.cost(rank - labelled_); }
  [[nodiscard]] Rank below(Rank rank) const { return costs_.link(rank - labelled_); }

  /// Appends the arcs that led to `rank`, whose last one came from `lower`, if that is a node.
  void retrace(Rank rank, Rank lower, std::vector<Ascent>& route) const;

 private:
  [[nodiscard]] bool is_stalled(Rank rank) const;

  const Hierarchy& hierarchy_;
  Rank labelled_;
  Direction direction_;
  Labels<double> costs_;
  HeapQueue<Rank> queue_;
  std::vector<Rank> passed_;
};

}  // namespace beeway::indexing
