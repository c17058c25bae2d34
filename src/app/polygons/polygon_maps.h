// What other kinds of map ask of polygons.
#pragma once

#include "app/any_map.h"
#include "beeway/grid.h"
#include "beeway/shapes.h"

namespace beeway {

/// For shapes in a picture's coordinates, where y runs down. Reads --radius.
[[nodiscard]] std::unique_ptr<AnyMap> shapes_map(Shapes shapes, const Options& options);

/// `--moves any`: the polygon map of a square grid's walkable cells.
[[nodiscard]] std::unique_ptr<AnyMap> any_angle_map(const Grid& grid, const Options& options);

/// A square or hex grid as a .geojson, .wkt or .mesh file.
[[nodiscard]] std::string convert_to_polygons(const Grid& grid, std::string_view extension,
                                              const Options& options);

}  // namespace beeway
