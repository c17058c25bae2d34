#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "maps/mesh/search/corner_graph.h"
#include "maps/mesh/search/goal_bound.h"
#include "maps/mesh/search/outlook.h"
#include "maps/mesh/search/search_space.h"

namespace beeway {

/// Searches a corner graph, with the ends attached by a sweep each.
template <class Geometry>
class GraphSearch {
 public:
  using Site = typename Geometry::Site;

  GraphSearch(SearchSpace<Geometry>& space, const CornerGraph& graph)
      : space_(space),
        graph_(graph),
        start_(space.sweep, graph.pockets),
        goal_(space.sweep, graph.pockets),
        to_goal_(space.labels.size()),
        landmarks_(graph) {}

  const CornerGraph& graph() const { return graph_; }

  /// The shortest route between connected places that do not see each other.
  ///
  /// The ends are attached only for some detour, and a route within that detour is the shortest of
  /// all. The detour grows to a little above what the landmarks foretell before any search is
  /// tried, so one is usually enough.
  LastTurn shortest(const Anchor<Geometry>& from, const Anchor<Geometry>& to,
                    const TurnQuery<Geometry>& query) {
    const double straight = Geometry::length(from.site.at, to.site.at);
    double detour = query.guided ? straight * graph_.usual_detour / 16 + 1e-70 : infinity;
    start_.begin(from, to, detour);
    goal_.begin(to, from, detour);
    to_goal_.clear();
    landmarks_.clear();
    for (std::size_t linked = 0;; start_.widen(detour), goal_.widen(detour)) {
      for (; linked < goal_.links().size(); ++linked) link_goal(goal_.links()[linked]);
      if (!(straight + detour < query.budget) || (start_.is_whole() && goal_.is_whole()))
        return search(from.site, to.site, query, query.budget);
      const double likely = (least_cost(to.site) - straight) * 1.15;
      if (likely > detour) {
        detour = std::min(likely, 4 * detour);
        continue;
      }
      const LastTurn best = search(from.site, to.site, query, straight + detour);
      if (best.cost <= straight + detour) return best;
      detour *= 2;
    }
  }

  /// Labels every turn within the budget.
  void flood(const Anchor<Geometry>& from, double budget) {
    BestFirst search{space_.labels, space_.queue};
    search.set_budget(budget);
    attach(space_.sweep, from, [&](Node turn, double distance) { search.start(turn, distance); });
    search.run([&](Node turn, auto&& step) {
      space_.for_each_taut_arc(graph_, turn, from.site,
                               [&](std::uint32_t arc, const Site& /*head*/) {
                                 step(graph_.heads[arc], graph_.lengths[arc], turn);
                               });
    });
  }

 private:
  void link_goal(const typename Outlook<Geometry>::Link& link) {
    to_goal_.open(link.turn ^ 1, link.distance, link.turn);
    landmarks_.link(corner_of(link.turn), link.distance);
  }

  // The straight line is measured only where it may be the better bound.
  double least_cost(Node turn, const Site& goal) const {
    const auto at = space_.site_of(turn).at;
    const double bound = landmarks_.from(corner_of(turn));
    const double chord = squared_chord(at, goal.at);
    const double arc =
        Geometry::is_flat
            ? chord
            : chord + chord * chord / (7 * Sphere::polar_radius * Sphere::polar_radius);
    return bound * std::abs(bound) > arc ? bound : std::max(bound, Geometry::length(at, goal.at));
  }

  // Of a route by the links found so far.
  double least_cost(const Site& goal) const {
    double least = infinity;
    for (const auto& [turn, distance] : start_.links())
      least = std::min(least, distance + least_cost(turn, goal));
    return least;
  }

  LastTurn search(const Site& start, const Site& goal, const TurnQuery<Geometry>& query,
                  double budget) {
    const auto bound = [&](Node turn) {
      __builtin_prefetch(graph_.heads.data() + graph_.first[turn]);
      __builtin_prefetch(graph_.lengths.data() + graph_.first[turn]);
      return query.guided ? least_cost(turn, goal) : 0.0;
    };
    BestFirst search{space_.labels, space_.queue, bound};
    search.set_budget(budget);
    search.ignore_rounding(space_.rounding);
    for (const auto& [turn, distance] : start_.links()) search.start(turn, distance);
    const auto successors = [&](Node turn, auto&& step) {
      const double room = query.guided ? search.limit() - space_.labels.cost(turn) : infinity;
      for (const std::uint32_t arc : arcs_within(room, turn, start, goal))
        step(graph_.heads[arc], graph_.lengths[arc], turn);
    };
    LastTurn best;
    search.run(successors, [&](Node turn, double cost) {
      if (query.explored) query.explored->push_back(space_.site_of(turn));
      if (!to_goal_.has(turn)) return space_.is_outdone(turn) ? Next::skip : Next::expand;
      if (cost + to_goal_.cost(turn) < best.cost) best = {cost + to_goal_.cost(turn), turn};
      return search.found(best.cost);
    });
    return best;
  }

  // The taut arcs after which a straight line could still reach the goal within `room`. Waiting for
  // memory is most of a large search, so they are sifted without a branch and then fetched at once.
  std::span<const std::uint32_t> arcs_within(double room, Node turn, const Site& start,
                                             const Site& goal) {
    arcs_.resize(std::max<std::size_t>(arcs_.size(), graph_.first[turn + 1] - graph_.first[turn]));
    std::uint32_t* const arcs = arcs_.data();
    std::size_t count = 0;
    space_.for_each_taut_arc(graph_, turn, start, [&](std::uint32_t arc, const Site& head) {
      const double rest = room - graph_.lengths[arc];
      arcs[count] = arc;
      count += squared_chord(head.at, goal.at) * (1 - 0x1p-18) <= rest * std::abs(rest) ? 1 : 0;
    });
    for (const std::uint32_t arc : std::span{arcs, count}) {
      landmarks_.prefetch(corner_of(graph_.heads[arc]));
      __builtin_prefetch(&graph_.first[graph_.heads[arc]]);
    }
    return {arcs, count};
  }

  static double squared_chord(Point a, Point b) { return dot(a - b, a - b); }
  static double squared_chord(UnitVector a, UnitVector b) {
    const UnitVector chord = {(a.x - b.x) * Sphere::equatorial_radius,
                              (a.y - b.y) * Sphere::equatorial_radius,
                              (a.z - b.z) * Sphere::polar_radius};
    return dot(chord, chord);
  }

  SearchSpace<Geometry>& space_;
  const CornerGraph& graph_;
  Outlook<Geometry> start_;
  Outlook<Geometry> goal_;
  Labels<double> to_goal_;  // The distance from each turn that sees the goal.
  GoalBound landmarks_;
  std::vector<std::uint32_t> arcs_;
};

}  // namespace beeway
