#pragma once

#include <vector>

#include "beeway/route.h"
#include "maps/mesh/search/anchor.h"
#include "maps/mesh/search/corner_graph.h"
#include "search/best_first.h"
#include "search/queues.h"

namespace beeway {

/// What a search over turns is asked.
template <class Geometry>
struct TurnQuery {
  double budget = infinity;
  bool guided = true;  ///< A*, or else Dijkstra's search.
  std::vector<typename Geometry::Site>* explored = nullptr;
};

/// The cheapest route that a search found, which is traced back from its last turn.
struct LastTurn {
  double cost = infinity;
  Node turn = no_node;  ///< None for a straight route.
};

/// Adds a site to a path, and leaves out any corner that the path now passes straight.
template <class Geometry, class Site = typename Geometry::Site>
void extend_trail(const Geometry& geometry, std::vector<Site>& trail, const Site& site) {
  const std::size_t size = trail.size();
  if (size > 1 && geometry.turn(trail[size - 1], trail[size - 2], site) == 0 &&
      geometry.is_between(trail[size - 2], trail[size - 1], site)) {
    trail.pop_back();
  }
  site.at == trail.back().at
      ? void(trail.back().vertex = std::max(trail.back().vertex, site.vertex))
      : trail.push_back(site);
}

template <class Geometry>
double trail_length(const std::vector<typename Geometry::Site>& trail) {
  double length = 0;
  for (std::size_t i = 1; i < trail.size(); ++i)
    length += Geometry::length(trail[i - 1].at, trail[i].at);
  return length;
}

/// The scratch space that searches on the corner graph and on the bare mesh share.
template <class Geometry>
struct SearchSpace {
  using Site = typename Geometry::Site;

  /// Routes whose costs differ by less than this fraction count as equal.
  static constexpr double rounding = 0x1p-48;

  SearchSpace(const Mesh& mesh, const Geometry& geometry)
      : sweep(mesh, geometry), labels(2 * mesh.corners.size()) {}

  Site site_of(Node turn) const { return sweep.site_of_corner(corner_of(turn)); }
  /// Where the route to a labelled turn comes from. A first turn is linked to itself.
  Site site_before(Node turn, const Site& start) const {
    return labels.link(turn) == turn ? start : site_of(labels.link(turn));
  }

  /// Whether the other way round the turn's corner is shorter, so no shortest route goes on from
  /// it.
  bool is_outdone(Node turn) const {
    return labels.has(turn ^ 1) && labels.cost(turn ^ 1) < labels.cost(turn) * (1 - 0x1p-36);
  }

  /// Calls `take(arc, head)` for each arc that keeps the route to a labelled turn taut.
  template <class Take>
  [[gnu::always_inline]] void for_each_taut_arc(const CornerGraph& graph, Node turn,
                                                const Site& start, Take take) const {
    const Site site = site_of(turn);
    const Site before = site_before(turn, start);
    const int slack_side = side_of(turn) == left_side ? 1 : -1;
    const Geometry geometry = sweep.geometry();
    const Mesh::Corner* corners = sweep.mesh().corners.data();
    const std::uint32_t* heads = graph.heads.data();
    for (auto arc = graph.first[turn], last = graph.first[turn + 1]; arc < last; ++arc) {
      const Site head = geometry.site(corners[corner_of(heads[arc])].vertex);
      if (geometry.turn(site, before, head) == slack_side) break;
      take(arc, head);
    }
  }

  /// Lists the ends and the corners between them.
  void trace(const Site& start, Node last, const Site& goal, std::vector<Site>& trail) const {
    trail.assign(1, goal);
    for (Node turn = last; turn != no_node;) {
      extend_trail(sweep.geometry(), trail, site_of(turn));
      turn = labels.link(turn) == turn ? no_node : labels.link(turn);
    }
    extend_trail(sweep.geometry(), trail, start);
    std::ranges::reverse(trail);
  }

  Sweep<Geometry> sweep;
  Labels<double> labels;
  HeapQueue<double> queue;
};

}  // namespace beeway
