#pragma once

#include <vector>

#include "beeway/route.h"
#include "maps/mesh/anchor.h"
#include "search/best_first.h"
#include "search/queues.h"

namespace beeway {

/// What a search over turns is asked.
template <class Geometry>
struct TurnQuery {
  double budget = infinity;
  bool guided = true;  ///< A*, or else Dijkstra's search.
  std::vector<typename Geometry::Position>* explored = nullptr;
};

/// The cheapest route that a search found, which is traced back from its last turn.
struct LastTurn {
  double cost = infinity;
  Node turn = no_node;  ///< None for a straight route.
};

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

  /// The ends and the corners between them, less those that the route passes straight.
  std::vector<typename Geometry::Position> path(const Site& start, Node last, const Site& goal) {
    trail_.assign(1, goal);
    const auto add = [&](const Site& site) {
      const std::size_t size = trail_.size();
      if (size > 1 && sweep.geometry().turn(trail_[size - 1], trail_[size - 2], site) == 0) {
        trail_.pop_back();
      }
      if (site.at != trail_.back().at) trail_.push_back(site);
    };
    for (Node turn = last; turn != no_node;) {
      add(site_of(turn));
      turn = labels.link(turn) == turn ? no_node : labels.link(turn);
    }
    add(start);
    std::vector<typename Geometry::Position> positions(trail_.size());
    std::ranges::transform(trail_, positions.rbegin(), &Site::at);
    return positions;
  }

  Sweep<Geometry> sweep;
  Labels<double> labels;
  HeapQueue<double> queue;

 private:
  std::vector<Site> trail_;
};

}  // namespace beeway
