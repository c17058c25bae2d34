#include "base/fail.h"
#include "maps/mesh/polygons/polygon_map_impl.h"
#include "maps/mesh/regions/region_map_impl.h"
#include "maps/mesh/regions/region_search.h"

namespace beeway {

class Router<RegionMap>::Impl {
 public:
  explicit Impl(RegionMap map)
      : keeper_{std::move(map)}, map_{keeper_.impl()}, plain_{keeper_.plain()} {}

  /// Checks the query, and readies the search for its doors.
  void begin(const RegionQuery& query) {
    if (!(query.tolerance >= RegionQuery::least_tolerance && query.tolerance < 1)) {
      fail("the tolerance is a fraction from {} to below 1, such as 0.01 for 1%; found {}",
           RegionQuery::least_tolerance, query.tolerance);
    }
    if (!(query.budget >= 0)) fail("the budget must not be negative, found {}", query.budget);
    keeper_.plain().impl().doors_for(query, wanted_doors_);
    if (search_ && wanted_doors_ == door_closed_) return;
    search_.reset();
    door_closed_ = wanted_doors_;
    altered_.reset();
    if (door_closed_ != map_.flat_shapes.door_closed)
      altered_.emplace(map_.flat_shapes, map_.flat_regions, door_closed_);
    search_.emplace(mesh(), map_.scale);
  }

  RegionRoute route(Point from, Point to, const RegionQuery& query, double budget) {
    RegionRoute route = place_ends(from, to, query);
    if (route.status != Status::ok) return route;
    const std::array<Point, 2> ends{map_.flattened(from), map_.flattened(to)};
    const RegionSite start = mesh().locate(ends[0]);
    const RegionSite goal = mesh().locate(ends[1]);
    const std::size_t explored = query.explored != nullptr ? query.explored->size() : 0;
    RegionSearch::Plan plan = plan_for(query, ends, budget);
    plan.explored = query.explored;
    search_->run({&start, 1}, {&goal, 1}, plan);
    const bool found = search_->trace(0, bends_);
    for (std::size_t i = explored; query.explored != nullptr && i < query.explored->size(); ++i) {
      (*query.explored)[i] = map_.place_of((*query.explored)[i]);
    }
    if (found) add_path(from, to, ends, route);
    if (route.cost > budget || !found) {
      return {{{.status = budget == infinity ? Status::unreachable : Status::budget_exceeded},
               route.start_moved,
               route.goal_moved}};
    }
    return route;
  }

  /// One search serves all the goals, unless snapping may move the start differently for each.
  static bool shares_search(std::size_t goals, const RegionQuery& query) {
    return goals > 3 && query.snap == 0 && query.explored == nullptr;
  }

  /// The cost to each goal, or with `wants_one_goal` to the cheapest and perhaps to others.
  std::vector<double> costs_from(Point from, std::span<const Point> goals, const RegionQuery& query,
                                 bool wants_one_goal) {
    std::vector<double> costs(goals.size(), infinity);
    std::vector<std::size_t> wanted;
    std::vector<Point> ends{map_.flattened(from)};
    std::vector<RegionSite> sites;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      Point goal = goals[i];
      if (place_ends(from, goal, query).status != Status::ok) continue;
      wanted.push_back(i);
      sites.push_back(mesh().locate(ends.emplace_back(map_.flattened(goal))));
    }
    if (wanted.empty()) return costs;
    const RegionSite start = mesh().locate(ends[0]);
    RegionSearch::Plan plan = plan_for(query, ends, query.budget);
    plan.wants_one_goal = wants_one_goal;
    search_->run({&start, 1}, sites, plan);
    RegionRoute route;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (!search_->trace(i, bends_)) continue;
      add_path(from, goals[wanted[i]], {ends[0], ends[i + 1]}, route);
      if (route.cost <= query.budget) costs[wanted[i]] = route.cost;
    }
    return costs;
  }

  Reach<Point> reach(std::span<const Point> starts, const RegionQuery& query) {
    std::vector<RegionSite> sites;
    std::vector<Point> flat;
    for (Point start : starts) {
      Point same = start;
      if (place_ends(start, same, query).status != Status::ok) continue;
      sites.push_back(mesh().locate(flat.emplace_back(map_.flattened(start))));
    }
    const double scale = std::min(query.budget, mesh().least_rate * map_.bounds.size());
    search_->run(sites, {}, {tolerance_left(query, extent_with(flat)), scale, query.budget});
    Reach<Point> rows = search_->reached();
    for (auto& row : rows) row = {map_.place_of(row.place), map_.place_of(row.previous), row.cost};
    return rows;
  }

 private:
  const RegionMesh& mesh() const { return altered_ ? *altered_ : *map_.mesh; }

  Box extent_with(std::span<const Point> ends) const {
    Box extent = map_.bounds;
    for (const Point end : ends) extent.add(end);
    return extent;
  }

  double tolerance_left(const RegionQuery& query, const Box& extent) const {
    const double error = extent.empty() ? 0 : map_.flatness_error(extent);
    if (error > query.tolerance / 2) {
      fail(
          "the map's shapes and the route's ends span too much of the globe for cost regions at "
          "this tolerance; raise the tolerance, or clip or project the map (or give --planar if "
          "these are plain x and y)");
    }
    return query.tolerance - error;
  }

  // The first end is the start.
  RegionSearch::Plan plan_for(const RegionQuery& query, std::span<const Point> ends,
                              double budget) const {
    const Box extent = extent_with(ends);
    const double least_rate = mesh().least_rate / (1 + map_.distortion(extent));
    double nearest = infinity;
    for (const Point goal : ends.subspan(1)) {
      if (goal != ends[0] || ends.size() == 2) nearest = std::min(nearest, distance(ends[0], goal));
    }
    return {.tolerance = tolerance_left(query, extent),
            .least_cost = least_rate * nearest,
            // Polishing may bring a route within the budget.
            .budget = budget * (1 + query.tolerance),
            .aim_rate = query.algorithm == Algorithm::dijkstra ? 0 : least_rate};
  }

  // The plain map says whether there is a route, and where snapping moves the ends.
  RegionRoute place_ends(Point& from, Point& to, const RegionQuery& query) {
    PolygonQuery plain = query;
    plain.budget = 0;
    plain.explored = nullptr;
    plain.cost_only = false;
    PolygonRoute found = plain_.route(from, to, plain);
    if (found.status == Status::budget_exceeded) found.status = Status::ok;
    if (found && found.start_moved + found.goal_moved > 0) {
      plain.budget = infinity;
      const std::vector<Point> path = plain_.route(from, to, plain).path;
      from = path.front();
      to = path.back();
    }
    return {{{.status = found.status}, found.start_moved, found.goal_moved}};
  }

  void add_path(Point from, Point to, const std::array<Point, 2>& ends, RegionRoute& route) {
    const std::array<std::uint32_t, 2> end_edges{bends_[1].edge, bends_.back().edge};
    polish(mesh(), map_.scale, bends_);
    // An end that a radius allows may lie just outside the mesh, whose arcs are polygons.
    const double grain = 64 * (Plane::grain(ends[0]) + Plane::grain(ends[1]));
    if (distance(bends_.front().at, ends[0]) > grain) {
      bends_.front().edge = end_edges[0];
      bends_.insert(bends_.begin(), {ends[0]});
    }
    if (distance(bends_.back().at, ends[1]) > grain || bends_.size() == 1)
      bends_.push_back({ends[1], end_edges[1]});
    route.path = {from};
    route.rates.clear();
    route.cost = 0;
    for (std::size_t i = 1; i < bends_.size() && from != to; ++i) {
      add_step(i + 1 == bends_.size() ? to : map_.place_of(bends_[i].at),
               mesh().sides[bends_[i].edge].rate, route);
    }
  }

  // A step is straight in degrees, so a long one is cut into pieces that are as good as geodesics.
  void add_step(Point to, double rate, RegionRoute& route) const {
    Point from = route.path.back();
    if (map_.is_lon_lat()) from.x = to.x + std::remainder(from.x - to.x, 360);
    const double pieces = map_.is_lon_lat() ? std::ceil(magnitude(to - from) * 10) : 1;
    for (int piece = 1; piece <= pieces; ++piece) {
      const Point last = route.path.back();
      const Point next =
          route.path.emplace_back(piece == pieces ? to : Plane::between(from, to, piece / pieces));
      const double length = map_.is_lon_lat()
                                ? Sphere::length(from_degrees(last), from_degrees(next))
                                : distance(last, next);
      route.cost += route.rates.emplace_back(rate) * length;
    }
  }

  RegionMap keeper_;
  const RegionMap::Impl& map_;
  Router<PolygonMap> plain_;
  std::vector<std::uint8_t> door_closed_;
  std::vector<std::uint8_t> wanted_doors_;
  std::optional<RegionMesh> altered_;
  std::optional<RegionSearch> search_;
  std::vector<RegionBend> bends_;
};

Router<RegionMap>::Router(const RegionMap& map) : impl_{std::make_unique<Impl>(map)} {}
Router<RegionMap>::Router(Router&& other) noexcept = default;
Router<RegionMap>& Router<RegionMap>::operator=(Router&& other) noexcept = default;
Router<RegionMap>::~Router() = default;

RegionRoute Router<RegionMap>::route(Point from, Point to, const RegionQuery& query) {
  return nearest(from, {&to, 1}, query);
}

double Router<RegionMap>::cost(Point from, Point to, const RegionQuery& query) {
  return route(from, to, query).cost;
}

// Each route found is the budget of the next, and the nearest goals are tried first.
RegionRoute Router<RegionMap>::nearest(Point from, std::span<const Point> goals,
                                       const RegionQuery& query) {
  impl_->begin(query);
  std::vector<Point> sorted{goals.begin(), goals.end()};
  std::ranges::for_each(sorted, require_in_range);
  std::ranges::sort(sorted, {}, [&](Point goal) { return std::pair{distance(from, goal), goal}; });
  if (Impl::shares_search(goals.size(), query)) {
    const std::vector<double> costs = impl_->costs_from(from, sorted, query, true);
    if (const auto least = std::ranges::min_element(costs); *least < infinity)
      sorted = {sorted[least - costs.begin()]};
  }
  const auto rank = [](const RegionRoute& route) {
    return std::tuple{route.cost, route.status != Status::budget_exceeded,
                      route.status == Status::goal_blocked};
  };
  std::optional<RegionRoute> best;
  for (const Point goal : sorted) {
    RegionRoute route =
        impl_->route(from, goal, query, best ? std::min(query.budget, best->cost) : query.budget);
    if (!best || rank(route) < rank(*best)) best = std::move(route);
  }
  RegionRoute found = std::move(best).value_or(RegionRoute{});
  if (query.cost_only) {
    found.path.clear();
    found.rates.clear();
  }
  return found;
}

Reach<Point> Router<RegionMap>::reach(std::span<const Point> starts, const RegionQuery& query) {
  impl_->begin(query);
  return impl_->reach(starts, query);
}

std::vector<double> Router<RegionMap>::matrix(std::span<const Point> origins,
                                              std::span<const Point> destinations,
                                              const RegionQuery& query) {
  std::vector<double> costs;
  costs.reserve(origins.size() * destinations.size());
  impl_->begin(query);
  // Each goal draws samples round it, so very many are taken in turns.
  constexpr std::size_t most_goals = 1024;
  for (const Point origin : origins) {
    for (std::size_t first = 0; first < destinations.size(); first += most_goals) {
      const auto goals =
          destinations.subspan(first, std::min(most_goals, destinations.size() - first));
      if (Impl::shares_search(goals.size(), query)) {
        std::ranges::copy(impl_->costs_from(origin, goals, query, false),
                          std::back_inserter(costs));
      } else {
        for (const Point goal : goals) costs.push_back(cost(origin, goal, query));
      }
    }
  }
  return costs;
}

std::string_view Router<RegionMap>::method(const RegionQuery& query) {
  return query.algorithm == Algorithm::dijkstra ? "dijkstra" : "astar";
}

}  // namespace beeway
