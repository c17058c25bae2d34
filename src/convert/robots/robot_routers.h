// Routers that answer a robot's queries, in metres, from those of a grid or a polygon map.
#pragma once

#include "convert/robots/waypoints.h"
#include "maps/cells/snap_ends.h"

namespace beeway {

/// `Routable` is `grid`, or its index.
template <class Routable>
struct RobotCells {
  const Routable& routable;
  const Grid& grid;
  const FloorPlan& floor;
};

/// `Routable` is a PolygonMap in metres, or its index.
template <class Routable>
struct RobotPolygons {
  const Routable& routable;
  const FloorPlan& floor;
};

/// The cells between which a route runs, with their moves in cells.
[[nodiscard]] cells::SnappedEnds robot_ends(const Grid& grid, const MapFrame& frame, Point from,
                                            std::span<const Point> goals, double snap);

template <class Routable>
class Router<RobotCells<Routable>> {
 public:
  explicit Router(const RobotCells<Routable>& map)
      : router_{map.routable}, grid_{&map.grid}, floor_{&map.floor} {}

  RobotRoute route(Point from, Point to, const RobotQuery& query) {
    return nearest(from, {&to, 1}, query);
  }

  RobotRoute nearest(Point from, std::span<const Point> goals, const RobotQuery& query) {
    const MapFrame& frame = floor_->frame();
    const cells::SnappedEnds ends = robot_ends(*grid_, frame, from, goals, query.snap);
    GridQuery rules = rules_of(query);
    rules.cost_only = query.cost_only && goals.size() == 1;
    std::vector<Cell> explored;
    if (query.explored != nullptr) rules.explored = &explored;
    const Route<Cell> found = goals.size() == 1
                                  ? router_.route(ends.start.cell, ends.goals[0].cell, rules)
                                  : router_.nearest(ends.start.cell, ends.goal_cells(), rules);
    if (query.explored != nullptr) *query.explored = centres(explored);
    if (!found) return {{{found.status}}};
    RobotRoute route{
        {{found.status, found.cost},
         ends.start.moved * frame.resolution(),
         ends.goal_moved(found.path.empty() ? Cell{} : found.path.back()) * frame.resolution()}};
    if (!query.cost_only) route.path = centres(found.path);
    describe_route(*floor_, query.spacing, route);
    return route;
  }

  Reach<Point> reach(std::span<const Point> starts, const RobotQuery& query) {
    Reach<Point> rows;
    for (const auto& [cell, previous, cost] :
         router_.reach(cells_of(starts, query.snap), rules_of(query))) {
      rows.push_back({floor_->frame().centre(cell), floor_->frame().centre(previous), cost});
    }
    return rows;
  }

  std::vector<double> matrix(std::span<const Point> origins, std::span<const Point> destinations,
                             RobotQuery query) {
    std::vector<double> costs =
        router_.matrix(cells_of(origins, 0), cells_of(destinations, 0), rules_of(query));
    // Where an end is moved to depends on the other end.
    query.cost_only = true;
    for (std::size_t i = 0; i < costs.size() && query.snap > 0; ++i) {
      if (costs[i] < infinity) continue;
      costs[i] =
          route(origins[i / destinations.size()], destinations[i % destinations.size()], query)
              .cost;
    }
    return costs;
  }

  [[nodiscard]] std::string_view method(const RobotQuery& query) const {
    return router_.method(rules_of(query));
  }

 private:
  static GridQuery rules_of(const RobotQuery& query) { return {query.algorithm, query.budget}; }

  [[nodiscard]] std::vector<Point> centres(std::span<const Cell> cells) const {
    std::vector<Point> points;
    points.reserve(cells.size());
    for (const Cell cell : cells) points.push_back(floor_->frame().centre(cell));
    return points;
  }

  [[nodiscard]] std::vector<Cell> cells_of(std::span<const Point> points, double snap) const {
    std::vector<Cell> cells;
    for (const Point point : points)
      cells.push_back(robot_ends(*grid_, floor_->frame(), point, {}, snap).start.cell);
    return cells;
  }

  Router<Routable> router_;
  const Grid* grid_;
  const FloorPlan* floor_;
};

template <class Routable>
class Router<RobotPolygons<Routable>> {
 public:
  explicit Router(const RobotPolygons<Routable>& map) : router_{map.routable}, floor_{&map.floor} {}

  RobotRoute route(Point from, Point to, const RobotQuery& query) {
    return described(router_.route(from, to, rules_of(query)), query);
  }
  RobotRoute nearest(Point from, std::span<const Point> goals, const RobotQuery& query) {
    return described(router_.nearest(from, goals, rules_of(query)), query);
  }
  PolygonReach reach(std::span<const Point> starts, const RobotQuery& query) {
    return router_.reach(starts, rules_of(query));
  }
  std::vector<double> matrix(std::span<const Point> origins, std::span<const Point> destinations,
                             const RobotQuery& query) {
    return router_.matrix(origins, destinations, rules_of(query));
  }
  [[nodiscard]] std::string_view method(const RobotQuery& query) const {
    return router_.method(rules_of(query));
  }

 private:
  static PolygonQuery rules_of(const RobotQuery& query) {
    return {.algorithm = query.algorithm,
            .budget = query.budget,
            .snap = query.snap,
            .cost_only = query.cost_only,
            .explored = query.explored};
  }

  [[nodiscard]] RobotRoute described(PolygonRoute found, const RobotQuery& query) const {
    RobotRoute route{std::move(found)};
    describe_route(*floor_, query.spacing, route);
    return route;
  }

  Router<Routable> router_;
  const FloorPlan* floor_;
};

}  // namespace beeway
