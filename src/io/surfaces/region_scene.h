// The picture of a map with cost regions.
#pragma once

#include "beeway/regions.h"
#include "io/answer.h"
#include "io/picture/scene.h"

namespace beeway {

/// Dear ground is green and cheap ground is yellow, the deeper the further its cost is from 1.
[[nodiscard]] Scene region_scene(const RegionMap& map, const PolygonQuery& query,
                                 const Overlay& overlay, bool with_mesh);

}  // namespace beeway
