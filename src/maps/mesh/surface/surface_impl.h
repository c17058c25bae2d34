#pragma once

#include "beeway/surface.h"
#include "maps/mesh/surface/route_table.h"

namespace beeway {

struct Surface::Impl {
  /// The mended faces, from which all else is prepared.
  Array<Point3> points;
  Array<Triangle> triangles;
  Array<LandedLink> links;
  Axis up = Axis::z;
  double steep_above = steep_slope;
  RouteTableUse table_use = RouteTableUse::automatic;
  SurfaceReport report;

  SurfaceNetwork network;
  RouteTable table;
  Array<std::uint8_t> is_steep;
  std::size_t steep_faces = 0;

  void prepare();
  /// The two halves of `prepare`. Links can be put on the surface in between.
  void lay_faces();
  void connect();

  void archive_source(Archive& archive);
  void archive_prepared(Archive& archive);
};

}  // namespace beeway
