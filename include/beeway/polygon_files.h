/// Polygon maps from files.
///
///     const beeway::PolygonMap floor = beeway::load_polygons("floor.geojson", {.radius = 0.3});
///
/// The extension decides the format: .geojson, .wkt, a Polyanya .mesh, or .json for GeoJSON or an
/// adjacency list. Any may be gzipped, and lines are thin walls. Bad input throws `Error`, which
/// names the file, the line or feature, and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "beeway/regions.h"

namespace beeway {

struct PolygonFileOptions {
  double radius = 0;
  /// Coordinates are plain x and y, whatever the file says or leaves unsaid.
  bool planar = false;
  /// Unmarked GeoJSON polygons are walkable, and WKT polygons are obstacles.
  bool invert = false;
  /// Keeps the GeoJSON features that match each of these: `KEY=A,B`, `KEY!=A` or `KEY`.
  std::vector<std::string> where = {};
};

[[nodiscard]] PolygonMap load_polygons(const std::filesystem::path& file,
                                       const PolygonFileOptions& options = {});

/// GeoJSON in which each polygon that has the property `cost_property` is a region of that cost.
[[nodiscard]] RegionMap load_regions(const std::filesystem::path& file,
                                     const std::string& cost_property,
                                     const PolygonFileOptions& options = {});

}  // namespace beeway
