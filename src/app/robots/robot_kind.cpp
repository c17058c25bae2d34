// The file format of robot maps, and their options.
#include "app/cells/grid_options.h"
#include "app/index/stored_kind.h"
#include "app/kinds.h"
#include "app/robots/robot_maps.h"
#include "io/robots/ros_map.h"
#include "io/text.h"
#include "maps/cells/cell_store.h"
#include "maps/mesh/polygons/polygon_map_impl.h"

namespace beeway {
namespace {

std::unique_ptr<AnyMap> load_robot_map(Source& source, const Options& options) {
  const OccupancyMap map = read_ros_map(source);
  RobotOptions robot{.radius = options.amount("radius").value_or(0),
                     .any_angle = wants_any_angle(options),
                     .moves = options.text("moves") == "4" ? Moves::four : Moves::eight,
                     .allow_unknown = options.flag("allow-unknown"),
                     .wall_cost = options.amount("wall-cost").value_or(0)};
  if (const auto distance = options.amount("wall-distance")) {
    if (!options.peek("wall-cost")) fail("--wall-distance goes with --wall-cost");
    robot.wall_distance = *distance;
  }
  if (const auto file = options.text("keep-out")) {
    Source mask = source.companion(*file);
    robot.keep_out = within(printable(*file), [&] { return read_ros_map(mask); });
  }
  const FloorPlan floor{map, robot};
  if (robot.any_angle) return std::make_unique<RobotPolygonMap>(floor.polygons(), floor);
  return std::make_unique<RobotGridMap>(floor.grid(robot), floor);
}

}  // namespace

Kind robot_kind() {
  return {.title = "Robot maps",
          .formats = {{"ROS map", {".yaml", ".yml"}, load_robot_map}},
          .options = {{"allow-unknown", "", "Unknown cells are free, instead of walls"},
                      {"keep-out", "FILE", "Another ROS map, whose occupied cells are walls too"},
                      {"wall-cost", "EXTRA",
                       "What a metre costs more where the robot would touch a wall"},
                      {"wall-distance", "METRES",
                       "The room to spare at which that cost ends; 0.5 by default"},
                      {"spacing", "METRES", "Waypoints this far apart, instead of at the corners",
                       for_routes}},
          .stored = {stored_kind<RobotGridMap>("robot grid"),
                     stored_kind<RobotPolygonMap>("robot polygons")}};
}

}  // namespace beeway
