// The verbs that weigh one start against many goals: `nearest` and `matrix`.
#include "maps/mesh/polygon_router_impl.h"

namespace beeway {
namespace {

// Costs from any origin to a fixed list of goals. One flood of the corner graph serves all the
// goals that need no moving; the rest take a route each.
class GoalTable {
 public:
  GoalTable(Router<PolygonMap>::Impl& router, std::span<const Point> goals,
            const PolygonQuery& query)
      : router_(router), goals_(goals), query_(query) {
    if (!floods_pay(router, goals.size())) return;
    attached_.resize(goals.size());
    for (std::size_t i = 0; i < goals.size(); ++i) {
      if (!is_plainly_free(goals[i])) continue;
      attached_[i].anchor = router.start.anchor;
      attach(router.active->space().sweep, attached_[i].anchor, [&](Node turn, double distance) {
        attached_[i].links.emplace_back(turn ^ 1, distance);
      });
    }
  }

  static bool floods_pay(const Router<PolygonMap>::Impl& router, std::size_t goals) {
    return router.active->has_graph() && goals > 4 + router.active->mesh().corners.size() / 512;
  }

  void costs_from(Point origin, double budget, std::span<double> costs) {
    const bool flooded = !attached_.empty() && is_plainly_free(origin);
    if (flooded) {
      router_.active->flood(router_.start.anchor, budget);
      for (std::size_t i = 0; i < goals_.size(); ++i) {
        const double cost = flooded_cost(attached_[i]);
        costs[i] = cost <= budget ? cost : infinity;
      }
    }
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      if (flooded && attached_[i].anchor.is_free()) continue;
      costs[i] = router_.route(origin, goals_[i], query_, budget, false).cost;
    }
  }

 private:
  struct Attached {
    Anchor<Plane> anchor;
    std::vector<std::pair<Node, double>> links;
  };

  bool is_plainly_free(Point point) {
    router_.place(point, router_.start);
    return router_.start.anchor.is_free() && !router_.start.is_in_fringe();
  }

  double flooded_cost(const Attached& goal) {
    const Anchor<Plane>& origin = router_.start.anchor;
    if (!origin.is_connected(router_.active->mesh(), goal.anchor)) return infinity;
    if (router_.active->gaze().sees(origin, goal.anchor)) {
      return distance(origin.site.at, goal.anchor.site.at);
    }
    const Labels<double>& labels = router_.active->space().labels;
    double least = infinity;
    for (const auto& [turn, distance] : goal.links) {
      if (labels.has(turn)) least = std::min(least, labels.cost(turn) + distance);
    }
    return least;
  }

  Router<PolygonMap>::Impl& router_;
  std::span<const Point> goals_;
  const PolygonQuery& query_;
  std::vector<Attached> attached_;
};

// Of two reasons for having no route, the one that came nearer to a route.
Status more_telling(Status a, Status b) {
  for (const Status status :
       {Status::budget_exceeded, Status::unreachable, Status::start_blocked}) {
    if (a == status || b == status) return status;
  }
  return Status::goal_blocked;
}

}  // namespace

// Goals are tried by straight distance, each within the best cost so far, until that rules out the
// rest. If many remain after the first route, one flood picks among them.
PolygonRoute Router<PolygonMap>::nearest(Point from, std::span<const Point> goals,
                                         const PolygonQuery& query) {
  impl_->begin(query);
  if (goals.empty()) {
    const bool blocked = impl_->route(from, from, query, 0, false).status == Status::start_blocked;
    return {{.status = blocked ? Status::start_blocked : Status::unreachable}};
  }
  std::ranges::for_each(goals, require_in_range);
  std::vector<Point> rest(goals.begin(), goals.end());
  std::ranges::stable_sort(rest, std::greater{}, [&](Point goal) { return distance(from, goal); });
  PolygonRoute best{{.status = Status::goal_blocked}};
  while (!rest.empty()) {
    PolygonRoute route =
        impl_->route(from, rest.back(), query, std::min(query.budget, best.cost), !query.cost_only);
    rest.pop_back();
    if (!best) best.status = more_telling(best.status, route.status);
    if (route.cost >= best.cost) continue;
    best = std::move(route);
    std::erase_if(rest,
                  [&](Point goal) { return distance(from, goal) - 2 * query.snap >= best.cost; });
    if (!GoalTable::floods_pay(*impl_, rest.size())) continue;
    std::vector<double> costs(rest.size());
    GoalTable(*impl_, rest, query).costs_from(from, best.cost, costs);
    rest = {rest[std::ranges::min_element(costs) - costs.begin()]};
  }
  return best;
}

std::vector<double> Router<PolygonMap>::matrix(std::span<const Point> origins,
                                               std::span<const Point> destinations,
                                               const PolygonQuery& query) {
  impl_->begin(query);
  std::vector<double> costs(origins.size() * destinations.size());
  GoalTable table(*impl_, destinations, query);
  for (std::size_t row = 0; row < origins.size(); ++row) {
    table.costs_from(origins[row], query.budget,
                     std::span(costs).subspan(row * destinations.size(), destinations.size()));
  }
  return costs;
}

}  // namespace beeway
