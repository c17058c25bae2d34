#pragma once

#include "maps/mesh/shapes/ground.h"

namespace beeway {

/// Decimals such as 0.1 are rounded as they are read, so a vertex that was drawn on a slanted edge
/// lies a hair to one side of it. This makes such shapes touch: it frees the cracks and spikes
/// of a hair's width, and then blocks the hairlines along walls and doors. No vertex moves.
///
/// `is_beyond` tells, for each half-edge, whether its triangle lies outside the map's window.
void close_hairlines(const Triangulation& mesh, const std::vector<bool>& is_beyond, Ground& ground);

}  // namespace beeway
