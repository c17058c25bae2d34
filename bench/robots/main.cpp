// Routes for a robot of radius 0.22 m on Nav2's depot map.
#include <fmt/core.h>

#include <random>

#include "beeway/robot_map.h"
#include "support/measure.h"

namespace beeway::bench {
namespace {

using RobotTrips = std::vector<std::pair<Point, Point>>;

RobotTrips random_robot_trips(const OccupancyMap& depot, Router<RobotMap>& router) {
  std::mt19937 random{1};
  const auto along = [&](int cells) {
    return static_cast<double>(random()) * 0x1p-32 * cells * depot.resolution;
  };
  RobotTrips trips;
  while (trips.size() < 1000) {
    const Point from{along(depot.width), along(depot.height)};
    const Point to{along(depot.width), along(depot.height)};
    if (router.route(from, to)) trips.emplace_back(from, to);
  }
  return trips;
}

void measure_robot(const OccupancyMap& depot, bool any_angle) {
  const RobotOptions options{.radius = 0.22, .any_angle = any_angle};
  const std::string name = any_angle ? "Any angle" : "8 moves";
  const double preparing = best_seconds([&] { keep(RobotMap{depot, options}); });
  report(name + ": preparing", fmt::format("{:.1f} ms", preparing * 1e3),
         any_angle ? "100 ms" : "");

  const RobotMap map{depot, options};
  Router router{map};
  const RobotTrips trips = random_robot_trips(depot, router);
  const auto route_time = [&] {
    const double seconds = best_seconds([&] {
      for (const auto& [from, to] : trips) keep(router.route(from, to));
    });
    return fmt::format("{:.1f} µs", seconds / static_cast<double>(trips.size()) * 1e6);
  };
  report(name + ": a route with its waypoints and clearance", route_time(),
         any_angle ? "200 µs" : "");
  router = Router{map.indexed()};
  report(name + ": the same with an index", route_time());
}

}  // namespace
}  // namespace beeway::bench

int main() {
  using namespace beeway::bench;
  if (!has_data()) return 0;
  heading("Robots: the depot map, radius 0.22 m");
  const beeway::OccupancyMap depot = beeway::load_occupancy_map(data_file("ros/depot.yaml"));
  measure_robot(depot, true);
  measure_robot(depot, false);
}
