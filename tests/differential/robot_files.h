// A robot's room, loaded from files as a user's would be.
#pragma once

#include <fmt/core.h>

#include "app/kinds.h"
#include "support/solvers/robot_rooms.h"
#include "support/support.h"

namespace beeway::test {

inline Options options_of(const RobotOptions& robot) {
  const std::string steps = robot.moves == Moves::four ? "4" : "8";
  return {{"radius", fmt::format("{}", robot.radius)},
          {"moves", robot.any_angle ? "any" : steps},
          {"wall-cost", fmt::format("{}", robot.wall_cost)}};
}

inline std::unique_ptr<AnyMap> load_room(const OccupancyMap& room, const RobotOptions& robot) {
  std::string image = fmt::format("P5 {} {} 255\n", room.width, room.height);
  for (int row = room.height - 1; row >= 0; --row) {
    for (int column = 0; column < room.width; ++column)
      image += static_cast<char>(room.cells[row * room.width + column]);
  }
  write_scratch("room.pgm", image);
  const std::string fields = fmt::format(
      "image: room.pgm\nmode: raw\nresolution: {}\norigin: [{}, {}, {}]\nnegate: 0\n"
      "occupied_thresh: 0.65\nfree_thresh: 0.2\n",
      room.resolution, room.origin.position.x, room.origin.position.y, room.origin.heading);
  return load_map(write_scratch("room.yaml", fields), options_of(robot));
}

}  // namespace beeway::test
