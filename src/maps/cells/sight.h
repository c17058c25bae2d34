// Lines of sight between the centres of cells.
#pragma once

#include "maps/cells/cell_store.h"

namespace beeway::cells {

/// Whether the segment between two cells of the map, moved a hair to its left or to its right,
/// meets no opaque cell between them and no wall. Both tests are exact, and together symmetric.
/// On a wrapping map, sight takes the shortest way round, or any that ties with it.
[[nodiscard]] bool is_visible(const CellStore& store, Spot from, Spot to);

}  // namespace beeway::cells
