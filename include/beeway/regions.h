/// Polygon maps on which some ground costs more, or less, to cross: a swamp, a road.
///
///     const RegionMap map{{.walkable = {box({0, 0}, {10, 6})}},
///                         {{.area = box({4, 0}, {6, 6}), .cost = 3}}};
///     Router router{map};
///     const auto route = router.route({1, 1}, {9, 5});   // bends at the swamp's borders
///
/// No exact method exists for such maps, so a route is within a tolerance of the best. Its cost is
/// the true cost of its path. Obstacles, walls, doors and the radius mean what they do on a
/// `PolygonMap`. A map never changes, and any number of threads may read it, each with its router.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "beeway/polygon_map.h"

namespace beeway {

/// Where regions overlap, the later one wins. A route along a border pays the cheaper side.
struct CostRegion {
  Polygon area;
  double cost = 1;  ///< Multiplies length inside the area. Infinity blocks it.
};

struct RegionQuery : PolygonQuery {
  static constexpr double least_tolerance = 1e-6;

  /// A route costs at most this fraction more than the best.
  double tolerance = 0.01;
};

struct RegionRoute : PolygonRoute {
  /// What a unit of length costs on each step of the path.
  std::vector<double> rates = {};
};

class RegionMap {
 public:
  using Place = Point;
  using Query = RegionQuery;
  struct Impl;

  /// Throws Error for a cost that is not above zero, and for what `PolygonMap` refuses.
  RegionMap(const Shapes& shapes, const std::vector<CostRegion>& regions,
            const PolygonOptions& options = {});
  explicit RegionMap(std::shared_ptr<const Impl> impl) : impl_{std::move(impl)} {}

  /// The same map without its regions.
  [[nodiscard]] const PolygonMap& plain() const;
  [[nodiscard]] const std::vector<CostRegion>& regions() const;

  [[nodiscard]] const Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<const Impl> impl_;
};

/// Each verb throws Error for a place or a tolerance out of range, or an unknown door.
template <>
class Router<RegionMap> {
 public:
  explicit Router(const RegionMap& map);
  Router(Router&& other) noexcept;
  Router& operator=(Router&& other) noexcept;
  ~Router();

  [[nodiscard]] RegionRoute route(Point from, Point to, const RegionQuery& query = {});
  /// The route's cost, or `infinity`.
  [[nodiscard]] double cost(Point from, Point to, const RegionQuery& query = {});
  /// The route to whichever goal is cheapest to reach.
  [[nodiscard]] RegionRoute nearest(Point from, std::span<const Point> goals,
                                    const RegionQuery& query = {});
  /// The starts, and the corners and points along borders within the budget. Blocked starts are
  /// left out.
  [[nodiscard]] Reach<Point> reach(std::span<const Point> starts, const RegionQuery& query = {});
  /// Costs origin by origin, `infinity` where there is no route.
  [[nodiscard]] std::vector<double> matrix(std::span<const Point> origins,
                                           std::span<const Point> destinations,
                                           const RegionQuery& query = {});

  /// The method that `route` uses for such a query: "astar" or "dijkstra".
  [[nodiscard]] static std::string_view method(const RegionQuery& query = {});

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace beeway
