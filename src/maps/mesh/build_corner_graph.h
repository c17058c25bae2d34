#pragma once

#include <algorithm>
#include <vector>

#include "maps/mesh/corner_landmarks.h"

namespace beeway {

template <class Geometry>
class CornerGraphBuilder : public Sweep<Geometry>::Visitor {
 public:
  CornerGraphBuilder(const Mesh& mesh, const Geometry& geometry, const GraphBudget& budget)
      : sweep_(mesh, geometry), mesh_(mesh), budget_(budget) {}

  CornerGraph run() {
    if (!sample_fits()) return {};
    std::vector<std::uint32_t> first = {0};
    first.reserve(turns() + 1);
    for (std::uint32_t turn = 0; turn < turns(); ++turn) {
      look_from(turn);
      if (faces_crossed_ > budget_.faces_crossed || heads_.size() > budget_.arcs) return {};
      sort_arcs(turn, first.back());
      first.push_back(static_cast<std::uint32_t>(heads_.size()));
      last_hops_.first.push_back(static_cast<std::uint32_t>(last_hops_.corners.size()));
    }
    heads_.shrink_to_fit();
    CornerGraph graph{std::move(first), std::move(heads_), {}, {}};
    graph.lengths = measure(graph);
    if (last_hops_.corners.size() < budget_.last_hops) {
      graph.landmark_distances = LandmarkPlacer<Geometry>(sweep_, graph, last_hops_).run();
    }
    return graph;
  }

  bool enter(const typename Sweep<Geometry>::Cone& /*cone*/) {
    ++faces_crossed_;
    return true;
  }

  void corner(std::uint32_t edge) {
    const std::size_t before = heads_.size();
    sweep_.for_each_turn(edge, [&](std::uint32_t turn) { heads_.push_back(turn); });
    if (heads_.size() == before && last_hops_.corners.size() < budget_.last_hops) {
      last_hops_.corners.push_back(mesh_.edges[edge].corner);
    }
  }

 private:
  std::uint32_t turns() const { return static_cast<std::uint32_t>(2 * mesh_.corners.size()); }

  void look_from(std::uint32_t turn) {
    if (mesh_.is_corner(corner_of(turn))) sweep_.from_turn(turn, *this);
  }

  // Judges by one turn in 101, so that a graph that will not fit wastes little time.
  bool sample_fits() {
    constexpr std::uint32_t stride = 101;
    for (std::uint32_t turn = stride / 2; turn < turns(); turn += stride) {
      look_from(turn);
      if (faces_crossed_ > budget_.faces_crossed / stride ||
          heads_.size() > budget_.arcs / stride) {
        return false;
      }
    }
    faces_crossed_ = 0;
    budget_.faces_crossed = std::max(budget_.faces_crossed, budget_.faces_crossed / 4 * 5);
    const std::size_t margin = stride + stride / 4;
    heads_.reserve(margin * heads_.size());
    last_hops_.corners.reserve(std::min(margin * last_hops_.corners.size(), budget_.last_hops));
    heads_.clear();
    last_hops_.corners.clear();
    return true;
  }

  void sort_arcs(std::uint32_t turn, std::uint32_t first_arc) {
    const Geometry& geometry = sweep_.geometry();
    const Mesh::Corner& corner = mesh_.corners[corner_of(turn)];
    const bool left = side_of(turn) == left_side;
    const auto root = geometry.site(corner.vertex);
    const auto wall = geometry.site(left ? corner.behind : corner.ahead);
    const auto nearer_the_wall = [&](std::uint32_t a, std::uint32_t b) {
      if (corner_of(a) == corner_of(b)) return a < b;
      const auto a_site = sweep_.site_of_corner(corner_of(a));
      const auto b_site = sweep_.site_of_corner(corner_of(b));
      if (const int order = geometry.turn(root, a_site, b_site)) return (order < 0) == left;
      // From a thin wall's tip the first and last arcs can be opposite.
      return geometry.is_between(a_site, root, b_site) ? geometry.is_between(wall, root, b_site)
                                                       : a < b;
    };
    std::sort(heads_.begin() + first_arc, heads_.end(), nearer_the_wall);
    heads_.erase(std::unique(heads_.begin() + first_arc, heads_.end()), heads_.end());
  }

  std::vector<double> measure(const CornerGraph& graph) const {
    std::vector<double> lengths(graph.heads.size());
    for (std::uint32_t turn = 0; turn < turns(); ++turn) {
      for (auto arc = graph.first[turn]; arc < graph.first[turn + 1]; ++arc) {
        lengths[arc] =
            sweep_.geometry().length(sweep_.site_of_corner(corner_of(turn)).at,
                                     sweep_.site_of_corner(corner_of(graph.heads[arc])).at);
      }
    }
    return lengths;
  }

  Sweep<Geometry> sweep_;
  const Mesh& mesh_;
  GraphBudget budget_;
  std::size_t faces_crossed_ = 0;
  std::vector<std::uint32_t> heads_;
  LastHops last_hops_;
};

/// Sweeps from every turn. The graph does not exist if it would go beyond the budget.
template <class Geometry>
CornerGraph build_corner_graph(const Mesh& mesh, const Geometry& geometry,
                               const GraphBudget& budget) {
  return CornerGraphBuilder<Geometry>(mesh, geometry, budget).run();
}

}  // namespace beeway
