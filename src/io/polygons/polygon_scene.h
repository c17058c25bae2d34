// The picture of a polygon map.
#pragma once

#include "beeway/polygon_map.h"
#include "io/answer.h"
#include "io/picture/scene.h"

namespace beeway {

struct FlatMesh;
struct Mesh;

/// The edges between faces, less those that run out to an open plane's frame.
[[nodiscard]] std::vector<Polyline> mesh_lines(const FlatMesh& flat, const Mesh& state);

/// `query` says how the doors stand.
[[nodiscard]] Scene polygon_scene(const PolygonMap& map, const PolygonQuery& query,
                                  const Overlay& overlay, bool with_mesh);

}  // namespace beeway
