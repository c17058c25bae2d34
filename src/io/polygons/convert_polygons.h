// Writing a polygon map in any of its formats.
#pragma once

#include <functional>
#include <optional>

#include "io/polygons/polygon_formats.h"

namespace beeway {

struct PolygonConversion {
  std::string_view extension;
  std::string crs = "planar";  ///< Empty for longitude and latitude.
  double radius = 0;  ///< If not zero, what is written is the space left to the traveller's centre.
  /// How far beyond the shapes to frame an open plane, in a format that cannot hold one.
  std::optional<double> margin = {};
  /// Told of such a frame.
  std::function<void(std::string)> note = [](const std::string&) {};
};

/// Throws Error unless the extension is .geojson, .wkt, .json (an adjacency list) or .mesh.
[[nodiscard]] std::string convert_polygons(Shapes shapes, const PolygonConversion& conversion);

}  // namespace beeway
