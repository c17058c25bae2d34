/// Maps of polygons in the plane, on which a route may take any angle.
///
///     const PolygonMap map{{.walkable = {box({0, 0}, {10, 6})}, .obstacles = {box({4, 1}, {6,
///     5})}},
///                          {.radius = 0.25}};
///     Router router{map};
///     const auto route = router.route({1, 3}, {9, 3});   // route.path holds its corners
///
/// A route is the true shortest. It may touch and slide along a boundary, but never passes a gap
/// of no width or changes sides of a thin wall. Every decision is exact, at any scale or offset;
/// only lengths are rounded. A map never changes, its copies share their memory, and any number of
/// threads may read it, each with its own router.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "beeway/route.h"
#include "beeway/shapes.h"

namespace beeway {

/// Whether a map works out, when it is made, which corners see each other. The costs are the same.
enum class CornerGraphUse : std::uint8_t {
  automatic,  ///< Unless that would take more than a fixed time and memory for each vertex.
  always,
  never,
};

struct PolygonOptions {
  /// The whole route keeps this far from every edge. A gap 0.2% wider than the traveller is open,
  /// and a route is within 0.1% of the length that it would have with true arcs.
  double radius = 0;
  /// Points are longitude and latitude on WGS84, and every length is in metres. Edges are straight
  /// in those coordinates, as in GeoJSON; routes follow great circles, to within 1e-5 of the best.
  bool lon_lat = false;
  CornerGraphUse corner_graph = CornerGraphUse::automatic;
  unsigned threads = 0;  ///< For preparing the map; 0 is every core.
};

struct PolygonQuery {
  Algorithm algorithm = Algorithm::automatic;
  double budget = infinity;
  /// How far a blocked end may be moved. A point connected to the other end is preferred.
  double snap = 0;
  std::vector<std::string> open = {};    ///< Doors to open for this query.
  std::vector<std::string> closed = {};  ///< Doors to close for this query.
  bool cost_only = false;
  std::vector<Point>* explored = nullptr;  ///< Receives the corners that the search expands.
};

/// The path and the cost run between the ends as they were moved, if snapping moved them.
struct PolygonRoute : Route<Point> {
  double start_moved = 0;
  double goal_moved = 0;
};

/// The ground that can be reached within a budget.
struct PolygonReach {
  /// The region holds every point within this fraction less than the budget, and none beyond it.
  static constexpr double tolerance = 0.001;

  std::vector<Polygon> region;
  Reach<Point> corners;  ///< The starts, and the obstacles' corners in the region.
};

/// How far a straight line gets.
struct Sight {
  bool clear = false;
  Point end;  ///< The target, or the last free point before it.
  double distance = 0;

  explicit operator bool() const { return clear; }
};

class PolygonMap {
 public:
  using Place = Point;
  using Query = PolygonQuery;
  struct Impl;

  /// Throws Error for a coordinate or radius out of range.
  explicit PolygonMap(const Shapes& shapes, const PolygonOptions& options = {});
  explicit PolygonMap(std::shared_ptr<const Impl> impl) : impl_{std::move(impl)} {}

  [[nodiscard]] Shapes shapes() const;
  [[nodiscard]] const PolygonOptions& options() const;
  [[nodiscard]] const std::vector<Repair>& repairs() const;
  /// The number of separate free areas, with the doors as they were given.
  [[nodiscard]] std::size_t count_parts() const;

  [[nodiscard]] const Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<const Impl> impl_;
};

struct CornerGraph;

/// Each verb throws Error for a place out of range or an unknown door.
template <>
class Router<PolygonMap> {
 public:
  struct Impl;

  explicit Router(const PolygonMap& map);
  /// For an index, whose graph of the map's corners outlives the router.
  Router(const PolygonMap& map, const CornerGraph& graph);
  Router(Router&& other) noexcept;
  Router& operator=(Router&& other) noexcept;
  ~Router();

  [[nodiscard]] PolygonRoute route(Point from, Point to, const PolygonQuery& query = {});
  /// The route's cost, or `infinity`.
  [[nodiscard]] double cost(Point from, Point to, const PolygonQuery& query = {});
  /// The route to whichever goal is cheapest to reach.
  [[nodiscard]] PolygonRoute nearest(Point from, std::span<const Point> goals,
                                     const PolygonQuery& query = {});
  /// Blocked starts are left out. An open plane needs a finite budget.
  [[nodiscard]] PolygonReach reach(std::span<const Point> starts, const PolygonQuery& query = {});
  /// Costs origin by origin, `infinity` where there is no route.
  [[nodiscard]] std::vector<double> matrix(std::span<const Point> origins,
                                           std::span<const Point> destinations,
                                           const PolygonQuery& query = {});

  /// Whether the traveller can go straight from one point to the other, and if not, how far.
  [[nodiscard]] Sight line_of_sight(Point from, Point to, const PolygonQuery& query = {});
  /// Follows a ray for `query.budget` at most. It is clear if nothing stops it; without a budget,
  /// such a ray has an infinite distance and ends somewhere beyond the shapes.
  [[nodiscard]] Sight cast_ray(Point from, Point direction, const PolygonQuery& query = {});

  /// The method that `route` uses for such a query: "corner graph", "sweep" or "dijkstra".
  [[nodiscard]] std::string_view method(const PolygonQuery& query = {}) const;

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace beeway
