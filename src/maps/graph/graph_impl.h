// What a graph holds.
#pragma once

#include "beeway/graph.h"
#include "maps/graph/adjacency.h"
#include "maps/graph/distance_bound.h"
#include "maps/graph/node_names.h"

namespace beeway {

/// Small enough that no sum of weights overflows.
inline constexpr double max_weight = 1e290;

struct Graph::Impl {
  // As the user gave it.
  NodeNames names;
  Adjacency forward;
  Array<Point> positions;
  bool lon_lat = false;

  // Derived by `prepare`.
  bool directed = false;
  Adjacency reversed;  ///< Empty unless `directed`.
  Array<std::uint32_t> part;
  std::uint32_t part_count = 0;
  bool equal_weights = true;
  double bucket_width = 1;
  DistanceBound bound;

  [[nodiscard]] const Adjacency& backward() const { return directed ? reversed : forward; }

  void prepare();
  void archive_source(Archive& archive);
  void archive_prepared(Archive& archive);
};

}  // namespace beeway
