#include "convert/robots/waypoints.h"

#include <cmath>

#include "base/fail.h"

namespace beeway {
namespace {

// The path without the points at which it goes straight on.
std::vector<Point> path_corners(std::span<const Point> path) {
  std::vector<Point> corners{path.front()};
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (i + 1 < path.size()) {
      const Point before = path[i] - corners.back();
      const Point after = path[i + 1] - path[i];
      if (std::abs(cross(before, after)) <= 1e-7 * dot(before, after)) continue;
    }
    corners.push_back(path[i]);
  }
  return corners;
}

std::vector<Pose> poses_along(std::span<const Point> corners, double spacing) {
  std::vector<Pose> poses;
  double heading = 0;
  double travelled = 0;
  for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
    const Point leg = corners[i + 1] - corners[i];
    const double length = norm(leg);
    heading = std::atan2(leg.y, leg.x);
    if (spacing == 0) poses.push_back({corners[i], heading});
    // One that falls on a corner, but for rounding, belongs to the next leg.
    const auto next = [&] { return static_cast<double>(poses.size()) * spacing - travelled; };
    while (spacing > 0 && (poses.empty() || next() < length * (1 - 1e-9))) {
      const double share = poses.empty() ? 0 : std::max(0.0, next()) / length;
      poses.push_back({corners[i] + leg * share, heading});
    }
    travelled += length;
  }
  poses.push_back({corners.back(), heading});
  return poses;
}

}  // namespace

void describe_route(const FloorPlan& floor, double spacing, RobotRoute& route) {
  if (!(spacing >= 0)) fail("the spacing must not be negative, found {}", spacing);
  if (route.path.empty()) return;
  const std::vector<Point> corners = path_corners(route.path);
  for (std::size_t i = 1; i < corners.size(); ++i)
    route.length += distance(corners[i - 1], corners[i]);
  constexpr double most_waypoints = 1e6;
  if (spacing > 0 && route.length / spacing > most_waypoints) {
    fail("a spacing of {} would give over a million waypoints", spacing);
  }
  route.clearance = floor.clearance(corners);
  route.waypoints = poses_along(corners, spacing);
}

}  // namespace beeway
