// A* from both ends of a query, guided by landmarks.
#pragma once

#include <array>
#include <vector>

#include "index/landmarks/landmarks.h"
#include "search/labels.h"
#include "search/queues.h"

namespace beeway::indexing {

class LandmarkSearch {
 public:
  LandmarkSearch(const std::array<Adjacency, 2>& arcs, const Landmarks& landmarks);

  /// The least cost from any of `from` to any of `to`, counting their own costs. It may be
  /// infinite if that is above the budget.
  double cost(Attachments from, Attachments to, double budget);

  /// The nodes of the route that the last call of `cost` found.
  void path(std::vector<Node>& nodes) const;

 private:
  const std::array<Adjacency, 2>& arcs_;
  const Landmarks& landmarks_;
  std::array<Labels<double>, 2> labels_;
  std::array<HeapQueue<double>, 2> queues_;
  Node meeting_ = no_node;
};

}  // namespace beeway::indexing
