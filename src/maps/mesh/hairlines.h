#pragma once

#include "maps/mesh/ground.h"

namespace beeway {

/// Decimals such as 0.1 are rounded as they are read, so a vertex that was drawn on a slanted edge
/// lies a hair to one side of it. This makes such shapes touch: it fills the hairlines between
/// walkable polygons, and then blocks those along walls. No vertex moves.
///
/// `is_bare` tells, for each half-edge, whether its triangle is blocked only for want of ground.
void close_hairlines(const Triangulation& mesh, const std::vector<bool>& is_bare, Ground& ground);

}  // namespace beeway
