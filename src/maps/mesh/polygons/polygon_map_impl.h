#pragma once

#include <vector>

#include "beeway/polygon_map.h"
#include "maps/mesh/search/corner_graph.h"
#include "maps/mesh/shapes/free_space.h"

namespace beeway {

struct PolygonMap::Impl {
  Boundaries source;
  PolygonOptions options;

  /// `options.lon_lat` says which of the two is in use.
  FreeSpace<Plane> plane;
  FreeSpace<Sphere> globe;
  /// Over `mesh()`. It does not exist on a map that is swept on demand.
  CornerGraph graph;
  std::vector<Repair> repairs;

  const Mesh& mesh() const { return options.lon_lat ? globe.laid.mesh : plane.laid.mesh; }

  void prepare();
  /// A corner graph of this map, which does not exist if it is beyond the budget.
  CornerGraph build_graph(const GraphBudget& budget) const;
  /// Sets a flag for each door that is closed in the query. Throws Error for an unknown door.
  void doors_for(const PolygonQuery& query, std::vector<std::uint8_t>& door_closed) const;

  void archive_source(Archive& archive);
  void archive_prepared(Archive& archive);
};

/// Whether a query between free places can be answered from the corner graph's distances alone.
inline bool is_plain(const PolygonQuery& query) {
  return query.algorithm == Algorithm::automatic && query.open.empty() && query.closed.empty() &&
         query.explored == nullptr;
}

}  // namespace beeway
