// What a robot is told of its route.
#pragma once

#include "convert/robots/floor_plan.h"

namespace beeway {

/// Gives a route that has its path its length, clearance and waypoints.
void describe_route(const FloorPlan& floor, double spacing, RobotRoute& route);

}  // namespace beeway
