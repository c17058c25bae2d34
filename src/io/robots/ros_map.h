// A ROS map: a YAML file that describes an image.
#pragma once

#include "beeway/robot_map.h"
#include "io/source.h"

namespace beeway {

/// Errors leave out the YAML file's name.
[[nodiscard]] OccupancyMap read_ros_map(Source& source);

}  // namespace beeway
