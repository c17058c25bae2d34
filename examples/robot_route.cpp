// A route for a round robot on a ROS map.
#include <cstdio>

#include "beeway/robot_map.h"

int main() {
  using namespace beeway;

  const RobotMap map{load_occupancy_map("examples/maps/workshop.yaml"),
                     {.radius = 0.22, .any_angle = true}};
  Router router{map};
  const RobotRoute route = router.route({0, 0}, {6, 3}, {.spacing = 0.5});
  for (const auto& [position, heading] : route.waypoints) {
    std::printf("%.3f %.3f %.3f\n", position.x, position.y, heading);
  }

  return route && route.clearance > 0.2199 ? 0 : 1;
}
