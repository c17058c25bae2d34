// The picture of a polygon map.
#pragma once

#include "beeway/polygon_map.h"
#include "io/answer.h"
#include "io/picture/scene.h"

namespace beeway {

/// The edges between the faces that routes are found on, near the map's shapes.
[[nodiscard]] std::vector<Polyline> mesh_lines(const PolygonMap& map,
                                               const PolygonQuery& query = {});

/// `query` says how the doors stand. `tints` colour parts of the ground.
[[nodiscard]] Scene polygon_scene(const PolygonMap& map, const PolygonQuery& query,
                                  const Overlay& overlay, bool with_mesh,
                                  std::vector<Areas> tints = {});

}  // namespace beeway
