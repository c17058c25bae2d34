#pragma once

#include <memory>
#include <optional>

#include "maps/mesh/regions/region_mesh.h"

namespace beeway {

struct RegionMap::Impl {
  std::optional<PolygonMap> plain;
  std::vector<CostRegion> regions;

  /// A map in degrees is searched in a plane, with the metres that a degree has at its middle.
  Point middle;
  Point stretch{1, 1};
  PlaneScale scale;
  /// Where the traveller's centre may be, and the regions, in that plane.
  BoundariesOf<Point> flat_shapes;
  std::vector<CostRegion> flat_regions;
  Box bounds;
  /// With the doors as they were given.
  std::unique_ptr<const RegionMesh> mesh;

  bool is_lon_lat() const { return plain->options().lon_lat; }
  Point flattened(Point place) const;
  Point place_of(Point flat) const;
  /// The fraction by which the plane's scale varies within `extent`, which is in the plane.
  double distortion(const Box& extent) const;
  /// The fraction that searching in the plane may add to a route between places in `extent`.
  double flatness_error(const Box& extent) const;

  void prepare();
  void archive_source(Archive& archive);
  /// Preparing takes no longer than checking a saved mesh would.
  void archive_prepared(Archive& archive);
};

}  // namespace beeway
