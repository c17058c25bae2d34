#pragma once

#include <span>

#include "beeway/polygon_map.h"
#include "maps/mesh/free_space.h"
#include "maps/mesh/mesh_router.h"

namespace beeway {

/// The ground within `budget` of any of the free `starts`, which users know as `places`.
PolygonReach reach_region(const FreeSpace<Plane>& space, MeshRouter<Plane>& router,
                          std::span<const Anchor<Plane>> starts, std::span<const Point> places,
                          double budget);
PolygonReach reach_region(const FreeSpace<Sphere>& space, MeshRouter<Sphere>& router,
                          std::span<const Anchor<Sphere>> starts, std::span<const Point> places,
                          double budget);

}  // namespace beeway
