// A grid's walkable cells as shapes.
#pragma once

#include "beeway/grid.h"
#include "beeway/shapes.h"

namespace beeway {

/// The centre of the square cell (x, y) is the point (x, y). Neighbouring hexagons' centres are 1
/// apart, with cell (0, 0) at the origin. Walls and doors between cells become thin ones.
///
/// Throws Error for what shapes cannot express: costs other than 1, one-way edges, links, wrapping.
[[nodiscard]] Shapes grid_outline(const Grid& grid);

}  // namespace beeway
