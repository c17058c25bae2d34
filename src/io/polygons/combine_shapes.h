// Putting the shapes of several files into one map.
#pragma once

#include "io/polygons/polygon_formats.h"

namespace beeway {

enum class ShapeRole : std::uint8_t { walkable, obstacle, passage };

/// Adds every polygon of `extra` in the given role, and its walls and doors as they are. Lines in
/// a file of passages become strips of `passage_width`, and are an Error without one.
void combine(PolygonFile& map, PolygonFile extra, ShapeRole role,
             std::optional<double> passage_width);

}  // namespace beeway
