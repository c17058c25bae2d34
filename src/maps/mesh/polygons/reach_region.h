#pragma once

#include <span>

#include "beeway/polygon_map.h"
#include "maps/mesh/search/mesh_router.h"
#include "maps/mesh/shapes/free_space.h"

namespace beeway {

/// The ground within `budget` of any of the free `starts`, which users know as `places`.
PolygonReach reach_region(const FreeSpace<Plane>& space, MeshRouter<Plane>& router,
                          std::span<const Anchor<Plane>> starts, std::span<const Point> places,
                          double budget);
PolygonReach reach_region(const FreeSpace<Sphere>& space, MeshRouter<Sphere>& router,
                          std::span<const Anchor<Sphere>> starts, std::span<const Point> places,
                          double budget);

}  // namespace beeway
