#include <optional>

#include "base/fail.h"
#include "maps/mesh/surface/surface_impl.h"

namespace beeway {

class Router<Surface>::Impl {
 public:
  explicit Impl(Surface map) : keeper_{std::move(map)}, surface_{keeper_.impl().network} {}

  bool uses_table(const SurfaceQuery& query) const {
    return keeper_.impl().table.exists() && query.algorithm == Algorithm::automatic &&
           query.explored == nullptr;
  }

  static void check(const SurfaceQuery& query) {
    if (query.algorithm == Algorithm::bfs) {
      fail("breadth-first search needs steps of one cost, which a surface does not have");
    }
    if (!(query.budget >= 0)) fail("the budget must not be negative, found {}", query.budget);
    if (!(query.snap >= 0))
      fail("the snapping distance must not be negative, found {}", query.snap);
  }

  SurfaceRoute route(Point3 from, Point3 to, const SurfaceQuery& query, bool with_path) {
    land(from, query, start_);
    land(to, query, goal_);
    if (start_.is_free() && goal_.is_free() && !are_connected(start_, goal_)) {
      snap_together(from, to, query.snap);
    }
    SurfaceRoute route{{}, start_.moved, goal_.moved};
    if (!start_.is_free() || !goal_.is_free()) {
      route.status = start_.is_free() ? Status::goal_blocked : Status::start_blocked;
    } else if (are_connected(start_, goal_)) {
      uses_table(query) ? look_up(query, with_path, route)
                        : search_for({&goal_, 1}, query, with_path, route);
    }
    return route;
  }

  SurfaceRoute nearest(Point3 from, std::span<const Point3> goals, const SurfaceQuery& query) {
    land(from, query, start_);
    std::vector<SurfaceSite> sites = land_all(goals, query);
    SurfaceRoute route{{}, start_.moved};
    if (!start_.is_free()) return {{.status = Status::start_blocked}};
    if (!goals.empty() && std::ranges::none_of(sites, &SurfaceSite::is_free)) {
      route.status = Status::goal_blocked;
    }
    std::erase_if(sites, [&](const SurfaceSite& site) { return !are_connected(start_, site); });
    if (!sites.empty()) search_for(sites, query, !query.cost_only, route);
    return route;
  }

  Reach<Point3> reach(std::span<const Point3> starts, const SurfaceQuery& query) {
    const std::vector<SurfaceSite> sites = land_all(starts, query);
    WindowSearch& search = begin({.limit = limit_of(query)});
    for (const SurfaceSite& site : sites) {
      if (site.is_free()) search.add_start(site);
    }
    search.run();
    Reach<Point3> reached;
    for (const Node node : search.reached()) {
      if (search.cost(node) > query.budget) continue;
      // Nodes in one place, such as a link's end on a vertex, are one row.
      Node before = search.root(node);
      while (search.position(before) == search.position(node) && search.root(before) != before) {
        before = search.root(before);
      }
      reached.push_back({search.position(node), search.position(before), search.cost(node)});
    }
    std::ranges::sort(
        reached, {}, [](const auto& row) { return std::tuple{row.place, row.cost, row.previous}; });
    reached.erase(std::ranges::unique(reached, {}, &Reached<Point3>::place).begin(), reached.end());
    return reached;
  }

  std::vector<double> matrix(std::span<const Point3> origins, std::span<const Point3> destinations,
                             const SurfaceQuery& query) {
    const std::vector<SurfaceSite> sites = land_all(destinations, query);
    // One search for all destinations does the work of several that are each aimed at one.
    const bool pair_by_pair = sites.size() <= (uses_table(query) ? 40 : 8);
    std::vector<double> costs;
    costs.reserve(origins.size() * sites.size());
    for (const Point3& origin : origins) {
      land(origin, query, origin_);
      const std::size_t row = costs.size();
      costs.resize(row + sites.size(), infinity);
      if (!pair_by_pair) search_all(sites, query, std::span{costs}.subspan(row));
      for (std::size_t i = 0; i < sites.size(); ++i) {
        // Ends in different parts may yet be snapped together.
        if (pair_by_pair || (query.snap > 0 && !are_connected(origin_, sites[i]))) {
          costs[row + i] = route(origin, destinations[i], query, false).cost;
        }
      }
    }
    return costs;
  }

 private:
  // The search may look a little beyond the budget, which is then applied to the finished cost.
  double limit_of(const SurfaceQuery& query) const {
    return query.budget * (1 + 1e-11) + surface_.rounding;
  }

  WindowSearch& begin(const WindowSearch::Plan& plan) {
    if (!search_) search_.emplace(surface_);
    search_->begin(plan);
    return *search_;
  }

  void land(const Point3& place, const SurfaceQuery& query, SurfaceSite& site) const {
    require_in_space(place);
    surface_.land(place, query.snap, site);
  }

  std::vector<SurfaceSite> land_all(std::span<const Point3> places,
                                    const SurfaceQuery& query) const {
    std::vector<SurfaceSite> sites(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) land(places[i], query, sites[i]);
    return sites;
  }

  bool are_connected(const SurfaceSite& one, const SurfaceSite& other) const {
    const auto part = [&](std::uint32_t face) { return surface_.mesh.part_of_face(face); };
    return std::ranges::find_first_of(one.faces, other.faces, {}, part, part) != one.faces.end();
  }

  // Moves an end that was off the surface onto the other's part instead, whichever adds less.
  void snap_together(const Point3& from, const Point3& to, double snap) {
    const auto extra_move = [&](const Point3& place, const SurfaceSite& end,
                                const SurfaceSite& other, SurfaceSite& moved) {
      if (end.moved == 0) return infinity;
      surface_.land(place, snap, moved, surface_.mesh.part_of_face(other.faces[0]));
      return moved.is_free() ? moved.moved - end.moved : infinity;
    };
    SurfaceSite start;
    SurfaceSite goal;
    const double for_start = extra_move(from, start_, goal_, start);
    const double for_goal = extra_move(to, goal_, start_, goal);
    if (for_start < for_goal) {
      start_ = std::move(start);
    } else if (for_goal != infinity) {
      goal_ = std::move(goal);
    }
  }

  static bool accept(double cost, bool was_limited, const SurfaceQuery& query,
                     SurfaceRoute& route) {
    if (cost <= query.budget && cost != infinity) {
      route.status = Status::ok;
      route.cost = cost;
    } else if (cost != infinity || (was_limited && query.budget != infinity)) {
      route.status = Status::budget_exceeded;
    }
    return route.status == Status::ok;
  }

  // The path grows in reused memory, so that a query allocates its answer once.
  template <class Trace>
  void add_path(SurfaceRoute& route, Trace trace) {
    draft_.path.clear();
    draft_.link_steps.clear();
    PathBuilder path{draft_, surface_.rounding};
    trace(path);
    route.path = draft_.path;
    route.link_steps = draft_.link_steps;
  }

  void look_up(const SurfaceQuery& query, bool with_path, SurfaceRoute& route) {
    if (!table_search_) table_search_.emplace(surface_, keeper_.impl().table);
    if (accept(table_search_->run(start_, goal_, with_path), false, query, route) && with_path) {
      add_path(route, [&](PathBuilder& path) { table_search_->trace(path); });
    }
  }

  static void aim_at(std::span<const SurfaceSite> goals, const SurfaceQuery& query,
                     WindowSearch& search) {
    if (query.algorithm == Algorithm::dijkstra) return;
    Box3 bounds;
    for (const SurfaceSite& goal : goals) bounds.add(goal.at);
    search.aim(between(bounds.low, bounds.high, 0.5), bounds.diagonal() / 2);
  }

  void search_for(std::span<const SurfaceSite> goals, const SurfaceQuery& query, bool with_path,
                  SurfaceRoute& route) {
    WindowSearch& search = begin({.limit = limit_of(query), .keeps_trails = with_path});
    aim_at(goals, query, search);
    for (const SurfaceSite& goal : goals) search.add_goal(goal);
    search.add_start(start_);
    search.run();
    Node best = surface_.node_count();
    for (Node goal = best; goal < surface_.node_count() + goals.size(); ++goal) {
      if (search.cost(goal) < search.cost(best)) best = goal;
    }
    if (query.explored != nullptr) {
      for (const Node node : search.reached()) query.explored->push_back(search.position(node));
    }
    if (!accept(search.cost(best), search.was_limited(), query, route)) return;
    route.goal_moved = goals[best - surface_.node_count()].moved;
    if (with_path) add_path(route, [&](PathBuilder& path) { search.trace(best, path); });
  }

  void search_all(std::span<const SurfaceSite> goals, const SurfaceQuery& query,
                  std::span<double> costs) {
    const auto is_wanted = [&](const SurfaceSite& goal) { return are_connected(origin_, goal); };
    if (std::ranges::none_of(goals, is_wanted)) return;
    WindowSearch& search = begin({.limit = limit_of(query), .wants_one_goal = false});
    aim_at(goals, query, search);
    for (const SurfaceSite& goal : goals) {
      if (is_wanted(goal)) search.add_goal(goal);
    }
    search.add_start(origin_);
    search.run();
    Node goal = surface_.node_count();
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const double cost = is_wanted(goals[i]) ? search.cost(goal++) : infinity;
      if (cost <= query.budget) costs[i] = cost;
    }
  }

  Surface keeper_;
  const SurfaceNetwork& surface_;
  std::optional<WindowSearch> search_;
  std::optional<TableSearch> table_search_;
  SurfaceSite start_;
  SurfaceSite goal_;
  SurfaceSite origin_;
  SurfaceRoute draft_;
};

Router<Surface>::Router(const Surface& map) : impl_{std::make_unique<Impl>(map)} {}
Router<Surface>::Router(Router&& other) noexcept = default;
Router<Surface>& Router<Surface>::operator=(Router&& other) noexcept = default;
Router<Surface>::~Router() = default;

SurfaceRoute Router<Surface>::route(Point3 from, Point3 to, const SurfaceQuery& query) {
  Impl::check(query);
  return impl_->route(from, to, query, !query.cost_only);
}

double Router<Surface>::cost(Point3 from, Point3 to, const SurfaceQuery& query) {
  Impl::check(query);
  return impl_->route(from, to, query, false).cost;
}

SurfaceRoute Router<Surface>::nearest(Point3 from, std::span<const Point3> goals,
                                      const SurfaceQuery& query) {
  Impl::check(query);
  return impl_->nearest(from, goals, query);
}

Reach<Point3> Router<Surface>::reach(std::span<const Point3> starts, const SurfaceQuery& query) {
  Impl::check(query);
  return impl_->reach(starts, query);
}

std::vector<double> Router<Surface>::matrix(std::span<const Point3> origins,
                                            std::span<const Point3> destinations,
                                            const SurfaceQuery& query) {
  Impl::check(query);
  return impl_->matrix(origins, destinations, query);
}

std::string_view Router<Surface>::method(const SurfaceQuery& query) const {
  if (impl_->uses_table(query)) return "route table";
  return query.algorithm == Algorithm::dijkstra ? "dijkstra" : "astar";
}

}  // namespace beeway
