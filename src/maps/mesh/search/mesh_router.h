#pragma once

#include <optional>

#include "maps/mesh/search/gaze.h"
#include "maps/mesh/search/graph_search.h"
#include "maps/mesh/search/sweep_search.h"

namespace beeway {

/// Exact searches between anchored places on one mesh, by its corner graph if it has one.
template <class Geometry>
class MeshRouter {
 public:
  /// `graph` may be null or not exist. What the router is given must outlive it.
  MeshRouter(const Mesh& mesh, const Geometry& geometry, const CornerGraph* graph,
             UnmovedArcs<Geometry>* unmoved = nullptr)
      : space_(mesh, geometry), gaze_(space_.sweep), by_sweep_(space_, unmoved) {
    if (graph && graph->exists()) by_graph_.emplace(space_, *graph);
  }
  MeshRouter(const MeshRouter&) = delete;
  MeshRouter& operator=(const MeshRouter&) = delete;

  const Mesh& mesh() const { return space_.sweep.mesh(); }
  /// Null where it sweeps on demand.
  const CornerGraph* graph() const { return by_graph_ ? &by_graph_->graph() : nullptr; }
  SearchSpace<Geometry>& space() { return space_; }
  Gaze<Geometry>& gaze() { return gaze_; }

  /// The places must be connected. The cost is infinite or above the budget if no route fits it.
  LastTurn shortest(const Anchor<Geometry>& from, const Anchor<Geometry>& to,
                    const TurnQuery<Geometry>& query) {
    if (gaze_.sees(from, to)) return {space_.sweep.geometry().length(from.site.at, to.site.at)};
    return by_graph_ ? by_graph_->shortest(from, to, query) : by_sweep_.shortest(from, to, query);
  }

  /// Labels every turn within the budget, in `space().labels`.
  void flood(const Anchor<Geometry>& from, double budget) {
    by_graph_ ? by_graph_->flood(from, budget) : by_sweep_.flood(from, budget);
  }

 private:
  SearchSpace<Geometry> space_;
  Gaze<Geometry> gaze_;
  SweepSearch<Geometry> by_sweep_;
  std::optional<GraphSearch<Geometry>> by_graph_;
};

}  // namespace beeway
