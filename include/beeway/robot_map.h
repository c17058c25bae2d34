/// Occupancy maps as ROS keeps them, and routes on them that a round robot fits through.
///
///     const RobotMap map{load_occupancy_map("map.yaml"), {.radius = 0.22, .any_angle = true}};
///     Router router{map};
///     const RobotRoute route = router.route({1.0, 2.5}, {14.0, 3.0}, {.spacing = 0.25});
///     for (const Pose pose : route.waypoints) drive_to(pose.position, pose.heading);
///
/// Places and lengths are metres in the map's frame. Every point of a route keeps the radius from
/// the edge of every wall cell and from the map's border, up to a billionth of it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "beeway/grid.h"
#include "beeway/index.h"
#include "beeway/polygon_map.h"

namespace beeway {

struct Pose {
  Point position;
  double heading = 0;  ///< In radians, anticlockwise from the x axis.
};

/// The fields of a `nav_msgs/OccupancyGrid`.
struct OccupancyMap {
  static constexpr std::int8_t unknown = -1;
  static constexpr std::int8_t occupied = 100;  ///< Any known value below it is free.

  int width = 0;
  int height = 0;
  double resolution = 1;           ///< The side of a cell.
  Pose origin{};                   ///< The outer corner of the first cell, and the rows' direction.
  std::vector<std::int8_t> cells;  ///< Row by row, from the bottom of the image.
};

/// Reads a map's YAML file and its image as Nav2's map server does.
[[nodiscard]] OccupancyMap load_occupancy_map(const std::filesystem::path& file);

struct RobotOptions {
  double radius = 0;
  /// Routes run between the very points given. Otherwise they join the centres of their cells.
  bool any_angle = false;
  Moves moves = Moves::eight;
  bool allow_unknown = false;  ///< Unknown cells are free, instead of walls.
  /// A cell is a wall if its centre lies in an occupied cell of this map.
  std::optional<OccupancyMap> keep_out{};
  /// A metre costs this much more where the robot would touch a wall, falling evenly to nothing
  /// where there is `wall_distance` to spare. Not with `any_angle`.
  double wall_cost = 0;
  double wall_distance = 0.5;
};

struct RobotQuery {
  Algorithm algorithm = Algorithm::automatic;
  double budget = infinity;
  /// How far a blocked end may be moved. A place connected to the other end is preferred.
  double snap = 0;
  /// The distance along the route between waypoints. With 0 they are its corners.
  double spacing = 0;
  bool cost_only = false;
  std::vector<Point>* explored = nullptr;
};

/// With `cost_only`, only the cost and the ends' moves are set.
struct RobotRoute : PolygonRoute {
  double length = 0;     ///< The same as the cost, unless there is a `wall_cost`.
  double clearance = 0;  ///< The least distance from the route to a wall.
  /// Each faces along the route; the last faces the way in which it was reached.
  std::vector<Pose> waypoints{};
};

/// Never changes. Copies share their memory, and any number of threads may read one.
class RobotMap {
 public:
  using Place = Point;
  using Query = RobotQuery;
  struct Impl;

  explicit RobotMap(const OccupancyMap& map, const RobotOptions& options = {});

  /// The same map with an index, which makes its routers faster.
  [[nodiscard]] RobotMap indexed(const IndexOptions& options = {}) const;

  /// The number of separate areas that the robot fits in.
  [[nodiscard]] std::size_t count_parts() const;

  [[nodiscard]] const Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<const Impl> impl_;
};

template <>
class Router<RobotMap> {
 public:
  struct Impl;

  explicit Router(const RobotMap& map);
  Router(Router&& other) noexcept;
  Router& operator=(Router&& other) noexcept;
  ~Router();

  [[nodiscard]] RobotRoute route(Point from, Point to, const RobotQuery& query = {});
  /// The route's cost, or `infinity`.
  [[nodiscard]] double cost(Point from, Point to, const RobotQuery& query = {});
  [[nodiscard]] RobotRoute nearest(Point from, std::span<const Point> goals,
                                   const RobotQuery& query = {});
  /// The centres of the cells within the budget, or with `any_angle` the corners of routes.
  [[nodiscard]] Reach<Point> reach(std::span<const Point> starts, const RobotQuery& query = {});
  [[nodiscard]] std::vector<double> matrix(std::span<const Point> origins,
                                           std::span<const Point> destinations,
                                           const RobotQuery& query = {});

  /// The method that `route` uses for such a query, as a grid's or a polygon map's router names it.
  [[nodiscard]] std::string_view method(const RobotQuery& query = {}) const;

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace beeway
