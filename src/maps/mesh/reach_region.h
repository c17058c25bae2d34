#pragma once

#include <span>

#include "beeway/polygon_map.h"
#include "maps/mesh/flat_mesh.h"
#include "maps/mesh/mesh_router.h"

namespace beeway {

/// The ground within `budget` of any of the free `starts`.
PolygonReach reach_region(const FlatMesh& flat, MeshRouter<Plane>& router,
                          std::span<const Anchor<Plane>> starts, double budget);

}  // namespace beeway
