// A grid and an answer on it, as a scene or as characters.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "beeway/grid.h"
#include "io/picture/scene.h"

namespace beeway {

/// What to show on a grid. Any of it may be empty.
struct GridPicture {
  GridQuery rules{};
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
  std::span<const Cell> path{};
  std::span<const Cell> explored{};
  std::span<const Cell> turn_ends{};
  std::span<const Reached<Cell>> reached{};
  bool is_flow = false;  ///< Each reached cell then points at its previous one.
  std::span<const Cell> seen{};
};

/// In the coordinates of `CellPlane`.
[[nodiscard]] Scene grid_scene(const Grid& grid, const GridPicture& picture);

/// Nothing for a map too large for a terminal.
[[nodiscard]] std::string grid_sketch(const Grid& grid, const GridPicture& picture);

/// In 32 steps, so that a picture needs few shapes.
[[nodiscard]] Colour blend(Colour from, Colour to, double fraction);

/// Colours the cells. Part of `grid_scene`.
void paint_cells(const Grid& grid, const GridPicture& picture, Scene& scene);

}  // namespace beeway
