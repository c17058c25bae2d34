// The picture of a robot's map.
#pragma once

#include "convert/robots/floor_plan.h"
#include "io/answer.h"
#include "io/picture/scene.h"

namespace beeway {

/// In the floor's cell units, so that it lies as its image does whatever the map's yaw. `grid` is
/// the floor's, with the radius.
[[nodiscard]] Scene robot_scene(const FloorPlan& floor, const Grid& grid, const Overlay& overlay);

}  // namespace beeway
