#pragma once

#include <array>

#include "maps/mesh/corner_graph.h"
#include "maps/mesh/search_space.h"

namespace beeway {

/// Searches a corner graph, with the ends attached by a sweep each.
template <class Geometry>
class GraphSearch {
 public:
  using Site = typename Geometry::Site;

  GraphSearch(SearchSpace<Geometry>& space, const CornerGraph& graph)
      : space_(space), graph_(graph), to_goal_(space.labels.size()) {}

  /// The shortest route between connected places that do not see each other.
  LastTurn shortest(const Anchor<Geometry>& from, const Anchor<Geometry>& to,
                    const TurnQuery<Geometry>& query) {
    // The triangle inequality does not hold at a place that has two sides.
    attach_goal(to, query.guided && to.has_one_side(space_.sweep.mesh()));
    const auto bound = [&](Node turn) { return query.guided ? least_cost(turn, to.site) : 0.0; };
    BestFirst search{space_.labels, space_.queue, bound};
    search.set_budget(query.budget);
    search.ignore_rounding(space_.rounding);
    attach(space_.sweep, from, [&](Node turn, double distance) { search.start(turn, distance); });
    LastTurn best;
    search.run(taut_arcs(from.site), [&](Node turn, double cost) {
      if (query.explored) query.explored->push_back(space_.site_of(turn));
      if (!to_goal_.has(turn)) return space_.is_outdone(turn) ? Next::skip : Next::expand;
      if (cost + to_goal_.cost(turn) < best.cost) best = {cost + to_goal_.cost(turn), turn};
      return search.found(best.cost);
    });
    return best;
  }

  /// Labels every turn within the budget.
  void flood(const Anchor<Geometry>& from, double budget) {
    BestFirst search{space_.labels, space_.queue};
    search.set_budget(budget);
    attach(space_.sweep, from, [&](Node turn, double distance) { search.start(turn, distance); });
    search.run(taut_arcs(from.site));
  }

 private:
  static constexpr std::size_t landmarks = CornerGraph::landmarks;

  void attach_goal(const Anchor<Geometry>& goal, bool use_landmarks) {
    Sweep<Geometry>& sweep = space_.sweep;
    use_landmarks_ = use_landmarks && !graph_.landmark_distances.empty();
    to_goal_.clear();
    goal_distances_.fill(infinity);
    const auto pass = [&](std::uint32_t corner, double distance) {
      if (!use_landmarks_) return;
      const double* known = &graph_.landmark_distances[landmarks * corner];
      for (std::size_t i = 0; i < landmarks; ++i) {
        goal_distances_[i] = std::min(goal_distances_[i], known[i] + distance);
      }
    };
    const auto see = [&](std::uint32_t edge) {
      const std::uint32_t corner = sweep.mesh().edges[edge].corner;
      const double distance =
          sweep.geometry().length(goal.site.at, sweep.site_of_corner(corner).at);
      pass(corner, distance);
      sweep.for_each_turn(edge, [&](Node turn) { to_goal_.open(turn ^ 1, distance, turn); });
    };
    CornerVisitor<Geometry, decltype(see)> visitor{{}, see};
    sweep.from_site(goal.site, goal.faces, visitor);
    // A sweep does not report the corner that it stands on, which may be a landmark.
    for (const std::uint32_t face : goal.faces) {
      for (const Mesh::Edge& edge : sweep.mesh().edges_of(face)) {
        const bool is_goal = sweep.geometry().site(edge.vertex).at == goal.site.at;
        if (edge.corner != no_id && is_goal) pass(edge.corner, 0);
      }
    }
  }

  double least_cost(Node turn, const Site& goal) const {
    const double straight = space_.sweep.geometry().length(space_.site_of(turn).at, goal.at);
    if (!use_landmarks_) return straight;
    const double* known = &graph_.landmark_distances[landmarks * corner_of(turn)];
    std::array<double, 2> most = {0, 0};
    for (std::size_t i = 0; i < landmarks; ++i) {
      // A difference of long distances carries their rounding, which must not raise the bound.
      const double gap = std::abs(known[i] - goal_distances_[i]) - 0x1p-46 * goal_distances_[i];
      most[i % 2] = std::max(most[i % 2], gap);
    }
    return std::max(straight, std::max(most[0], most[1]));
  }

  auto taut_arcs(const Site& start) const {
    return [this, &start](Node turn, auto&& step) {
      const Site site = space_.site_of(turn);
      const Site before = space_.site_before(turn, start);
      const int slack_side = side_of(turn) == left_side ? 1 : -1;
      for (auto arc = graph_.first[turn]; arc < graph_.first[turn + 1]; ++arc) {
        const Node head = graph_.heads[arc];
        if (space_.sweep.geometry().turn(site, before, space_.site_of(head)) == slack_side) break;
        step(head, graph_.lengths[arc], turn);
      }
    };
  }

  SearchSpace<Geometry>& space_;
  const CornerGraph& graph_;
  Labels<double> to_goal_;  // The distance from each turn that sees the goal.
  bool use_landmarks_ = false;
  std::array<double, landmarks> goal_distances_{};
};

}  // namespace beeway
