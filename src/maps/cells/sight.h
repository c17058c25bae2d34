// Lines of sight between the centres of cells.
#pragma once

#include "maps/cells/cell_store.h"

namespace beeway::cells {

/// Whether the segment between two cells of the map, moved a hair to its left or to its right,
/// meets no opaque cell between them and no wall. Both tests are exact, and together symmetric.
/// On a wrapping map, sight takes the shortest way round, or any that ties with it.
[[nodiscard]] bool is_visible(const CellStore& store, Spot from, Spot to);

/// The cells at most `steps` from a cell of the map that are visible from it, in the lattice's
/// order.
[[nodiscard]] std::vector<Cell> field_of_view(const CellStore& store, Spot eye, std::int64_t steps);

}  // namespace beeway::cells
