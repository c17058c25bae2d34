#pragma once

#include <span>
#include <vector>

#include "geometry/sphere.h"
#include "maps/mesh/search/mesh_router.h"
#include "maps/mesh/shapes/laid_mesh.h"

/// Searches on the globe follow great circles. Over more than a third of the way round, those part
/// from the ellipsoid's geodesics: by up to 0.17% in length between opposite points, and by whole
/// oceans in position. So a long, nearly straight stretch is routed again through a waypoint near
/// its middle, which leaves two halves on which the great circle is as good as the geodesic.
namespace beeway {

/// No route shorter than this, in metres, has a long stretch.
inline constexpr double least_long_stretch = 13'000'000;
/// A waypoint changes a route's cost by less than this fraction.
inline constexpr double most_waypoint_change = 0.004;

/// The budget for a search whose result may be routed again.
template <class Geometry>
double widened(double budget) {
  return Geometry::is_flat || budget < least_long_stretch ? budget
                                                          : budget * (1 + most_waypoint_change);
}

bool has_long_stretch(std::span<const Sphere::Site> trail);

/// Routes the long stretches of a trail between two anchors again, and returns its length.
double follow_geodesics(const LaidMesh<Sphere>& laid, MeshRouter<Sphere>& router,
                        const Anchor<Sphere>& from, const Anchor<Sphere>& to,
                        std::vector<Sphere::Site>& trail);

}  // namespace beeway
