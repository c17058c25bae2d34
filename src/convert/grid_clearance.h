// How far the centres of square cells lie from the edges of walls.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "beeway/grid.h"

namespace beeway {

/// For each cell, row by row, the exact distance in cells from its centre to the nearest point of
/// a wall or of the border. Measuring to walls' centres would promise up to 0.7 cells too much.
[[nodiscard]] std::vector<double> cell_clearances(int width, int height,
                                                  std::span<const std::uint8_t> walkable);

/// Steps between such cells keep the radius too: a straight step is nearest to a wall at one of
/// its ends, and a diagonal lies inside a square of four of them.
constexpr bool fits_radius(double clearance, double radius) {
  return clearance > 0 && clearance >= radius * (1 - 1e-9);
}

/// Makes a wall of each cell in which a traveller of this radius, in cells, does not fit.
void keep_clearance(Grid& grid, double radius);

}  // namespace beeway
