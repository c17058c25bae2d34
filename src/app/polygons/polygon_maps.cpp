#include "app/polygons/polygon_maps.h"

#include "app/polygons/polygon_any_map.h"
#include "base/fail.h"
#include "convert/grid_outline.h"

namespace beeway {

std::unique_ptr<AnyMap> shapes_map(Shapes shapes, const Options& options) {
  return std::make_unique<PolygonAnyMap>(
      PolygonFile{std::move(shapes), {.units = "pixels", .y_down = true}}, options);
}

std::unique_ptr<AnyMap> any_angle_map(const Grid& grid, const Options& options) {
  if (grid.options().hex) fail("--moves any is for square cells, not hexagons");
  return std::make_unique<PolygonAnyMap>(
      PolygonFile{grid_outline(grid), {.units = "cells", .y_down = true}}, options);
}

std::string convert_to_polygons(const Grid& grid, std::string_view extension,
                                const Options& options) {
  return convert_shapes(grid_outline(grid), {.extension = extension}, options);
}

}  // namespace beeway
