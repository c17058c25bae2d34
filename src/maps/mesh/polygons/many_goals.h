#pragma once

#include "maps/mesh/globe/long_stretches.h"
#include "maps/mesh/polygons/polygon_search.h"

/// The verbs that weigh one start against many goals: `nearest` and `matrix`.
namespace beeway {

/// Costs from any origin to a fixed list of goals. One flood of the corner graph serves all the
/// goals that need no moving; the rest take a route each.
template <class Geometry>
class GoalTable {
 public:
  GoalTable(PolygonSearch<Geometry>& search, std::span<const Point> goals,
            const PolygonQuery& query)
      : search_(search), router_(search.router()), goals_(goals), query_(query) {
    if (!floods_pay(router_, goals.size())) return;
    attached_.resize(goals.size());
    for (std::size_t i = 0; i < goals.size(); ++i) {
      if (!is_plainly_free(goals[i])) continue;
      attached_[i].anchor = end_.anchor;
      attach(router_.space().sweep, end_.anchor, [&](Node turn, double distance) {
        attached_[i].links.emplace_back(turn ^ 1, distance);
      });
    }
  }

  /// A flood reads every arc, and a route only those near a few corners in a hundred.
  static bool floods_pay(const MeshRouter<Geometry>& router, std::size_t goals) {
    if (router.graph() == nullptr) return false;
    const std::size_t corners = router.mesh().corners.size();
    return goals >
           4 + std::min(corners / 32, 16 + 3 * router.graph()->heads.size() / (corners + 1));
  }

  void costs_from(Point origin, double budget, std::span<double> costs) {
    std::vector<bool> is_known(goals_.size());
    if (!attached_.empty() && is_plainly_free(origin)) {
      router_.flood(end_.anchor, widened<Geometry>(budget));
      for (std::size_t i = 0; i < goals_.size(); ++i) {
        if (!attached_[i].anchor.is_free()) continue;
        const LastTurn last = flooded_route(attached_[i]);
        is_known[i] = !needs_waypoint(last, attached_[i].anchor);
        costs[i] = last.cost <= budget ? last.cost : infinity;
      }
    }
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      if (!is_known[i]) costs[i] = search_.route(origin, goals_[i], query_, budget, false).cost;
    }
  }

 private:
  struct Attached {
    Anchor<Geometry> anchor;
    std::vector<std::pair<Node, double>> links;
  };

  bool is_plainly_free(Point point) {
    search_.place(point, end_);
    return end_.anchor.is_free() && !end_.is_in_fringe();
  }

  LastTurn flooded_route(const Attached& goal) {
    const Anchor<Geometry>& origin = end_.anchor;
    if (!origin.is_connected(router_.mesh(), goal.anchor)) return {};
    if (router_.gaze().sees(origin, goal.anchor))
      return {Geometry::length(origin.site.at, goal.anchor.site.at)};
    const Labels<double>& labels = router_.space().labels;
    LastTurn best;
    for (const auto& [turn, distance] : goal.links) {
      if (labels.has(turn) && labels.cost(turn) + distance < best.cost)
        best = {labels.cost(turn) + distance, turn};
    }
    return best;
  }

  bool needs_waypoint(const LastTurn& last, const Anchor<Geometry>& goal) {
    if constexpr (!Geometry::is_flat) {
      if (last.cost < least_long_stretch || last.cost == infinity) return false;
      router_.space().trace(end_.anchor.site, last.turn, goal.site, trail_);
      return has_long_stretch(trail_);
    }
    return false;
  }

  PolygonSearch<Geometry>& search_;
  MeshRouter<Geometry>& router_;
  std::span<const Point> goals_;
  const PolygonQuery& query_;
  std::vector<Attached> attached_;
  typename PolygonSearch<Geometry>::End end_;
  std::vector<typename Geometry::Site> trail_;
};

/// Of two reasons for having no route, the one that came nearer to a route.
inline Status more_telling(Status a, Status b) {
  for (const Status status :
       {Status::budget_exceeded, Status::unreachable, Status::start_blocked}) {
    if (a == status || b == status) return status;
  }
  return Status::goal_blocked;
}

/// Goals are tried by straight distance, each within the best cost so far, until that rules out the
/// rest. If many remain after the first route, one flood picks among them.
template <class Geometry>
PolygonRoute nearest_goal(PolygonSearch<Geometry>& search, Point from, std::span<const Point> goals,
                          const PolygonQuery& query) {
  if (goals.empty()) {
    const bool blocked = search.route(from, from, query, 0, false).status == Status::start_blocked;
    return {{.status = blocked ? Status::start_blocked : Status::unreachable}};
  }
  const auto straight = [&, origin = search.space().position(from)](Point goal) {
    return Geometry::length(origin, search.space().position(goal));
  };
  std::vector<Point> rest(goals.begin(), goals.end());
  std::ranges::sort(rest, std::greater{},
                    [&](Point goal) { return std::pair{straight(goal), goal}; });
  PolygonRoute best{{.status = Status::goal_blocked}};
  while (!rest.empty()) {
    PolygonRoute route =
        search.route(from, rest.back(), query, std::min(query.budget, best.cost), !query.cost_only);
    rest.pop_back();
    if (!best) best.status = more_telling(best.status, route.status);
    if (route.cost >= best.cost) continue;
    best = std::move(route);
    std::erase_if(rest, [&](Point goal) { return straight(goal) - 2 * query.snap >= best.cost; });
    if (!GoalTable<Geometry>::floods_pay(search.router(), rest.size())) continue;
    std::vector<double> costs(rest.size());
    GoalTable(search, rest, query).costs_from(from, best.cost, costs);
    rest = {rest[std::ranges::min_element(costs) - costs.begin()]};
  }
  return best;
}

template <class Geometry>
std::vector<double> cost_matrix(PolygonSearch<Geometry>& search, std::span<const Point> origins,
                                std::span<const Point> destinations, const PolygonQuery& query) {
  std::vector<double> costs(origins.size() * destinations.size());
  GoalTable table(search, destinations, query);
  for (std::size_t row = 0; row < origins.size(); ++row) {
    table.costs_from(origins[row], query.budget,
                     std::span(costs).subspan(row * destinations.size(), destinations.size()));
  }
  return costs;
}

}  // namespace beeway
