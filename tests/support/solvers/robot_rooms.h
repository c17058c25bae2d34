// Rooms for robots, and distances that are measured to every wall cell.
#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "beeway/robot_map.h"

namespace beeway::test {

inline OccupancyMap empty_room(int width, int height, double resolution, Pose origin = {}) {
  return {width, height, resolution, origin, std::vector<std::int8_t>(std::size_t(width) * height)};
}

inline OccupancyMap cluttered_room(std::mt19937& random) {
  OccupancyMap map = empty_room(30, 24, 0.05, {{-0.3, 0.7}, random() % 2 == 0 ? 0 : 0.6});
  for (auto left = random() % 30; left > 0; --left) {
    map.cells[random() % map.cells.size()] =
        left % 4 == 0 ? OccupancyMap::unknown : OccupancyMap::occupied;
  }
  return map;
}

// From a point, in cells from the map's corner, to the nearest wall cell or border.
inline double measured_clearance(const OccupancyMap& map, double x, double y) {
  double least = std::min({x, y, map.width - x, map.height - y});
  for (int i = 0; i < map.width * map.height; ++i) {
    if (map.cells[i] == 0) continue;
    const int row = i / map.width;
    least = std::min(least, std::hypot(std::max(0.0, std::abs(x - i % map.width - 0.5) - 0.5),
                                       std::max(0.0, std::abs(y - row - 0.5) - 0.5)));
  }
  return least;
}

inline Point turned_by(Point point, double angle) {
  return {point.x * std::cos(angle) - point.y * std::sin(angle),
          point.x * std::sin(angle) + point.y * std::cos(angle)};
}

// From the map's corner.
inline Point in_cells(const OccupancyMap& map, Point metres) {
  return turned_by({(metres.x - map.origin.position.x) / map.resolution,
                    (metres.y - map.origin.position.y) / map.resolution},
                   -map.origin.heading);
}

inline Point in_metres(const OccupancyMap& map, Point cells) {
  const Point arm =
      turned_by({cells.x * map.resolution, cells.y * map.resolution}, map.origin.heading);
  return {map.origin.position.x + arm.x, map.origin.position.y + arm.y};
}

// In metres, at samples a twentieth of a cell apart.
inline double sampled_clearance(const OccupancyMap& map, const std::vector<Point>& path) {
  double least = infinity;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Point a = in_cells(map, path[i]);
    const Point b = in_cells(map, path[std::min(i + 1, path.size() - 1)]);
    const int samples = 1 + static_cast<int>(20 * std::hypot(b.x - a.x, b.y - a.y));
    for (int sample = 0; sample < samples; ++sample) {
      const double share = static_cast<double>(sample) / samples;
      least = std::min(
          least, measured_clearance(map, std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)));
    }
  }
  return least * map.resolution;
}

}  // namespace beeway::test
