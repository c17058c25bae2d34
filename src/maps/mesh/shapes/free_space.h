#pragma once

#include "geometry/sphere.h"
#include "maps/mesh/shapes/clearance.h"

/// Where a traveller's centre may be, and how users' points become positions there.
namespace beeway {

template <class Geometry>
struct FreeSpaceBase {
  /// With the doors as they were given.
  LaidMesh<Geometry> laid;
  /// Empty without a radius.
  Clearance<Geometry> clearance;

  void lay(const BoundariesOf<typename Geometry::Position>& boundaries, double radius,
           std::vector<Repair>* repairs) {
    laid = radius > 0 ? build_mesh<Geometry>(clearance.prepare(boundaries, radius, repairs))
                      : build_mesh<Geometry>(boundaries, repairs);
  }

  void archive_base(Archive& archive, std::size_t doors) {
    archive("laid", laid);
    archive("clearance", clearance);
    const auto known = [&](const auto& item) { return item.door < doors; };
    archive.require_all(laid.mesh.gates, known, "gates");
    archive.require_all(laid.mesh.covers, known, "covers");
    archive.require(clearance.names_only(doors), "clearance");
  }
};

template <class Geometry>
struct FreeSpace;

template <>
struct FreeSpace<Plane> : FreeSpaceBase<Plane> {
  static Point position(Point place) {
    require_in_range(place);
    return flushed(place);
  }
  static Point place(const Plane::Site& site) { return site.at; }
  /// How far outside the mesh a place may be and still be on its edge as drawn.
  static double fringe_at(Point place) { return 2 * Plane::grain(place); }
};

/// Shapes are cleaned in the plane of longitude and latitude, where their edges are straight. Only
/// then are the edges cut into arcs of great circles, which keep to the free side of the true line.
template <>
struct FreeSpace<Sphere> : FreeSpaceBase<Sphere> {
  /// The shapes without doors, cleaned within longitudes -180 to 180.
  FlatMesh drawn;
  /// Each vertex's longitude and latitude, exactly as given where it was given.
  Array<Point> degrees;
  /// The most metres by which an edge was moved.
  double edge_tolerance = 0;

  void prepare(const Boundaries& source, double radius, std::vector<Repair>& repairs);
  void archive(Archive& archive, std::size_t doors);

  /// Throws Error unless the place is a longitude and a latitude.
  static UnitVector position(Point place);
  Point place(const Sphere::Site& site) const {
    return site.vertex == no_id ? to_degrees(site.at) : degrees[site.vertex];
  }
  double fringe_at(Point place) const {
    const bool is_free = drawn.is_free(flushed({std::remainder(place.x, 360), place.y}));
    return is_free ? 4 * edge_tolerance : 0;
  }
};

}  // namespace beeway
